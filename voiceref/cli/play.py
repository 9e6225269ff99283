"""`voiceref play`, `resume` and `demo`."""

import sys
from dataclasses import fields
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from voiceref.cards import shelf
from voiceref.cards.reading import Deck
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.cli.views import run_game, run_setup
from voiceref.evening.own_deck import deck_use, new_game, read_as
from voiceref.evening.settings import Settings
from voiceref.game.setup import Setup, Times, names_in, tidy
from voiceref.game.variants import VARIANTS
from voiceref.problem import Message, Problem
from voiceref.storage.journal import Journal, last_unfinished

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
    cards_to_win: Annotated[
        int | None, Option(metavar="N", help="For a round of Objecto; usually 4.")
    ] = None,
    tournament: Annotated[bool, Option("--tournament", help="Count points; the lowest total wins.")] = False,
    winner_sits_out: Annotated[
        bool, Option("--winner-sits-out", help="A winner skips the next pair.")
    ] = False,
    no_bell: Annotated[bool, Option("--no-bell", help="Shouting your name is the ring.")] = False,
    turns: Annotated[bool, Option("--turns", help="No race in Objecto: each player in turn.")] = False,
    extra_time: Annotated[
        str | None, Option(metavar="NAME[,NAME]", help="These players get twice as long.")
    ] = None,
    hands: Annotated[bool, Option("--hands", help="Deal the cards to the phones.")] = False,
    deck: Annotated[
        str | None, Option(metavar="FILE|NAME", help="Your own cards: a file, or a deck on the shelf.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed deals the same cards.")] = None,
    time: Annotated[
        list[str] | None, Option(metavar="NAME=SECONDS", help=f"Change: {', '.join(TIMES)}.")
    ] = None,
    language: options.LanguageCode = None,
    **flags: Any,
) -> None:
    """Referee a game."""
    out = Output(language)
    flags |= {"game": game, "speaker": speaker, "rounds": rounds, "cards_to_win": cards_to_win, "seed": seed}
    flags |= {
        "tournament": tournament,
        "winner_sits_out": winner_sits_out,
        "no_bell": no_bell,
        "turns": turns,
        "extra_time": tuple(names_in(extra_time or "")) or None,
        "hands": hands,
    }
    given = _given(flags)
    beyond_the_page = {"no_screen", "as_json", "typed", "recording", "seed"}.intersection(given)
    if players is None and not (beyond_the_page or deck or time or flags["engine"] != "auto"):
        run_setup(out, flags["port"], given)
        return
    settings = _settings(
        given | {"players": _players(players, out), "times": _times(time or [])}, out.language.code
    )
    setup, own = settings.setup(), shelf.file_or_shelved(deck, out.language) if deck else None
    for note in _notes_on(own, setup) if own else ():
        out.aside("just", text=note)
    journal = new_game(setup, own, is_seeded=seed is not None)
    run_game(lambda evening: evening.open(journal), settings, out, flags)


@commands.command()
@options.taking(options.INPUT | options.SOUND | options.VIEWS | options.PHONES)
def resume(language: options.LanguageCode = None, **flags: Any) -> None:
    """Go on with the last unfinished game, in its own language."""
    Output(language)  # A refusal is in this language.
    given = _given(flags)
    if not (saved := last_unfinished()):
        raise Problem("no_unfinished_game")
    setup = saved.game.state.setup
    if setup.by_hand and given.keys().isdisjoint({"typed", "recording", "device", "record"}):
        given["deaf"] = True
    out, settings = Output(language or setup.language), _settings(given, setup.language)
    run_game(lambda evening: evening.open(Journal.reopen(saved.path)), settings, out, flags)


@commands.command()
@options.taking(options.SOUND | options.VIEWS)
def demo(language: options.LanguageCode = None, **flags: Any) -> None:
    """Referee a short recorded game. Nothing is saved or learnt."""
    from voiceref.demo import RECORDING, open_demo

    out = Output(language)
    run_game(open_demo, _settings(_given(flags) | {"recording": RECORDING}, out.language.code), out, flags)


def _given(flags: dict[str, Any]) -> dict[str, Any]:
    """Those that the host typed. Raises Problem for one that needs --phones."""
    given = {name: value for name, value in flags.items() if value is not None and value is not False}
    for name in ("hands", "phone_address", "phone_port"):
        if name in given and "phones" not in given:
            raise Problem("needs_phones", flag=f"--{name.replace('_', '-')}")
    return given


def _settings(given: dict[str, Any], language: str) -> Settings:
    fields = {name: value for name, value in given.items() if name not in (*options.VIEWS, "voice")}
    return Settings(**fields, language=language, voices={language: given.get("voice")})


def _notes_on(deck: Deck, setup: Setup) -> list[Message]:
    unused = Message("deck_not_dealt") if deck_use(setup) == "unused" else deck.played_as(read_as(setup))[1]
    return [*deck.messages, *filter(None, [unused])]


def _players(names: str | None, out: Output) -> tuple[str, ...]:
    if names is None and not sys.stdin.isatty():
        raise Problem("players_missing")
    if names is None:
        names = str(typer.prompt(out.text("who_is_playing"), err=True))
    return tuple(name for part in names.split(",") if (name := tidy(part)))


def _times(changes: list[str]) -> dict[str, float]:
    seconds = {}
    for change in changes:
        name, _, value = change.partition("=")
        try:
            seconds[TIMES[TIMES.index(name)].replace("-", "_")] = float(value)
        except ValueError:
            raise Problem("unclear_time", change=change, choices=", ".join(TIMES)) from None
    return seconds
