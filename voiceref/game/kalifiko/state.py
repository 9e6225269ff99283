"""A round of Kalifiko, its own moves, and how it looks from the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from voiceref.game import events as e
from voiceref.game.kalifiko.attention import Attention
from voiceref.game.moves import Move
from voiceref.game.proposal import Proposal
from voiceref.game.setup import TimeName
from voiceref.game.state import Call, Laid, Phase, SeatMeaning, Shown, State

WINNING_HAND = 1  # A hand is played down to one card.


@dataclass(frozen=True)
class Qualifier(Laid):
    voted_on: bool = False


class CorrectWinner(Move):
    """The round that has just ended was this player's."""

    player: str


@dataclass(frozen=True)
class RoundState(State):
    attention: Attention = field(default_factory=Attention)
    guess: Proposal | None = None  # a bare object, which may be mere talk
    qualifier: Qualifier | None = None  # proposed since the last object
    accepted: str | None = None  # the qualifier that won before that
    talked_over: bool = False  # the open object
    asked: frozenset[str] = frozenset()  # bare repeats that were asked about since the last object
    owing: tuple[str, ...] = ()  # with hands: speakers whose object nobody took, and who have yet to discard

    @property
    def in_doubt(self) -> Proposal | None:
        return (self.doubt and self.guess) or super().in_doubt

    @property
    def at_stake(self) -> str | None:
        return self.qualifier.text if self.qualifier else super().at_stake

    @property
    def governing(self) -> str | None:
        """The card that decides which objects may be named."""
        return self.qualifier.text if self.qualifier and not self.qualifier.rejected else self.accepted

    def reading(self) -> tuple[e.Event, ...]:
        if self.phase is Phase.OPEN and self.deal.object:
            return (e.ObjectRead(self.deal.object),)
        is_due = self.phase in (Phase.OPEN, Phase.NAMING) or (self.phase is Phase.WON and not self.app_speaks)
        return (e.NameAnObject(self.next_speaker),) if is_due else ()

    def at_rest(self) -> Self:
        return replace(
            super().at_rest(), guess=None, asked=frozenset(), doubt=None if self.guess else self.doubt
        )

    @property
    def next_speaker(self) -> str | None:
        won = self.qualifier if self.qualifier and not self.qualifier.rejected else None
        return won.player if won and self.phase in (Phase.WON, Phase.NAMING) else self.speaker

    @property
    def awaited(self) -> Literal["answer", "talk", "command"]:
        return "talk"

    @property
    def shown(self) -> Shown:
        cards = (self.governing,) if self.variant.governed and self.governing else ()
        governing = self.accepted if self.phase is Phase.OPEN and not self.guess else self.governing
        guess = self.guess or self.attention.held
        return Shown(cards, self.next_speaker, guess.object if guess else None, self.qualifier, governing)

    @property
    def call(self) -> Call | None:
        turn = self.fresh_turn
        is_penalised = turn and any(penalty.turn == turn.number for penalty in self.penalties)
        return Call("repeat", turn, self.variant.repeat_costs) if turn and is_penalised else None

    def round_points(self, winner: str) -> Mapping[str, int]:
        if self.hands:
            return {player: len(self.hands.of(player)) for player in self.players}
        return {winner: WINNING_HAND}

    @property
    def is_passed_over(self) -> bool:
        """Whether the speaker's object has had its chance, and nobody has taken it."""
        is_stale = self.deal.idle or self.deal.touched
        return self.phase is Phase.OPEN and is_stale and not self.app_speaks and self.deal.object is not None

    def hand_actions(self, player: str) -> set[str]:
        if self.is_round_over:
            return {"discard"} if self.phase is Phase.CHOOSING_VARIANT else set()
        speaks = player == self.speaker and not self.app_speaks
        may_propose = self.phase is Phase.OPEN and not speaks and player not in self.deal.proposed
        may_discard = player in self.owing or (speaks and self.is_passed_over)
        return ({"play", "swap"} if may_propose else set()) | ({"discard"} if may_discard else set())

    @property
    def times_in_use(self) -> tuple[TimeName, ...]:
        return (
            ("answer", "no_ring", "next_card", "reply") if self.app_speaks else ("answer", "guess", "reply")
        )

    def role(self, player: str) -> str | None:
        if self.ring and self.ring.player == player:
            return "rang"
        return "speaker" if player == self.next_speaker and not self.app_speaks else None

    @property
    def seat_means(self) -> SeatMeaning | None:
        if self.vote or (self.qualifier and not (self.ring or self.qualifier.rejected)):
            return "that_was"
        if self.has_hands:
            return None
        return "rang" if not self.app_speaks or self.phase in (Phase.OPEN, Phase.NAMING) else None


Played = tuple[RoundState, tuple[e.Event, ...]]
