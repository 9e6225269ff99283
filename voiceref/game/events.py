"""What a move brought about. The language file has a line for each: `card_won` for `CardWon`."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, dataclass_transform

from voiceref.game.moves import Ask, Opine, PauseCause
from voiceref.game.proposal import Likeness, Proposal
from voiceref.game.setup import TimeName

Step = Literal["join", "leave", "challenge", "close_vote", "win_round", "end", "option", "other"]


class Refusal(StrEnum):
    NOTHING_TO_CHALLENGE = auto()
    NOTHING_TO_CORRECT = auto()
    NOTHING_TO_UNDO = auto()
    REPEAT_IS_NO_VOTE = auto()
    TOO_EARLY = auto()
    NO_RACE = auto()
    NO_TURN = auto()
    BAD_TIME = auto()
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
    TOO_FEW_CARDS = auto()
    STILL_DISCARDING = auto()
    UNLIKELY_HAND = auto()
    WAITS_FOR_NEXT_ROUND = auto()


@dataclass_transform(frozen_default=True)
class Event:
    """Every subclass is a frozen dataclass. Its line gets its `player`, `count`, and `object` or `card`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class OfPlayer(Event):
    player: str | None  # None if the app was not told who


class OfCount(OfPlayer):
    count: int


# fmt: off
class Asked(Event): ...  # the state's open question
class Reminded(Event): ...  # of what the game waits for
class CardsRead(Event): ...
class Reshuffled(Event): ...
class RingUnanswered(Event): ...
class Unclaimed(Event): ...
class NobodyLeft(Event): ...
class TurnACard(Event): ...
class Refill(Event): ...
class Stands(Event): ...
class CastingVote(Event): ...  # The referee has it.
class Corrected(Event): ...
class Resumed(Event): ...
class PlayOn(Event): ...
class ChallengeWithdrawn(Event): ...
class RoundReopened(Event): ...
class PointsCounted(Event): ...
class NewHands(Event): ...
class PileRanOut(Event): ...
class SparesReturned(Event): ...
class GameWon(Event): ...
class TurnsOn(Event): ...
class TurnsOff(Event): ...
class AppReads(Event): ...
class TableReads(Event): ...

class SpeakerReads(OfPlayer): ...
class SitsOut(OfPlayer): ...
class DrawAgain(OfPlayer): ...
class SecondProposal(OfPlayer): ...
class SpeakerAnswered(OfPlayer): ...
class SayItAgain(OfPlayer): ...
class NameAnObject(OfPlayer): ...
class UnknownCard(OfPlayer): ...
class ReadTheChallenge(OfPlayer): ...
class ChallengeRead(OfPlayer): ...
class ChoicePassed(OfPlayer): ...
class PlayerCorrected(OfPlayer): ...
class PenaltyWithdrawn(OfPlayer): ...
class Joined(OfPlayer): ...
class Left(OfPlayer): ...
class CardSwapped(OfPlayer): ...
class SpeakerDiscards(OfPlayer): ...
class GotThereFirst(OfPlayer): ...
class RingFirst(OfPlayer): ...
class YourTurn(OfPlayer): ...  # the first try
class NextTurn(OfPlayer): ...  # at the same cards
class NotYourTurn(OfPlayer): ...  # the player whose turn it is
class ExtraTimeOn(OfPlayer): ...
class ExtraTimeOff(OfPlayer): ...

class CardGiven(OfCount): ...
class CountSet(OfCount): ...
class Rejected(OfCount): ...
class ChallengeWon(OfCount): ...
class VoteLost(OfCount): ...  # cards to draw
class ChallengeFailed(OfCount): ...  # cards to draw
class RoundWon(OfCount): ...  # the round's number
# fmt: on


class RoundBegan(Event):
    count: int


class Stumped(Event):
    deal: int
    cards: tuple[str, ...]


class CardWon(OfCount):
    object: str


class Repeat(OfCount):
    proposal: Proposal


class SpeakerRepeated(OfCount):
    proposal: Proposal


class TryAnother(OfPlayer):
    object: str | None
    likeness: Likeness | None


class ObjectListed(OfPlayer):
    object: str | None


class ObjectRead(Event):
    object: str


class ObjectCorrected(Event):
    object: str | None


class RuledDifferent(Event):
    object: str | None


class QualifierHeard(OfPlayer):
    card: str


class CardShown(Event):
    card: str


class CardPlayed(OfPlayer):
    card: str


class CharactersShown(OfPlayer):
    cards: tuple[str, ...]


class CharacterDiscarded(OfPlayer):
    card: str


class LastOneLeft(OfPlayer):
    card: str | None


class VoteOpened(Event):
    object: str | None = None
    card: str | None = None


class Opined(Event):
    opinion: Opine


class Undone(Event):
    step: Step
    player: str | None = None
    said: str | None = None  # the answer or card, if the step was one
    changes: tuple[Event, ...] = ()  # each count that changed with it, and each penalty that went


class TimeSet(Event):
    name: TimeName
    seconds: float


class Paused(Event):
    cause: PauseCause


class Told(Event):
    asked: Ask


class Refused(OfPlayer):
    reason: Refusal
