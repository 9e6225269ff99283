"""A round of Kto z Kim?, its own move, and how it looks from the table."""

from dataclasses import dataclass

from voiceref.game import events as e
from voiceref.game.moves import Claim, Move
from voiceref.game.records import Phase
from voiceref.game.state import SeatMeaning, State


class Discard(Move):
    """This player's character was discarded."""

    player: str


class CorrectDiscard(Move):
    """The last discarded character was really this player's."""

    player: str


@dataclass(frozen=True)
class RoundState(State):
    discarded: tuple[str, ...] = ()  # players with no character left on the table
    waiting: tuple[str, ...] = ()  # who joined too late to play one

    def reading(self) -> tuple[e.Event, ...]:
        if self.hands and self.hands.shown and not self.discarded:
            return (e.CharactersShown(self.speaker, tuple(card for card, _ in self.hands.shown)),)
        opening = e.ChallengeRead if self.deal.cards else e.ReadTheChallenge
        told = e.ChoicePassed if self.discarded else opening
        return (told(self.speaker),) if self.phase is Phase.OPEN else ()

    @property
    def out(self) -> tuple[str, ...]:
        return self.discarded

    @property
    def latecomers(self) -> tuple[str, ...]:
        return self.waiting

    @property
    def is_under_way(self) -> bool:
        """Whether the characters are known to be on the table."""
        return bool(self.discarded or (self.hands and self.hands.shown))

    def hand_actions(self, player: str) -> set[str]:
        if self.phase is not Phase.OPEN or not self.hands:
            return set()
        if self.hands.shown:
            return {"eliminate"} if player == self.speaker else set()
        return set() if player in self.hands.played else {"play"}

    def fix_move(self, player: str) -> Move:
        return CorrectDiscard(player)

    def role(self, player: str) -> str | None:
        if player in self.waiting:
            return "waits"
        return "chooses" if player == self.speaker else "discarded" if player in self.discarded else None

    @property
    def seat_means(self) -> SeatMeaning | None:
        return None if self.has_hands else "discarded"

    def seat_move(self, player: str) -> Move:
        return Claim(player) if self.question else Discard(player)
