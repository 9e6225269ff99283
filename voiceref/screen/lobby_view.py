"""Set-up as the page draws it."""

from typing import Any

from voiceref.cards.reading import Deck
from voiceref.dialogue import reports
from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS
from voiceref.dialogue.phrasing import Phrasing
from voiceref.evening.lobby import Lobby
from voiceref.evening.sound_check import rules_of
from voiceref.game import rules
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS
from voiceref.game.variants import VARIANTS
from voiceref.languages import Language, find_language
from voiceref.screen.messages import LONGEST_TEXT, MAX_UPLOAD_BYTES
from voiceref.screen.results import summary

CARDS_SHOWN = 4  # of a host's deck


def catalogue(language: Language) -> dict[str, Any]:
    """What never changes: the games, the commands that have keys, and the limits."""
    spoken = language.spoken
    games = {
        name: {"title": spoken.titles[name], "summary": spoken.summaries[name], "family": variant.family}
        for name, variant in VARIANTS.items()
    }
    commands = {
        name: {
            "keys": command.keys,
            "group": command.group,
            "needs": command.needs,
            "always": not command.move,
        }
        for name, command in COMMANDS.items()
        if command.keys
    }
    limits = {"players": MOST_PLAYERS, "rounds": MOST_ROUNDS, "cards": MOST_CARDS}
    limits |= {"text": LONGEST_TEXT, "upload": MAX_UPLOAD_BYTES}
    return {"games": games, "commands": commands, "seat_keys": SEAT_KEYS, "limits": limits}


def lobby_view(lobby: Lobby) -> dict[str, Any]:
    settings, setup = lobby.settings, lobby.settings.setup()
    return {
        **vars(lobby),
        "settings": settings.for_page(),
        "model": {**vars(lobby.model), "choices": lobby.models},
        "seated": settings.seated,
        "warnings": reports.name_warnings(Phrasing(find_language(settings.language)), settings.players),
        "speaker": "app" if rules.start(setup)[0].app_speaks else "table",
        "rounds": setup.last_round,
        "rules": rules_of(settings),
        "deck": lobby.deck and _deck_view(*lobby.deck),
        "unfinished": lobby.unfinished and summary(lobby.unfinished),
    }


def _deck_view(name: str, deck: Deck) -> dict[str, Any]:
    shown = [card.text for card in deck.cards[:CARDS_SHOWN]]
    return {"name": name, "cards": shown, "count": len(deck.cards), "notes": deck.notes}
