"""The parts that a game's state is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal

from voiceref.game.proposal import Evidence, Proposal
from voiceref.game.variants import Variant


class Phase(StrEnum):
    CHOOSING_FIRST = auto()
    DISCARDING = auto()  # the hands are refilled once everyone has thrown away what they don't want
    DRAWING = auto()  # the app is about to read
    NAMING = auto()  # Kalifiko waits for a player's object
    OPEN = auto()
    WON = auto()  # the pair or the object has been taken
    COUNTING = auto()
    CHOOSING_VARIANT = auto()
    OVER = auto()


class Question(StrEnum):
    WHOSE = auto()
    REPEAT = auto()
    END = auto()
    FIRST = auto()
    COUNT = auto()
    VARIANT = auto()
    CONFIRM = auto()


@dataclass(frozen=True)
class Deal:
    """What the table is racing or arguing over: a pair, an object or a challenge."""

    number: int = 0
    cards: tuple[str, ...] = ()  # empty when a player reads them
    picture: str = ""
    object: str | None = None
    sits_out: str | None = None
    proposed: frozenset[str] = frozenset()
    idle: bool = False  # its first wait has run out
    touched: bool = False  # by a ring
    unanswered: bool = False  # nothing was heard after its last ring
    order: tuple[str, ...] = ()  # in which the players try it; empty in a race
    passed: frozenset[str] = frozenset()  # or ran out of time, on their turn
    unrung: str | None = None  # who has answered, and may be about to ring
    prompted: frozenset[str] = frozenset()  # to ring first or, on their turn, to say it again


@dataclass(frozen=True)
class Ringing:
    """The bell has rung, and the answer is awaited."""

    after: float | None = None
    player: str | None = None
    retry: bool = False  # a child's second try, which needs no bell
    early: Proposal | None = None
    buzzed: bool = False  # `player` rang from a phone, so the ring is surely theirs
    garbled: bool = False  # the answer has been asked for again
    overtime: bool = False  # it is still open only to players with extra time


@dataclass(frozen=True)
class Turn:
    """The last answer, with enough of what came before to take it back."""

    number: int
    proposal: Proposal
    deal: Deal
    phase: Phase
    speaker: str | None
    seconds: float | None = None
    cards: int = 0  # won, or lost if negative
    rejected: bool = False
    rung_over: bool = False


@dataclass(frozen=True)
class Laid:
    """A card that a player has put on the table."""

    number: int
    text: str
    player: str | None = None
    rejected: bool = False


@dataclass(frozen=True)
class Named:
    object: str
    round: int
    turn: int
    player: str | None = None
    seconds: float | None = None  # from the reading to the ring, if it won a card
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    said: str | None = field(default=None, compare=False)
    evidence: Evidence = Evidence.TOLD
    wording: str = field(default="", compare=False)

    @property
    def spelling(self) -> str:
        """As it is shown and read back."""
        return self.said or self.object


@dataclass(frozen=True)
class Penalty:
    player: str | None
    cards: int
    reason: Literal["repeat", "lost_vote", "failed_challenge"]
    turn: int


@dataclass(frozen=True)
class Ruling:
    earlier: str
    later: str
    same: bool
    lasting: bool = True  # it outlasts the game


@dataclass(frozen=True)
class RoundResult:
    variant: Variant
    winner: str
    seats: tuple[str, ...]
    points: Mapping[str, int]
    character: str | None = None  # that won it, if the app held the cards


@dataclass(frozen=True)
class Shown:
    cards: tuple[str, ...]
    speaker: str | None
    guess: str | None = None  # an object that awaits the bell
    qualifier: Laid | None = None
    governing: str | None = None


@dataclass(frozen=True)
class Stake:
    """An object, and the cards that it must answer."""

    object: str | None
    cards: tuple[str, ...]
    first_reversed: bool = False
    is_complete: bool = True  # No other card lies on the table unheard.


@dataclass(frozen=True)
class Call:
    kind: Literal["won", "rejected", "repeat"]
    turn: Turn
    cards: int | None = None  # that a repeat cost, unless repeats are free
