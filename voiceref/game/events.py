"""What a move brought about. The language file has a line for each."""

from dataclasses import astuple, dataclass
from enum import StrEnum, auto

from voiceref.game.moves import Ask, PauseCause


class Happened(StrEnum):
    ROUND_BEGAN = auto()
    CARDS_READ = auto()
    SPEAKER_READS = auto()
    SITS_OUT = auto()
    RESHUFFLED = auto()
    STUMPED = auto()
    DRAW_AGAIN = auto()
    RING_UNANSWERED = auto()
    CARD_WON = auto()
    CARD_GIVEN = auto()
    UNCLAIMED = auto()
    SECOND_PROPOSAL = auto()
    SPEAKER_ANSWERED = auto()
    NOBODY_LEFT = auto()
    REPEAT = auto()
    TRY_ANOTHER = auto()

    TURN_A_CARD = auto()
    NAME_AN_OBJECT = auto()
    UNKNOWN_CARD = auto()
    OBJECT_LISTED = auto()
    OBJECT_READ = auto()
    QUALIFIER_HEARD = auto()
    CARD_SHOWN = auto()
    SPEAKER_REPEATED = auto()

    READ_THE_CHALLENGE = auto()
    CHALLENGE_READ = auto()
    CHOICE_PASSED = auto()
    CHALLENGE_WON = auto()
    REFILL = auto()

    ASKED = auto()  # the state's open question
    REMINDED = auto()  # of what the game waits for
    SAY_IT_AGAIN = auto()
    VOTE_OPENED = auto()
    STANDS = auto()
    REJECTED = auto()
    VOTE_LOST = auto()
    CHALLENGE_FAILED = auto()

    CORRECTED = auto()
    OBJECT_CORRECTED = auto()
    PLAYER_CORRECTED = auto()
    RULED_DIFFERENT = auto()
    PENALTY_WITHDRAWN = auto()
    COUNT_SET = auto()
    UNDONE = auto()
    JOINED = auto()
    LEFT = auto()
    PAUSED = auto()
    RESUMED = auto()
    PLAY_ON = auto()
    TOLD = auto()
    REFUSED = auto()

    CARD_PLAYED = auto()
    CARD_SWAPPED = auto()
    SPEAKER_DISCARDS = auto()
    CHARACTERS_SHOWN = auto()
    CHARACTER_DISCARDED = auto()
    ROUND_REOPENED = auto()
    ROUND_WON = auto()
    POINTS_COUNTED = auto()
    NEW_HANDS = auto()
    GAME_WON = auto()


class Refusal(StrEnum):
    NOTHING_TO_CHALLENGE = auto()
    NOTHING_TO_CORRECT = auto()
    NOTHING_TO_UNDO = auto()
    REPEAT_IS_NO_VOTE = auto()
    TOO_EARLY = auto()
    TAP_A_CARD = auto()
    NAME_THE_CHALLENGER = auto()
    NO_VOTE = auto()
    VOTE_IS_OPEN = auto()
    ANSWER_IS_OPEN = auto()
    ROUND_IS_OVER = auto()
    GAME_IS_OVER = auto()
    NOT_IN_THIS_GAME = auto()
    ONLY_WINS_ARE_COUNTED = auto()
    ALREADY_DISCARDED = auto()
    ALREADY_PLAYING = auto()
    BAD_NAME = auto()
    BAD_COUNT = auto()
    TABLE_IS_FULL = auto()
    TOO_FEW_PLAYERS = auto()


@dataclass(frozen=True, eq=False)
class Event:
    """Only the kinds below have a `text`, and each says what its own is."""

    what: StrEnum  # one of Happened, or of a family's own
    player: str | None = None
    text: str | None = None
    count: int | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and astuple(self) == astuple(other)

    def __hash__(self) -> int:
        return hash(astuple(self))


class AboutObject(Event):
    def __init__(
        self, what: StrEnum, object: str | None, player: str | None = None, count: int | None = None
    ):
        super().__init__(what, player, object, count)


class AboutCard(Event):
    def __init__(self, what: StrEnum, card: str | None, player: str | None = None, count: int | None = None):
        super().__init__(what, player, card, count)


class RoundBegan(Event):
    def __init__(self, variant: str, number: int):
        super().__init__(Happened.ROUND_BEGAN, None, variant, number)


class Paused(Event):
    def __init__(self, cause: PauseCause):
        super().__init__(Happened.PAUSED, None, cause)


class Told(Event):
    def __init__(self, asked: Ask):
        super().__init__(Happened.TOLD, asked.player, asked.topic)
        self.asked = asked


class Refused(Event):
    def __init__(self, reason: Refusal, player: str | None = None):
        super().__init__(Happened.REFUSED, player, reason)
