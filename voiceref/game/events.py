"""What a move brought about. The language file has a line for each."""

from dataclasses import dataclass
from enum import StrEnum, auto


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
    TOLD = auto()  # about the topic in `text`
    REFUSED = auto()  # for the reason in `text`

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


@dataclass(frozen=True)
class Event:
    what: Happened
    player: str | None = None
    text: str | None = None  # an object, a qualifier, a topic or a reason
    count: int | None = None
