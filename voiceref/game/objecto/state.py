"""A round of Objecto, and how it looks from the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from voiceref.game import events as e
from voiceref.game.proposal import Novelty
from voiceref.game.state import Call, Phase, SeatMeaning, Shown, State


@dataclass(frozen=True)
class RoundState(State):
    def reading(self) -> tuple[e.Event, ...]:
        if self.phase is not Phase.OPEN:
            return ()
        reader = self.shown.speaker
        return (e.CardsRead() if self.app_speaks else e.SpeakerReads(reader),)

    def round_points(self, winner: str) -> Mapping[str, int]:
        return {player: -self.cards_of(player) for player in self.players}

    @property
    def awaited(self) -> Literal["answer", "talk", "command"]:
        return "answer" if self.ring or (self.phase is Phase.OPEN and not self.setup.bell) else "command"

    @property
    def shown(self) -> Shown:
        return Shown(self.deal.cards, self.deal.sits_out or self.speaker)

    @property
    def call(self) -> Call | None:
        turn = self.fresh_turn
        if not turn or turn.deal.number != self.deal.number:
            return None
        if any(penalty.turn == turn.number for penalty in self.penalties):
            return Call("repeat", turn, -turn.cards)
        if turn.proposal.novelty is Novelty.REPEAT and turn.proposal.player and not self.variant.repeat_costs:
            return Call("repeat", turn)
        return Call("rejected" if turn.rejected else "won", turn) if turn.cards > 0 or turn.rejected else None

    def role(self, player: str) -> str | None:
        if self.ring and self.ring.player == player:
            return "rang"
        if player == self.deal.sits_out:
            return "sits_out" if self.app_speaks else "speaker"
        return "proposed" if player in self.deal.proposed else None

    @property
    def seat_means(self) -> SeatMeaning | None:
        if self.phase is Phase.OPEN and not self.vote:
            return "rang"
        return "that_was" if self.turn else None
