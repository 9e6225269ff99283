"""What the host arranges between games: the settings, their own deck, and the games that can be resumed."""

import logging
from dataclasses import replace
from pathlib import Path

from voiceref.cards import shelf
from voiceref.cards.reading import Deck
from voiceref.evening.settings import Settings, save_settings
from voiceref.problem import Message, Problem
from voiceref.storage.game_files import delete_game, journals
from voiceref.storage.journal import last_unfinished, summaries
from voiceref.storage.summaries import Summary

log = logging.getLogger(__name__)


class SetUp:
    def __init__(self, tonight: Settings, remembered: Settings) -> None:
        self.settings, self._remembered = tonight, remembered
        self.deck: shelf.Shelved | None = None
        self.deck_notes: tuple[Message, ...] = ()  # from reading its file
        self.shelf: tuple[str, ...] = ()
        self.unfinished: dict[Path, Summary] = {}
        self._is_unsaved = False

    def remember(self, was: Settings) -> None:
        """Store what has changed since, and only that: one evening's flags must not outlive it."""
        new = {name: value for name, value in self.settings.choices().items() if value != vars(was)[name]}
        if "voices" in new:
            new["voices"] = {**self._remembered.voices, self.settings.language: self.settings.voice}
        self._remembered = replace(self._remembered, **new)
        try:
            save_settings(self._remembered)
        except Problem as problem:
            if not self._is_unsaved:
                log.warning("%s", problem)
            self._is_unsaved = True

    def add_deck(self, file: str, deck: Deck) -> None:
        """Use a deck that was dropped, and keep it on the shelf. Raises Problem."""
        self.deck, self.deck_notes = shelf.named_for(file, deck), deck.messages
        self._keep(self.deck)

    def pick_deck(self, name: str) -> None:
        """One from the shelf, or with no name the built-in one. Raises Problem."""
        self.deck, self.deck_notes = shelf.find(name) if name else None, ()

    def strike_card(self, place: int, *, struck: bool) -> None:
        if self.deck:
            self.deck = self.deck.with_card(place, struck=struck)
            self._keep(self.deck)

    def remove_deck(self, name: str) -> None:
        if self.deck and self.deck.name == name:
            self.pick_deck("")
        shelf.remove(name)
        self.list_shelf()

    def list_shelf(self) -> None:
        self.shelf = tuple(deck.name for deck in shelf.shelf())

    def _keep(self, deck: shelf.Shelved) -> None:
        try:
            self.deck_notes += tuple(filter(None, [shelf.put(deck)]))
        except Problem as problem:  # It still serves tonight.
            log.warning("%s", problem)
        self.list_shelf()

    def find_unfinished(self) -> None:
        listed = summaries(journals())
        self.unfinished = {
            path: past for path, past in listed if isinstance(past, Summary) and not past.is_finished
        }
        try:
            last_unfinished()  # It tells of a game that is damaged or too new.
        except Problem as problem:
            log.warning("%s", problem)

    def unfinished_path(self, name: str | None) -> Path:
        """Of the unfinished game that has this file name, or of the last played. Raises Problem."""
        for path in self.unfinished:
            if name in (None, path.name):
                return path
        raise Problem("game_not_listed")

    def discard(self, name: str) -> None:
        delete_game(path := self.unfinished_path(name))
        self.unfinished = {other: past for other, past in self.unfinished.items() if other != path}
