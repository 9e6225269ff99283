"""An object as a player proposed it, with the judge's opinion of it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Novelty(StrEnum):
    NEW = auto()
    DOUBTFUL = auto()
    REPEAT = auto()


class Evidence(StrEnum):
    """How an object came to be heard. All but the last show that it was played."""

    TOLD = auto()  # framed, typed, said to the referee, or named by the app
    AFTER_A_RING = auto()
    ON_CUE = auto()  # the speaker's whole turn, just after an object fell due
    DREW_A_CARD = auto()
    OVERHEARD = auto()


@dataclass(frozen=True)
class Likeness:
    """The evidence for a repeat."""

    earlier: str
    round: int
    reason: str
    rememberable: bool = False  # two different words, both clearly heard


@dataclass(frozen=True)
class Proposal:
    object: str | None  # None for a card given by hand
    player: str | None = None
    novelty: Novelty = Novelty.NEW
    likeness: Likeness | None = None
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()  # what else the ear may have heard
    said: str | None = field(default=None, compare=False)  # with its capitals, accents and punctuation
    evidence: Evidence = Evidence.TOLD
    wording: str = field(default="", compare=False)  # the very words, whose article or ending the judge minds
