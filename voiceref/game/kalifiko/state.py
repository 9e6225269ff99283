"""A round of Kalifiko, its own moves, and how it looks from the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from voiceref.game import events as e
from voiceref.game.kalifiko.attention import Attention
from voiceref.game.moves import Move
from voiceref.game.proposal import Proposal
from voiceref.game.records import Call, Laid, Phase, Shown, Stake
from voiceref.game.setup import TimeName
from voiceref.game.state import SeatMeaning, State

WINNING_HAND = 1  # A hand is played down to one card.
CARDS_IN_THE_BOX = 110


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

    @property
    def in_doubt(self) -> Proposal | None:
        return (self.doubt and self.guess) or super().in_doubt

    @property
    def at_stake(self) -> str | None:
        return self.qualifier.text if self.qualifier else super().at_stake

    def stake(self, name: str | None = None) -> Stake:
        if self.qualifier and not name:
            return Stake(self.deal.object, (self.qualifier.text,))
        return Stake(name or self.deal.object, self.shown.cards, self.variant.first_reversed)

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

    def without(self, player: str) -> Self:
        """A leaver's card stands, so that their place as speaker passes on. Their unsure object goes."""
        state, laid, held = super().without(player), self.qualifier, self.attention.held
        if laid and laid.player == player and not laid.rejected:
            state = replace(state, accepted=laid.text, qualifier=None, speaker=player)
        if held and held.player == player:
            state = replace(state, attention=replace(self.attention, held=None))
        return replace(state, guess=None) if self.guess and self.guess.player == player else state

    @property
    def next_speaker(self) -> str | None:
        won = self.qualifier if self.qualifier and not self.qualifier.rejected else None
        return won.player if won and self.phase in (Phase.WON, Phase.NAMING) else self.speaker

    @property
    def awaited(self) -> Literal["answer", "talk", "command"]:
        return "talk"

    @property
    def shown(self) -> Shown:
        standing = self.accepted if self.vote else self.governing  # A challenged card governs nothing yet.
        cards = (standing,) if self.variant.governed and standing else ()
        governing = self.accepted if self.phase is Phase.OPEN and not self.guess else standing
        guess = self.guess or self.attention.held
        return Shown(cards, self.next_speaker, guess.object if guess else None, self.qualifier, governing)

    @property
    def call(self) -> Call | None:
        turn = self.fresh_turn
        costs = [penalty.cards for penalty in self.penalties if turn and penalty.turn == turn.number]
        return Call("repeat", turn, costs[0]) if turn and costs else None

    def round_points(self, winner: str) -> Mapping[str, int]:
        return {winner: WINNING_HAND}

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
