"""What a phone is sent of a game: its own seat's view, and some of what the table screen shows to all."""

from typing import Any

from voiceref.game.player_view import player_view
from voiceref.game.records import Phase
from voiceref.game.result import result_of
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.screen import wording
from voiceref.screen.game_view import game_view

# By name, so that nothing that is added to the screen reaches a phone unnoticed.
PUBLIC = (
    "variant", "family", "offers", "reversed", "governed", "app_speaks", "round", "rounds", "phase",
    "players", "speaker", "deal", "guess", "qualifier", "governing", "verdict", "question", "discarded",
    "last_round", "up",
)  # fmt: skip
SHARED_LABELS = ("language", "too_old", "cards", "call", "question", "roles", "play", "end", "help")


def public_view(state: State) -> dict[str, Any]:
    shown = game_view(state)
    return {name: shown[name] for name in PUBLIC} | {
        "ring": state.ring and {"player": state.ring.player},
        "has_hands": state.has_hands,
        "awaits_object": bool(shown["banner"] and shown["banner"]["kind"].startswith("next_object")),
        "end": _end(state) if state.phase is Phase.OVER and not shown["question"] else None,
    }


def _end(state: State) -> dict[str, Any]:
    result = result_of(state)
    return {"outcome": result.outcome, "winners": result.winners}


def own_view(state: State, player: str) -> dict[str, Any]:
    view = player_view(state, player)
    return vars(view) | {"actions": sorted(view.actions)}


def labels(language: Language) -> dict[str, Any]:
    """The phone's own words, and those that it shares with the table screen."""
    screen = wording.labels(language)
    return {name: screen[name] for name in SHARED_LABELS} | {
        "code": language.code,
        "titles": language.spoken.titles,
        "phone": language.phone_labels["phone"],
    }
