"""`voiceref play`, `resume` and `demo`."""

import sys
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.game.setup import Setup, Times, new_seed, tidy_name
from voiceref.game.variants import VARIANTS
from voiceref.problem import Problem

commands = typer.Typer()

TIMES = [field.name.replace("_", "-") for field in fields(Times)]


@commands.command()
@options.taking(options.INPUT | options.SOUND | options.VIEWS | options.PHONES)
def play(
    game: Annotated[str, Argument(help=", ".join(VARIANTS))] = "objecto",
    players: Annotated[
        str | None, Option(metavar="A,B,C", help="In seating order. Play starts at once.")
    ] = None,
    speaker: Annotated[
        Literal["app", "table"] | None, Option(help="Who reads cards or names objects.")
    ] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="3, or 12 in kto-z-kim.")] = None,
    cards_to_win: Annotated[int, Option(metavar="N", help="For a round of Objecto.")] = 4,
    tournament: Annotated[bool, Option("--tournament", help="Count points; the lowest total wins.")] = False,
    winner_sits_out: Annotated[
        bool, Option("--winner-sits-out", help="A winner skips the next pair.")
    ] = False,
    no_bell: Annotated[bool, Option("--no-bell", help="Shouting your name is the ring.")] = False,
    hands: Annotated[bool, Option("--hands", help="Deal the cards to the phones.")] = False,
    deck: Annotated[
        Path | None, Option(metavar="FILE", help="Your own cards: text, CSV, TSV or XLSX.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed deals the same cards.")] = None,
    time: Annotated[
        list[str] | None, Option(metavar="NAME=SECONDS", help=f"Change: {', '.join(TIMES)}.")
    ] = None,
    language: options.LanguageCode = None,
    **flags: Any,
) -> None:
    """Referee a game."""
    from voiceref.cards.reading import read_deck
    from voiceref.cli.views import run_game, run_setup
    from voiceref.evening.settings import Settings
    from voiceref.storage.journal import Journal

    out = Output(language)
    rules: dict[str, Any] = {"speaker": speaker, "rounds": rounds, "cards_to_win": cards_to_win}
    rules |= {"tournament": tournament, "winner_sits_out": winner_sits_out, "hands": hands}
    _refuse_without_phones(flags, hands)
    beyond_the_page = [flags[name] for name in ("no_screen", "as_json", "typed", "recording")]
    if players is None and not any(
        (*beyond_the_page, deck, time, seed is not None, flags["engine"] != "auto")
    ):
        usual = Settings().remembered()
        given = {
            name: v for name, v in (rules | flags | {"no_bell": no_bell}).items() if v != usual.get(name, v)
        }
        run_setup(out, flags["port"], flags["record"], game=game, **given)
        return
    seed = new_seed() if seed is None else seed
    setup = Setup(
        _players(players, out),
        game,
        **rules,
        seed=seed,
        times=_times(time or []),
        language=out.language.code,
        bell=not no_bell,
    )
    own = read_deck(deck, out.language) if deck else None
    for note in own.messages if own else ():
        out.aside("just", text=note)
    journal = Journal.create(setup, own.cards if own else ())
    run_game(lambda evening: evening.open(evening.host.open_table(journal)), out, **flags)


@commands.command()
@options.taking(options.INPUT | options.SOUND | options.VIEWS | options.PHONES)
def resume(language: options.LanguageCode = None, **flags: Any) -> None:
    """Go on with the last unfinished game, in its own language."""
    from voiceref.cli.views import run_game
    from voiceref.storage.journal import Journal, last_unfinished

    out = Output(language)
    _refuse_without_phones(flags)
    if not (saved := last_unfinished()):
        raise Problem("no_unfinished_game")
    run_game(lambda evening: evening.open(evening.host.open_table(Journal.reopen(saved.path))), out, **flags)


@commands.command()
@options.taking(options.SOUND | options.VIEWS)
def demo(language: options.LanguageCode = None, **flags: Any) -> None:
    """Referee a short recorded game. Nothing is saved or learnt."""
    from voiceref.cli.views import run_game
    from voiceref.demo import RECORDING, open_demo

    run_game(open_demo, Output(language), recording=RECORDING, **flags)


def _refuse_without_phones(flags: dict[str, Any], hands: bool = False) -> None:
    if not flags["phones"] and (hands or flags["phone_address"] is not None):
        raise Problem("needs_phones", flag="--hands" if hands else "--phone-address")


def _players(names: str | None, out: Output) -> tuple[str, ...]:
    if names is None and not sys.stdin.isatty():
        raise Problem("players_missing")
    if names is None:
        names = str(typer.prompt(out.text("who_is_playing"), err=True))
    return tuple(name for part in names.split(",") if (name := tidy_name(part)))


def _times(changes: list[str]) -> Times:
    seconds = {}
    for change in changes:
        name, _, value = change.partition("=")
        try:
            seconds[TIMES[TIMES.index(name)].replace("-", "_")] = float(value)
        except ValueError:
            raise Problem("unclear_time", change=change, choices=", ".join(TIMES)) from None
    return Times(**seconds)
