"""Set-up as the page draws it."""

from typing import Any

from voiceref.cards.shelf import Shelved
from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.evening.own_deck import deck_use, read_as
from voiceref.evening.snapshot import Lobby
from voiceref.evening.sound_check import rules_of
from voiceref.game import rules
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS, Setup
from voiceref.game.variants import VARIANTS
from voiceref.languages import Language, find_language, language_codes
from voiceref.problem import Message
from voiceref.screen.game_view import offers
from voiceref.screen.messages import LONGEST_TEXT, MAX_UPLOAD_BYTES
from voiceref.screen.results import summary
from voiceref.screen.wording import labels

CARDS_SHOWN = 4  # of a host's deck


def catalogue(language: Language) -> dict[str, Any]:
    """What changes only with the language: labels, games, the commands that have keys, and the limits."""
    spoken = language.spoken
    games = {
        name: {
            "title": spoken.titles[name],
            "summary": spoken.summaries[name],
            "family": variant.family,
            "offers": offers(variant),
        }
        for name, variant in VARIANTS.items()
    }
    commands = {
        name: {
            "keys": command.keys,
            "group": command.group,
            "needs": command.needs,
            "always": not command.makes,
        }
        for name, command in COMMANDS.items()
        if command.keys
    }
    limits = {"players": MOST_PLAYERS, "rounds": MOST_ROUNDS, "cards": MOST_CARDS}
    limits |= {"text": LONGEST_TEXT, "upload": MAX_UPLOAD_BYTES}
    return {
        "labels": labels(language),
        "languages": language_codes(),
        "games": games,
        "commands": commands,
        "seat_keys": SEAT_KEYS,
        "limits": limits,
    }


def lobby_view(lobby: Lobby) -> dict[str, Any]:
    settings, setup = lobby.settings, lobby.settings.playable.setup()
    opening = rules.start(setup)[0]
    other_times = (name for name in opening.times_in_use if name != opening.answer_time)
    unfinished = [{"name": name, **summary(past)} for name, past in lobby.unfinished]
    return {
        **vars(lobby),
        "settings": settings.choices() | {"voice": settings.voice},
        "model": {**vars(lobby.model), "choices": lobby.models},
        "seated": setup.players,
        "warnings": reports.name_warnings(Phrasing(find_language(settings.language)), settings.players),
        "speaker": "app" if opening.app_speaks else "table",
        "extra_time": setup.extra_time,
        "times": {name: getattr(setup.times, name) for name in other_times},
        "rounds": setup.last_round,
        "usual": {
            "speaker": "app" if settings.variant.app_speaks else "table",
            "rounds": settings.variant.rounds,
        },
        "rules": rules_of(settings),
        "deck": lobby.deck and _deck_view(lobby.deck, lobby.deck_notes, setup),
        "unfinished": unfinished[0] if unfinished else None,
        "unfinished_games": unfinished,
    }


def _deck_view(own: Shelved, notes: tuple[Message, ...], setup: Setup) -> dict[str, Any]:
    cards, other_kinds = own.deck.played_as(read_as(setup))
    return {
        "name": own.name,
        "cards": [card.text for card in cards[:CARDS_SHOWN]],
        "count": len(cards),
        "objects": len(own.objects),
        "struck": sorted(own.struck),
        "notes": notes,
        "use": deck_use(setup),
        "other_kinds": other_kinds,
    }
