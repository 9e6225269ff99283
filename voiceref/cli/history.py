"""`voiceref history`: past games."""

from collections.abc import Iterator
from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.lines.reports import score
from voiceref.problem import Problem
from voiceref.storage.game_files import journals
from voiceref.storage.journal import SavedGame, listed_games, read_game
from voiceref.storage.summaries import Summary, summarise

commands = typer.Typer()


@commands.command()
def history(
    number: Annotated[int | None, typer.Argument(help="A game to show; 1 is the last played.")] = None,
    language: options.LanguageCode = None,
) -> None:
    """List past games, or show one."""
    out = Output(language)
    if number is None:
        place = 0
        for place, summary in listed_games():
            print(f"{place:3}  {_line(summary, out)}")
        if not place:
            out.say("no_games_yet")
    elif 1 <= number <= len(paths := journals()):
        print("\n".join(_details(read_game(paths[number - 1]), out)))
    else:
        raise Problem("no_such_past_game", number=number)


def _line(summary: Summary, out: Output) -> str:
    result = summary.result
    left = {line.name for line in result.standings if line.left}
    players = (out.text("past_left", player=name) if name in left else name for name in summary.players)
    return out.text(
        f"past_game_{result.outcome}",
        started=summary.started,
        title=out.language.spoken.titles[result.game],
        players=", ".join(players),
        winners=", ".join(result.winners),
        round=summary.round,
    )


def _details(saved: SavedGame, out: Output) -> Iterator[str]:
    state, say = saved.game.state, Phrasing(out.language)
    summary = summarise(saved.started, state)
    yield _line(summary, out)
    yield from (f"{line.place}. {line.name}" for line in summary.result.standings if line.place)
    yield score(say, state)
    for number in range(1, state.round + 1):
        if number <= len(state.results):
            result = state.results[number - 1]
            yield out.text(
                "past_round_won", round=number, title=say.title(result.variant.name), winner=result.winner
            )
        else:
            yield out.text("past_round", round=number, title=say.title(state.variant.name))
        for entry in state.named:
            if entry.round == number:
                yield f"  {entry.spelling} ({entry.player})" if entry.player else f"  {entry.spelling}"
    penalties = (
        out.text(f"penalty_{p.reason}", player=p.player or out.text("someone")) for p in state.penalties
    )
    yield out.text("penalties", penalties=", ".join(penalties) or out.text("no_penalties"))
    yield out.text("saved_in", path=saved.path)
