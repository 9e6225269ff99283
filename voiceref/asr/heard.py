"""What the ear tells the table, and what the table tells the ear. Times are on the table's clock."""

from dataclasses import dataclass
from typing import Literal

from voiceref.languages import ENGLISH, Language
from voiceref.parsing.hypothesis import Hypothesis as Hypothesis
from voiceref.parsing.parser import Parser


@dataclass(frozen=True)
class Ring:
    t: float  # seconds, the first strike


@dataclass(frozen=True)
class Reheard:
    """An object of the named list that was heard again, since a later one may repeat it."""

    object: str
    was: float  # its confidence in the list
    confidence: float


@dataclass(frozen=True)
class Speech:
    t: float  # seconds, its start
    end: float
    hypotheses: tuple[Hypothesis, ...]  # best first, never empty
    voice: str | None = None  # the player, if the voice is surely theirs
    reheard: Reheard | None = None

    @property
    def text(self) -> str:
        return self.hypotheses[0].text


@dataclass(frozen=True)
class Unclear:
    """Someone spoke up after a ring, and no words could be made out."""

    t: float
    end: float


@dataclass(frozen=True)
class Tick:
    """Every ring and speech begun before `t` has been delivered."""

    t: float


@dataclass(frozen=True)
class Trouble:
    t: float
    kind: str | None  # a microphone's fault; "slow" for a model too large; None when the microphone is back


Noticed = Ring | Speech | Unclear | Tick | Trouble


@dataclass(frozen=True)
class Expectation:
    """What is likely to be said next. A command may come whatever is wanted."""

    players: tuple[str, ...] = ()
    wants: Literal["answer", "reply", "talk", "command"] = "answer"
    phrases: tuple[str, ...] = ()  # the replies that the open question takes
    favoured: frozenset[str] = frozenset()  # objects that fit the cards in play, named or not
    language: Language = ENGLISH
    buzzed: bool = False  # A ring is open that made no sound.
    answer_s: float = 6  # for how long after a ring speech may be its answer
    named: tuple[tuple[str, float], ...] = ()  # with their confidences; only to tell when to listen twice
    possible: frozenset[str] = frozenset()  # objects that no card in play rules out, if any card is known

    @property
    def parser(self) -> Parser:
        return Parser(self.language, self.players)
