"""Everything that can happen to a game. A move carries the draws and judgements that it rests on.

Class and field names are the journal's format: renaming one needs a migration.
"""

from dataclasses import dataclass, field
from typing import Literal, dataclass_transform

from voiceref.game.proposal import Proposal
from voiceref.game.setup import TimeName

PauseCause = Literal["asked", "idle", "microphone", "unanswered"]
VoiceChange = Literal["slower", "faster", "louder", "quieter", "quiet"]
Topic = Literal[
    "again", "hint", "score", "rules", "named", "help", "pardon", "object", "first_card", "second_card",
    "last_answer", "whose_turn", "count", "had", "had_that", "who_said", "which_round", "variants",
    "listening", "rule", "play_on", VoiceChange,
]  # fmt: skip


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True)
class Move:
    """Its direct subclasses are the moves, a family's own among them. Each is a frozen dataclass."""

    by: str | None = field(default=None, kw_only=True)  # the player who made it, if that is known

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Ring(Move):
    after: float | None = None  # seconds since the app began to read
    early: Proposal | None = None  # said just before it: the answer, if quiet follows


class Timeout(Move):
    pass


class Draw(Move):
    """The app's turn as speaker: cards in Objecto and Kto z Kim?, an object in Kalifiko."""

    cards: tuple[str, ...] = ()
    picture: str = ""
    deck: str = ""
    reshuffled: bool = False
    object: str | None = None


class Answer(Move):
    """An object: after the bell in Objecto, from the speaker in Kalifiko."""

    proposal: Proposal
    late: bool = False  # told to the referee after a ring whose answer it missed


class Guess(Move):
    """A bare object in Kalifiko that may be mere talk, so a repeat is only asked about."""

    proposal: Proposal


class Murmur(Move):
    """Other talk. It breaks the quiet after a ring, and lets Kalifiko's speaker say the object again."""

    thing: Proposal | None = None  # Kalifiko's next object after all, if it draws a ring and a card


class Garbled(Move):
    """Someone spoke after a ring, and no words could be made out."""


class Qualify(Move):
    text: str
    player: str | None = None
    is_card: bool = True  # else it may be mere talk, after a stray ring


class Claim(Move):
    """A name alone: who rang, whose the answer was, or who starts."""

    player: str


class Reply(Move):
    yes: bool
    overheard: bool = False  # neither addressed to the referee nor given by key or phone


class Choose(Move):
    variant: str


class Challenge(Move):
    player: str | None = None


class Withdraw(Move):
    """The open challenge is dropped with no vote, so it costs nobody."""


class CloseVote(Move):
    hands_for: int
    hands_against: int

    @property
    def stands(self) -> bool:
        return self.hands_for >= self.hands_against  # A tie is "for".


class Opine(Move):
    """The referee's opinion of an object. It changes nothing unless it `decides` an open vote."""

    fits: bool | None = None  # None if it doesn't know
    object: str = ""
    card: str = ""  # that the object fails
    is_reversed: bool = False  # so that it fails by matching the card
    is_at_stake: bool = False  # It is about the last answer, and not about something else that was asked.
    decides: bool = False


class ReadOut(Move):
    """The printed cards that the speaker has read aloud, as far as they were made out."""

    cards: tuple[str, ...]


class WinRound(Move):
    player: str


class SetCount(Move):
    player: str
    count: int


class GivePoint(Move):
    player: str


class Correct(Move):
    """The last answer's object was misheard."""

    proposal: Proposal


class ThatWas(Move):
    """Whose the last answer was. A family may take it for a move of its own, such as a discard."""

    player: str


class Rule(Move):
    repeat: bool


class ShowCard(Move):
    text: str


class Skip(Move):
    pass


class Join(Move):
    player: str


class Leave(Move):
    player: str


class Pause(Move):
    cause: PauseCause = "asked"


class Resume(Move):
    pass


class EndGame(Move):
    pass


class Undo(Move):
    pass


class Ask(Move):
    """Changes nothing."""

    topic: Topic
    player: str | None = None
    object: str | None = None
    rule: str | None = None  # as the languages' rulebooks name it
    game: str | None = None  # if the rule is asked of a variant by name


class Suggest(Move):
    """A guess at what the table asked for. It is made if the table then says yes."""

    guess: Move


class CancelRing(Move):
    """The ring was a slip of the hand."""


class Ballot(Move):
    """One seat's vote, which is `by`'s."""

    stands: bool


class Pass(Move):
    """The player whose turn it is has no answer."""


class Unrung(Move):
    """A plain answer with a name, and so far no ring."""

    player: str


class TakeTurns(Move):
    on: bool


class ExtraTime(Move):
    player: str
    on: bool


class SetTime(Move):
    name: TimeName
    seconds: float


class SetSpeaker(Move):
    speaker: Literal["app", "table"]
