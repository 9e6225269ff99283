"""The cards, when the app holds them: the deck, the hands and the discards, and the moves made with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from voiceref.game.moves import Move
from voiceref.game.setup import Setup

Cards = tuple[str, ...]


class Shuffle(Move):
    """The app brings out the deck that hands are dealt from."""

    cards: Cards


class PlayCard(Move):
    card: str


class SwapCard(Move):
    """A hard card goes, for two new ones."""

    card: str


class DiscardCard(Move):
    """From one's own hand, or from among the cards that are shown."""

    card: str


class KeepHand(Move):
    """No card to play on this object or, between rounds, no more to throw away."""


@dataclass(frozen=True)
class Hands:
    """Every card is in exactly one of `deck`, `discards`, `held` and `played`."""

    seed: int
    discards: Cards
    deck: Cards = ()  # It is made of the discards whenever it runs out.
    held: Mapping[str, Cards] = field(default_factory=dict)
    played: Mapping[str, str] = field(default_factory=dict)  # by player: on the table, but still theirs
    shown: tuple[tuple[str, str], ...] = ()  # (card, owner) of the plays, shuffled, once all are in
    fines: Mapping[tuple[int, str, str], Cards] = field(
        default_factory=dict
    )  # drawn, by (turn, reason, player)
    ready: frozenset[str] = frozenset()  # who has finished discarding since the last round

    @property
    def spare(self) -> int:
        """How many cards can be drawn."""
        return len(self.deck) + len(self.discards)

    @classmethod
    def of_deck(cls, cards: Cards, setup: Setup) -> "Hands":
        """Before the first deal."""
        if not setup.dealt_last:
            return cls(setup.seed, cards)
        return cls(setup.seed, (), tuple(setup.fresh_first(Random(setup.seed).sample(cards, len(cards)))))

    @property
    def dealt(self) -> Cards:
        """All that have left the deck since it was last shuffled."""
        return (
            *self.discards,
            *self.played.values(),
            *(card for hand in self.held.values() for card in hand),
        )

    def of(self, player: str | None) -> Cards:
        return self.held.get(player or "", ())

    def draw(self, player: str, count: int) -> "Hands":
        """Fewer are drawn only when every other card is in a hand or on the table."""
        deck, discards = self.deck, self.discards
        if len(deck) < count:
            deck, discards = (*deck, *Random(f"{self.seed} {discards}").sample(discards, len(discards))), ()
        held = {**self.held, player: self.of(player) + deck[:count]}
        return replace(self, deck=deck[count:], discards=discards, held=held)

    def turn_over(self) -> tuple["Hands", Cards]:
        """Discard the deck's top card, and say what it was."""
        drawn = self.draw("", 1)
        return drawn.without(""), drawn.of("")

    def discard(self, player: str, cards: Sequence[str]) -> "Hands":
        """Those of the cards that the player holds."""
        kept = tuple(card for card in self.of(player) if card not in cards)
        gone = tuple(card for card in self.of(player) if card in cards)
        return replace(self, held={**self.held, player: kept}, discards=self.discards + gone)

    def play(self, player: str, card: str) -> "Hands":
        """Put a card face down."""
        held = {**self.held, player: tuple(other for other in self.of(player) if other != card)}
        return replace(self, held=held, played={**self.played, player: card})

    def take_back(self, *players: str) -> "Hands":
        """Return these players' cards from the table to their hands."""
        back = {player: (*self.of(player), card) for player, card in self.played.items() if player in players}
        played = {player: card for player, card in self.played.items() if player not in players}
        return replace(self, held={**self.held, **back}, played=played)

    def without(self, *players: str) -> "Hands":
        """Discard all that these players have."""
        hands = self.take_back(*players)
        gone = tuple(card for player in players for card in hands.of(player))
        held = {player: cards for player, cards in hands.held.items() if player not in players}
        return replace(hands, held=held, discards=hands.discards + gone)

    def can_refill(self, players: Sequence[str], size: int) -> bool:
        """Whether a card would still be left to turn over."""
        return sum(max(0, size - len(self.of(player))) for player in players) < self.spare

    def cut_to(self, size: int) -> "Hands":
        """Discard the cards that anyone holds beyond so many."""
        extra = tuple(card for cards in self.held.values() for card in cards[size:])
        held = {player: cards[:size] for player, cards in self.held.items()}
        return replace(self, held=held, discards=self.discards + extra)

    def seated(self, players: Sequence[str], size: int, *, refill: bool) -> "Hands":
        """Take the cards of those who have left, and deal to newcomers or, to `refill`, to everyone."""
        hands = self.without(*(player for player in self.held if player not in players))
        for player in players:
            if refill or player not in hands.held:
                hands = hands.draw(player, max(0, size - len(hands.of(player))))
        return hands


def cards_needed(hand_size: int, players: int) -> int:
    """A hand each, and enough besides for everyone to draw two."""
    return (hand_size + 2) * players
