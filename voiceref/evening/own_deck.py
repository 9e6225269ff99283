"""What a game does with the host's own deck."""

from dataclasses import replace
from typing import Literal

from voiceref.cards.reading import Deck
from voiceref.game import rules
from voiceref.game.card import Kind
from voiceref.game.setup import Setup
from voiceref.game.variants import VARIANTS
from voiceref.storage.game_files import journals
from voiceref.storage.journal import Journal, summaries
from voiceref.storage.summaries import Summary

RECENT_GAMES = 5


def read_as(setup: Setup) -> Kind:
    """What the game takes a deck's cards for."""
    return "challenges" if VARIANTS[setup.game].deck == "challenges" else "qualifiers"


def deck_use(setup: Setup) -> Literal[Kind, "recognised", "unused"]:
    """Whether the game reads a deck's cards aloud, only recognises them, or does neither."""
    if not VARIANTS[setup.game].counts_cards:
        return "recognised"
    return read_as(setup) if rules.start(setup)[0].app_speaks else "unused"


def new_game(setup: Setup, deck: Deck | None, *, is_seeded: bool = False) -> Journal:
    """With recent games' cards dealt last, unless the host's seed must give the same deal. Raises Problem."""
    if not is_seeded:
        recent = (past for _, past in summaries(journals()[:RECENT_GAMES]) if isinstance(past, Summary))
        latest_first = dict.fromkeys(card for past in recent for card in past.cards)
        setup = replace(setup, dealt_last=tuple(reversed(latest_first)))
    if not deck:
        return Journal.create(setup)
    return Journal.create(replace(setup, objects=deck.objects), deck.played_as(read_as(setup))[0])
