"""The game in a terminal: a running log, or a board that can be read across the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.rule import Rule
from rich.text import Text

from voiceref.dialogue.phrasing import Phrasing
from voiceref.feed import Report
from voiceref.game import scoring
from voiceref.game.state import State
from voiceref.keyboard import keys_for
from voiceref.languages import ENGLISH
from voiceref.table import Table

FONTS = ("standard", "small", "mini")  # the largest that fits is used
SMALL_ROWS = 11  # that the board needs besides its large letters
METER_CELLS = 20


@contextmanager
def in_terminal(table: Table, board: bool) -> Iterator[None]:
    console = Console(markup=False, highlight=False, emoji=False)
    if not (board and console.is_terminal):
        table.watch(lambda report: _log(console, report))
        yield
        return
    view = Board(table, console)
    with (
        Live(console=console, get_renderable=view.render, refresh_per_second=5, screen=True),
        keys_for(table),
    ):
        yield
    console.print(_plain(view.said))


def _log(console: Console, report: Report) -> None:
    style = {"bell": "yellow", "speech": "cyan", "say": "bold"}.get(report["event"])
    if style:
        line = ENGLISH.toml("terminal")[report["event"]].format(text=_plain(str(report.get("text", ""))))
        console.print(line, style=style, soft_wrap=True)


def _plain(text: str) -> str:
    """Nothing that was typed or heard may steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


class Board:
    def __init__(self, table: Table, console: Console) -> None:
        self._table, self._console = table, console
        self.said = self._heard = ""
        self._said_at = -1.0
        table.watch(self._follow)

    def _follow(self, report: Report) -> None:
        if report["event"] == "speech":
            self._heard = report["text"]
        elif report["event"] == "say":
            self.said = f"{self.said} {report['text']}" if report["t"] == self._said_at else report["text"]
            self._said_at = report["t"]

    def render(self) -> RenderableType:
        state, labels = self._table.state, ENGLISH.toml("terminal")
        where = {"round": state.round, "rounds": state.setup.last_round}
        heading = labels["heading"].format(**where, title=Phrasing(ENGLISH).title(state.variant.name))
        size = self._console.size
        rows = [
            Rule(Text(heading)),
            *_large(_headline(state), size.width, size.height - SMALL_ROWS),
            Rule(),
            Text(_plain(_scores(state)), "bold green", justify="center"),
            Text(),
            Text(labels["say"].format(text=_plain(self.said)), "bold"),
            Text(labels["speech"].format(text=_plain(self._heard)), "cyan"),
            Text(),
            self._status(state),
            Text(labels["keys"], "dim"),
        ]
        return Align(Group(*rows), vertical="middle", height=size.height)

    def _status(self, state: State) -> Text:
        labels, lit = ENGLISH.toml("terminal"), round(METER_CELLS * min(1, self._table.level))
        status = Text(f"{labels['microphone']} [{'#' * lit:<{METER_CELLS}}]  ")
        if state.paused:
            status.append(labels["paused"], "reverse")
        elif state.ring:
            status.append(labels["rung"].format(seconds=self._table.seconds_left or 0), "bold reverse yellow")
        return status


def _headline(state: State) -> tuple[str, ...]:
    if winners := scoring.winners(state):
        return (ENGLISH.toml("terminal")["winners"].format(players=", ".join(winners)),)
    if state.is_round_over:
        return (ENGLISH.toml("terminal")["winners"].format(players=state.results[-1].winner),)
    cards = list(state.shown.cards)
    if cards and state.variant.first_reversed:
        cards[0] = ENGLISH.toml("terminal")["reversed"].format(card=cards[0])
    return (*cards, *filter(None, [state.deal.object]))


def _scores(state: State) -> str:
    rounds_won = scoring.rounds_won(state)
    stars = {p: "*" * rounds_won[p] * (not state.variant.keeps_cards) for p in state.players}
    counts = state.cards if state.variant.counts_cards else rounds_won
    return "     ".join(f"{player}{stars[player]} {counts.get(player, 0)}" for player in state.players)


@lru_cache(maxsize=4)
def _large(lines: tuple[str, ...], width: int, height: int) -> list[RenderableType]:
    from pyfiglet import FigletError, figlet_format

    lines = tuple(map(_plain, lines))
    for font in FONTS if all(line.isascii() for line in lines) else ():
        try:
            drawn = [figlet_format(line, font, width=width, justify="center").rstrip() for line in lines]
        except FigletError:
            break
        if sum(picture.count("\n") + 1 for picture in drawn) <= height:
            return [
                Text(picture, style, no_wrap=True)
                for picture, style in zip(drawn, ("bold yellow", "bold cyan"), strict=False)
            ]
    return [Text(f"\n{line.upper()}\n", "bold", justify="center") for line in lines]
