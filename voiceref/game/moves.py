"""Everything that can happen to a game. A move carries the draws and judgements that it rests on.

Class and field names are the journal's format: renaming one needs a migration.
"""

from dataclasses import dataclass, field
from typing import Literal

from voiceref.game.proposal import Proposal

PauseCause = Literal["asked", "idle", "microphone", "unanswered"]
VoiceChange = Literal["slower", "faster", "louder", "quieter", "quiet"]
Topic = Literal[
    "again", "hint", "score", "rules", "named", "help", "pardon", "object", "first_card", "second_card",
    "last_answer", "whose_turn", "count", "had", "who_said", "which_round", "variants",
    "listening", VoiceChange,
]  # fmt: skip


@dataclass(frozen=True)
class Move:
    """Its direct subclasses are the moves, a family's own among them."""

    by: str | None = field(default=None, kw_only=True)  # the player who made it, if that is known


@dataclass(frozen=True)
class Ring(Move):
    after: float | None = None  # seconds since the app began to read
    early: Proposal | None = None  # said just before it: the answer, if quiet follows


@dataclass(frozen=True)
class Timeout(Move):
    pass


@dataclass(frozen=True)
class Draw(Move):
    """The app's turn as speaker: cards in Objecto and Kto z Kim?, an object in Kalifiko."""

    cards: tuple[str, ...] = ()
    picture: str = ""
    deck: str = ""
    reshuffled: bool = False
    object: str | None = None


@dataclass(frozen=True)
class Answer(Move):
    """An object: after the bell in Objecto, from the speaker in Kalifiko."""

    proposal: Proposal
    late: bool = False  # told to the referee after a ring whose answer it missed


@dataclass(frozen=True)
class Guess(Move):
    """A bare object in Kalifiko that may be mere talk, so a repeat is only asked about."""

    proposal: Proposal


@dataclass(frozen=True)
class Murmur(Move):
    """Other talk. It breaks the quiet after a ring, and lets Kalifiko's speaker say the object again."""


@dataclass(frozen=True)
class Garbled(Move):
    """Someone spoke after a ring, and no words could be made out."""


@dataclass(frozen=True)
class Qualify(Move):
    text: str
    player: str | None = None


@dataclass(frozen=True)
class Claim(Move):
    """A name alone: who rang, whose the answer was, or who starts."""

    player: str


@dataclass(frozen=True)
class Reply(Move):
    yes: bool


@dataclass(frozen=True)
class Choose(Move):
    variant: str


@dataclass(frozen=True)
class Challenge(Move):
    player: str | None = None


@dataclass(frozen=True)
class CloseVote(Move):
    hands_for: int
    hands_against: int

    @property
    def stands(self) -> bool:
        return self.hands_for >= self.hands_against  # A tie is "for".


@dataclass(frozen=True)
class WinRound(Move):
    player: str


@dataclass(frozen=True)
class SetCount(Move):
    player: str
    count: int


@dataclass(frozen=True)
class GivePoint(Move):
    player: str


@dataclass(frozen=True)
class Correct(Move):
    """The last answer's object was misheard."""

    proposal: Proposal


@dataclass(frozen=True)
class ThatWas(Move):
    """Whose the last answer was. A family may take it for a move of its own, such as a discard."""

    player: str


@dataclass(frozen=True)
class Rule(Move):
    repeat: bool


@dataclass(frozen=True)
class ShowCard(Move):
    text: str


@dataclass(frozen=True)
class Skip(Move):
    pass


@dataclass(frozen=True)
class Join(Move):
    player: str


@dataclass(frozen=True)
class Leave(Move):
    player: str


@dataclass(frozen=True)
class Pause(Move):
    cause: PauseCause = "asked"


@dataclass(frozen=True)
class Resume(Move):
    pass


@dataclass(frozen=True)
class EndGame(Move):
    pass


@dataclass(frozen=True)
class Undo(Move):
    pass


@dataclass(frozen=True)
class Ask(Move):
    """Changes nothing."""

    topic: Topic
    player: str | None = None
    object: str | None = None


@dataclass(frozen=True)
class Suggest(Move):
    """A guess at what the table asked for. It is made if the table then says yes."""

    guess: Move


@dataclass(frozen=True)
class CancelRing(Move):
    """The ring was a slip of the hand."""


@dataclass(frozen=True)
class Ballot(Move):
    """One seat's vote, which is `by`'s."""

    stands: bool
