"""A board that can be read across the table."""

from collections.abc import Iterable
from functools import lru_cache

from rich.align import Align
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS
from voiceref.evening.inbox import Progress
from voiceref.evening.snapshot import Snapshot
from voiceref.game import scoring
from voiceref.game.records import Phase, Question
from voiceref.game.result import result_of
from voiceref.game.state import State
from voiceref.game.variants import CHOICES
from voiceref.languages import Language
from voiceref.terminal.keys import Keys, wants_player
from voiceref.terminal.log import plain

FONTS = ("standard", "small", "mini")  # the largest that fits is used
SMALL_ROWS = 11  # that the board needs besides its large letters
METER_CELLS = 20


class Board:
    """It draws an evening's snapshot, in any thread."""

    def __init__(self, keys: Keys, console: Console, language: Language) -> None:
        self._keys, self._console, self._language = keys, console, language
        self._labels, self._page_labels = language.terminal_labels, language.screen_labels

    def render(self, now: Snapshot) -> RenderableType:
        state, labels, size = now.state, self._labels, self._console.size
        if not state:
            return Text()
        if self._keys.sheet:
            return self._sheet(state)
        where = {"round": state.round, "rounds": state.setup.last_round}
        heading = labels["heading"].format(**where, title=self._language.spoken.titles[state.variant.name])
        said = " ".join(line.text for line in now.words.said)
        rows = [
            Rule(Text(heading)),
            *_large(_headline(state, labels), size.width, size.height - SMALL_ROWS),
            Rule(Text(now.lobby.phones.link if now.lobby.phones else "")),
            Text(plain(_scores(state)), "bold green", justify="center"),
            Text(plain(self._news(state)), justify="center"),
            Text(labels["say"].format(text=plain(said)), "bold"),
            Text(labels["speech"].format(text=plain(now.words.heard or "")), "cyan"),
            Text(self._arriving(now.lobby.model.progress), "dim"),
            self._status(now, state),
            self._prompt(state),
        ]
        return Align(Group(*rows), vertical="middle", height=size.height)

    def _news(self, state: State) -> str:
        """The count of an open vote; or who won the last round, where nothing else stops to tell of it."""
        if ballots := list(state.ballots.values()):
            count = {"for": ballots.count(True), "against": ballots.count(False)}
            return str(self._page_labels["question"]["vote_count"].format(**count))
        if not (state.results and state.variant.keeps_cards):
            return ""
        last = state.results[-1]
        won = self._page_labels["question"]["round_won"].format(player=last.winner, round=len(state.results))
        return f"{won} {last.character or ''}".strip()

    def _arriving(self, progress: Progress | None) -> str:
        if not progress:
            return ""
        doing = progress.doing.worded(self._language.folder)
        return doing if progress.part is None else f"{doing}: {progress.part:.0%}"

    def _prompt(self, state: State) -> Text:
        """What an unfinished command or a question wants next; else the commonest keys."""
        if command := self._keys.asking:
            reply = _numbered(state.players) if wants_player(command) else f"{command.text}_"
            if command.name == "put_away":
                question = self._labels["put_away"]
            elif command.name == "set_count" and command.player:
                question = self._labels["how_many"]
            else:
                question = self._page_labels["commands"][command.name]["ask"]
            return Text(plain(self._labels["prompt"].format(question=question, reply=reply)), "reverse")
        if refusal := self._keys.refusal:
            return Text(plain(refusal.worded(self._language.folder)), "reverse")
        if state.question is Question.VARIANT:
            return Text(_numbered(self._language.spoken.titles[name] for name in CHOICES))
        return Text(self._labels["keys"], "dim")

    def _sheet(self, state: State) -> RenderableType:
        if self._keys.sheet == "show_named":
            title = self._page_labels["named"]["title"].format(count=len(state.named))
            lines = [entry.spelling for entry in state.named]
        else:
            title, names = self._page_labels["help"]["title"], self._page_labels["commands"]
            shown = {name: kind.keys[0].upper() for name, kind in COMMANDS.items() if kind.group}
            lines = [
                f"{key.strip() or self._page_labels['space']}  {names[n]['name']}" for n, key in shown.items()
            ]
            lines += map("  ".join, zip(SEAT_KEYS, state.players, strict=False))
        return Group(Rule(Text(title)), Columns([Text(plain(line)) for line in lines], padding=(0, 3)))

    def _status(self, now: Snapshot, state: State) -> Text:
        labels, lit = self._labels, round(METER_CELLS * min(1, now.level or 0))
        status = Text(f"{labels['microphone']} [{'#' * lit:<{METER_CELLS}}]  ")
        if now.recording:
            status.append(labels["recording"], "bold reverse red").append("  ")
        if state.paused:
            status.append(labels["paused"], "reverse")
        elif state.ring:
            status.append(labels["rung"].format(seconds=now.seconds_left or 0), "bold reverse yellow")
        return status


def _headline(state: State, labels: dict[str, str]) -> tuple[str, ...]:
    if state.phase is Phase.OVER:
        result = result_of(state)
        winners = labels["winners"].format(players=", ".join(result.winners))
        return (winners if result.winners else labels[result.outcome],)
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
