"""A round of Objecto, and how it looks from the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from voiceref.game import events as e
from voiceref.game.proposal import Novelty
from voiceref.game.records import Call, Deal, Phase, Shown
from voiceref.game.setup import TimeName
from voiceref.game.state import SeatMeaning, State


@dataclass(frozen=True)
class RoundState(State):
    def reading(self) -> tuple[e.Event, ...]:
        if self.phase is not Phase.OPEN:
            return ()
        read = e.CardsRead() if self.deal.cards else e.SpeakerReads(self.shown.speaker)
        if not self.deal.order:
            return (read,)
        if not self.up:
            return ()
        if self.deal.passed or self.deal.proposed:
            return (e.NextTurn(self.up), read) if self.deal.cards else (e.NextTurn(self.up),)
        # A child who is called first listens to the card.
        return (e.YourTurn(self.up), read) if self.deal.cards else (read, e.YourTurn(self.up))

    def at_rest(self) -> Self:
        return replace(super().at_rest(), deal=replace(self.deal, unrung=None))

    def round_points(self, winner: str) -> Mapping[str, int]:
        return {player: -self.cards_of(player) for player in self.players}

    @property
    def awaited(self) -> Literal["answer", "talk", "command"]:
        return (
            "answer"
            if self.ring or self.up or (self.phase is Phase.OPEN and not self.setup.bell)
            else "command"
        )

    @property
    def awaits_reading(self) -> bool:
        return self.phase is Phase.OPEN and not (self.app_speaks or self.ring or self.doubt)

    @property
    def shown(self) -> Shown:
        return Shown(self.shown_deal.cards, self.shown_deal.sits_out or self.speaker)

    @property
    def shown_deal(self) -> Deal:
        """A vote is on the pair that was answered, though the next may have been dealt."""
        return self.turn.deal if self.vote and self.turn else self.deal

    @property
    def call(self) -> Call | None:
        turn = self.fresh_turn
        if not turn or turn.deal.number != self.deal.number:
            return None
        if any(penalty.turn == turn.number for penalty in self.penalties):
            return Call("repeat", turn, -turn.cards)
        if turn.proposal.novelty is Novelty.REPEAT and turn.proposal.player and not self.repeat_costs:
            return Call("repeat", turn)
        return Call("rejected" if turn.rejected else "won", turn) if turn.cards > 0 or turn.rejected else None

    @property
    def times_in_use(self) -> tuple[TimeName, ...]:
        return self.answer_time, "next_card", "idle", "reply"

    def role(self, player: str) -> str | None:
        if self.ring and self.ring.player == player:
            return "rang"
        if player == self.up:
            return "up"
        if player == self.deal.sits_out:
            return "sits_out" if self.app_speaks else "speaker"
        return "proposed" if player in self.deal.proposed | self.deal.passed else None

    @property
    def seat_means(self) -> SeatMeaning | None:
        if self.phase is Phase.OPEN and not self.vote:
            return "answers" if self.deal.order else "rang"
        return "that_was" if self.turn else None
