"""A board that can be read across the table."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from rich.align import Align
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS
from voiceref.game import scoring
from voiceref.game.state import Question, State
from voiceref.game.variants import CHOICES
from voiceref.table.feed import Report
from voiceref.table.table import Table
from voiceref.terminal.keys import Keys
from voiceref.terminal.log import plain

FONTS = ("standard", "small", "mini")  # the largest that fits is used
SMALL_ROWS = 11  # that the board needs besides its large letters
METER_CELLS = 20


class Board:
    def __init__(self, table: Table, console: Console, note: Callable[[], str] = str) -> None:
        self._table, self._console, self._note = table, console, note
        self._labels, self._page_labels = table.language.terminal_labels, table.language.screen_labels
        self.keys = Keys(table)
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
        state, labels = self._table.state, self._labels
        if self.keys.sheet:
            return self._sheet(state)
        where = {"round": state.round, "rounds": state.setup.last_round}
        heading = labels["heading"].format(
            **where, title=self._table.language.spoken.titles[state.variant.name]
        )
        size = self._console.size
        rows = [
            Rule(Text(heading)),
            *_large(_headline(state, labels), size.width, size.height - SMALL_ROWS),
            Rule(Text(self._note())),
            Text(plain(_scores(state)), "bold green", justify="center"),
            Text(),
            Text(labels["say"].format(text=plain(self.said)), "bold"),
            Text(labels["speech"].format(text=plain(self._heard)), "cyan"),
            Text(),
            self._status(state),
            self._prompt(state),
        ]
        return Align(Group(*rows), vertical="middle", height=size.height)

    def _prompt(self, state: State) -> Text:
        """What an unfinished command or a question wants next; else the commonest keys."""
        if name := self.keys.asking:
            reply = _numbered(state.players) if self.keys.wants_player else f"{self.keys.typed}_"
            counts = name == "set_count" and not self.keys.wants_player
            question = self._labels["how_many"] if counts else self._page_labels["commands"][name]["ask"]
            question = self._labels["put_away"] if name == "put_away" else question
            return Text(plain(self._labels["prompt"].format(question=question, reply=reply)), "reverse")
        if state.question is Question.VARIANT:
            return Text(_numbered(self._table.language.spoken.titles[name] for name in CHOICES))
        return Text(self._labels["keys"], "dim")

    def _sheet(self, state: State) -> RenderableType:
        if self.keys.sheet == "show_named":
            title = self._page_labels["named"]["title"].format(count=len(state.named))
            lines = [entry.object for entry in state.named]
        else:
            title, names = self._page_labels["help"]["title"], self._page_labels["commands"]
            shown = {name: command.keys[0].upper() for name, command in COMMANDS.items() if command.group}
            lines = [
                f"{key.strip() or self._page_labels['space']}  {names[n]['name']}" for n, key in shown.items()
            ]
            lines += map("  ".join, zip(SEAT_KEYS, state.players, strict=False))
        return Group(Rule(Text(title)), Columns([Text(plain(line)) for line in lines], padding=(0, 3)))

    def _status(self, state: State) -> Text:
        labels, lit = self._labels, round(METER_CELLS * min(1, self._table.level))
        status = Text(f"{labels['microphone']} [{'#' * lit:<{METER_CELLS}}]  ")
        if self._table.is_recorded():
            status.append(labels["recording"], "bold reverse red").append("  ")
        if state.paused:
            status.append(labels["paused"], "reverse")
        elif state.ring:
            status.append(labels["rung"].format(seconds=self._table.seconds_left or 0), "bold reverse yellow")
        return status


def _headline(state: State, labels: dict[str, str]) -> tuple[str, ...]:
    if winners := scoring.winners(state):
        return (labels["winners"].format(players=", ".join(winners)),)
    if state.is_round_over:
        return (labels["winners"].format(players=state.results[-1].winner),)
    cards = list(state.shown.cards)
    if cards and state.variant.first_reversed:
        cards[0] = labels["reversed"].format(card=cards[0])
    return (*cards, *filter(None, [state.deal.object]))


def _numbered(choices: Iterable[str]) -> str:
    return "   ".join(map(" ".join, zip(SEAT_KEYS, choices, strict=False)))


def _scores(state: State) -> str:
    rounds_won = scoring.rounds_won(state)
    stars = {p: "*" * rounds_won[p] * (not state.variant.keeps_cards) for p in state.players}
    counts = state.cards if state.variant.counts_cards else rounds_won
    return "     ".join(f"{player}{stars[player]} {counts.get(player, 0)}" for player in state.players)


@lru_cache(maxsize=4)
def _large(lines: tuple[str, ...], width: int, height: int) -> list[RenderableType]:
    from pyfiglet import FigletError, figlet_format

    lines = tuple(map(plain, lines))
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
