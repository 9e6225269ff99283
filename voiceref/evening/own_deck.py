"""The deck that the host dropped on the page, and what the chosen game would do with it."""

from dataclasses import dataclass, replace
from typing import Literal

from voiceref.cards.reading import Deck
from voiceref.evening.settings import Settings
from voiceref.game import rules
from voiceref.game.card import Card
from voiceref.problem import Problem

Reading = Literal["qualifiers", "challenges"]


@dataclass(frozen=True)
class OwnDeck:
    name: str
    deck: Deck
    loaded_as: Reading = "qualifiers"
    struck: frozenset[int] = frozenset()  # places in `deck.cards`

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that are played."""
        return tuple(card for place, card in enumerate(self.deck.cards) if place not in self.struck)

    def with_card(self, place: int, *, struck: bool) -> "OwnDeck":
        """With a card left out of play, or brought back. Raises Problem if too few would be left."""
        deck = replace(self, struck=self.struck - {place} | ({place} if struck else set()))
        if len(deck.cards) < 2:
            raise Problem("deck_struck_out")
        return deck if place < len(self.deck.cards) else self


def read_as(settings: Settings) -> Reading:
    """What the chosen game takes a deck's cards for."""
    return "challenges" if settings.variant.deck == "challenges" else "qualifiers"


def deck_use(settings: Settings) -> Literal[Reading, "recognised", "unused"]:
    """Whether the chosen game reads a deck's cards aloud, only recognises them, or does neither."""
    if not settings.variant.counts_cards:
        return "recognised"
    return read_as(settings) if rules.start(settings.playable.setup())[0].app_speaks else "unused"
