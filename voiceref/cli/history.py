"""`voiceref history`: past games."""

from typing import TYPE_CHECKING, Annotated

import typer

from voiceref.problem import Problem

if TYPE_CHECKING:
    from voiceref.journal import SavedGame
    from voiceref.summaries import Summary

commands = typer.Typer()


@commands.command()
def history(
    number: Annotated[int | None, typer.Argument(help="A game to show; 1 is the last played.")] = None,
) -> None:
    """List past games, or show one."""
    from voiceref.game_files import journals
    from voiceref.journal import listed_games, read_game

    if number is None:
        place = 0
        for place, summary in listed_games():
            print(f"{place:3}  {_line(summary)}")
        if not place:
            print("No games yet.")
    elif 1 <= number <= len(paths := journals()):
        print("\n".join(_details(read_game(paths[number - 1]))))
    else:
        raise Problem(f"There is no game {number}. `voiceref history` lists them with their numbers.")


def _line(summary: "Summary") -> str:
    from voiceref.languages import ENGLISH

    outcome = f"unfinished, in round {summary.round}"
    if summary.is_finished:
        outcome = f"won by {', '.join(summary.winners)}"
    title = ENGLISH.spoken.titles[summary.game]
    return f"{summary.started:%Y-%m-%d %H:%M}  {title}: {', '.join(summary.players)}; {outcome}"


def _details(saved: "SavedGame") -> list[str]:
    from voiceref.dialogue.phrasing import Phrasing
    from voiceref.dialogue.reports import score
    from voiceref.languages import ENGLISH
    from voiceref.summaries import summarise

    state, title = saved.game.state, Phrasing(ENGLISH).title
    lines = [_line(summarise(saved.started, state)), score(Phrasing(ENGLISH), state)]
    for number in range(1, state.round + 1):
        result = state.results[number - 1] if number <= len(state.results) else None
        outcome = (
            f"{title(result.variant.name)}, won by {result.winner}" if result else title(state.variant.name)
        )
        lines.append(f"Round {number}: {outcome}")
        named = (entry for entry in state.named if entry.round == number)
        lines += (
            f"  {entry.object} ({entry.player})" if entry.player else f"  {entry.object}" for entry in named
        )
    penalties = (f"{p.player or 'someone'} ({p.reason.replace('_', ' ')})" for p in state.penalties)
    return [*lines, f"Penalties: {', '.join(penalties) or 'none'}", f"Saved in {saved.path}"]
