"""Set-up as the page draws it."""

from typing import Any

from voiceref.dialogue import reports
from voiceref.dialogue.phrasing import Phrasing
from voiceref.game import rules
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS
from voiceref.game.variants import VARIANTS
from voiceref.languages import ENGLISH
from voiceref.screen.messages import LONGEST_TEXT, MAX_UPLOAD_BYTES
from voiceref.screen.ports import Lobby
from voiceref.screen.results import summary
from voiceref.screen.settings import Settings

CARDS_SHOWN = 4  # of a host's deck


def catalogue() -> dict[str, Any]:
    """What never changes."""
    games = {
        name: {
            "title": Phrasing(ENGLISH).title(name),
            "summary": ENGLISH.spoken.summaries[name],
            "family": variant.family,
        }
        for name, variant in VARIANTS.items()
    }
    limits = {"players": MOST_PLAYERS, "rounds": MOST_ROUNDS, "cards": MOST_CARDS}
    return {"games": games, "limits": {**limits, "text": LONGEST_TEXT, "upload": MAX_UPLOAD_BYTES}}


def rules_of(settings: Settings) -> str:
    return reports.rules(Phrasing(ENGLISH), settings.game, settings.cards_to_win, _app_speaks(settings))


def lobby_view(lobby: Lobby) -> dict[str, Any]:
    settings, deck = lobby.settings, lobby.deck
    return {
        **vars(lobby),
        "seated": settings.seated,
        "warnings": reports.name_warnings(Phrasing(ENGLISH), settings.players),
        "speaker": "app" if _app_speaks(settings) else "table",
        "rounds": settings.setup().last_round,
        "rules": rules_of(settings),
        "deck": deck and {**vars(deck), "cards": deck.cards[:CARDS_SHOWN], "count": len(deck.cards)},
        "unfinished": lobby.unfinished and summary(lobby.unfinished.summary),
    }


def _app_speaks(settings: Settings) -> bool:
    return rules.start(settings.setup())[0].app_speaks
