"""What the page needs from the rest of the app. Every method may block, and may raise Problem."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol

from voiceref.game.moves import Move
from voiceref.game.state import State
from voiceref.screen.settings import Settings
from voiceref.summaries import Summary, summarise

Report = dict[str, Any]  # an event of the table's, or "opened" for a new table, or "problem" with its `text`
Check = Literal["microphone", "model", "bell", "practice", "sample", "rules"]


@dataclass(frozen=True)
class PastGame:
    started: datetime
    state: State

    @property
    def summary(self) -> Summary:
        return summarise(self.started, self.state)


@dataclass(frozen=True)
class OwnDeck:
    name: str
    cards: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Microphones:
    names: tuple[str, ...] = ()
    hears: bool = False
    problem: str | None = None
    check: Literal["bell", "practice"] | None = None
    rings: int = 0
    bell_learnt: bool = False
    practice: str | None = None  # what was heard
    understood: bool = False  # it named an object


@dataclass(frozen=True)
class Choice:
    """A voice or a speech model."""

    name: str | None
    installed: bool
    natural: bool = False
    megabytes: int | None = None


@dataclass(frozen=True)
class Model:
    choices: tuple[Choice, ...] = ()
    ready: bool = False
    doing: str | None = None
    part: float | None = None  # of a download, 0..1
    problem: str | None = None


@dataclass(frozen=True)
class Voice:
    choices: tuple[Choice, ...] = ()
    opening: bool = False
    problem: str | None = None


@dataclass(frozen=True)
class Lobby:
    """All that set-up shows."""

    settings: Settings
    microphone: Microphones
    model: Model
    voice: Voice
    deck: OwnDeck | None
    unfinished: PastGame | None
    starting: bool
    unsaved: bool = False  # moves are waiting for the disk


class Table(Protocol):
    @property
    def state(self) -> State: ...
    @property
    def seconds_left(self) -> float | None: ...
    def ring(self) -> None: ...

    def press_seat(self, player: str) -> None: ...

    def hold_ring_open(self) -> None: ...
    def type(self, line: str) -> None: ...
    def play(self, move: Move) -> None: ...
    def answer(self, text: str, player: str | None = None) -> None: ...
    def correct(self, text: str) -> None: ...


class Evening(Protocol):
    """The properties are read many times a second, and never block."""

    @property
    def lobby(self) -> Lobby: ...
    @property
    def table(self) -> Table | None: ...
    @property
    def level(self) -> float | None:
        """The microphone's, 0..1, or None without one."""

    def watch(self, watcher: Callable[[Report], None]) -> None: ...
    def choose(self, settings: Settings) -> None: ...
    def use_deck(self, name: str, data: bytes) -> None: ...
    def use_built_in_deck(self) -> None: ...
    def check(self, what: Check | None) -> None:
        """Begin a step of the sound check, or with None stop it."""

    def start(self) -> None: ...
    def resume(self) -> None: ...
    def rematch(self) -> None: ...
    def stop_waiting(self) -> None:
        """Start without the microphone, since its model is not ready."""

    def leave(self) -> None:
        """Go back to set-up."""

    def past_games(self) -> list[PastGame]:
        """Last played first. Slow, since each is replayed."""

    def summaries(self) -> list[Summary]:
        """Last played first."""
