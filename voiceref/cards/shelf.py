"""The host's own decks, each kept by name until it is removed."""

import hashlib
import logging
import os
from dataclasses import dataclass, replace
from pathlib import PurePath

from voiceref.cards.reading import Deck, read_deck
from voiceref.game.card import Card
from voiceref.game.setup import tidy
from voiceref.languages import Language
from voiceref.problem import Message, Problem
from voiceref.storage.home import Stored, home

FOLDER, FILE_NAME = "decks", r"[0-9a-f]{16}\.deck\.json"
VERSION = 1
LONGEST_NAME = 80

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shelved:
    name: str
    cards: tuple[Card, ...]
    objects: tuple[str, ...] = ()
    struck: frozenset[int] = frozenset()  # the places of the cards that the host has left out of play

    @property
    def deck(self) -> Deck:
        """As it is played."""
        cards = tuple(card for place, card in enumerate(self.cards) if place not in self.struck)
        return Deck(cards, objects=self.objects)

    def with_card(self, place: int, *, struck: bool) -> "Shelved":
        """With a card left out of play, or brought back. Raises Problem if too few would be left."""
        changed = replace(self, struck=self.struck - {place} | ({place} if struck else set()))
        if len(changed.deck.cards) < 2:
            raise Problem("deck_struck_out")
        return changed if place < len(self.cards) else self


def named_for(file: str, deck: Deck) -> Shelved:
    """The deck under its file's name, without the ending. Raises Problem if it is too small to play."""
    if len(deck.cards) < 2:
        raise Problem("one_card_deck")
    return Shelved(tidy(PurePath(file).stem)[:LONGEST_NAME] or "deck", deck.cards, deck.objects)


def shelf() -> list[Shelved]:
    """By name. A deck that can't be read is reported, and left alone."""
    decks = []
    for path in (home() / FOLDER).glob("*.deck.json"):
        try:
            decks.append(Stored(f"{FOLDER}/{path.name}", VERSION, Shelved).load())
        except Problem as problem:
            log.warning("%s", problem)
    return sorted(filter(None, decks), key=lambda deck: deck.name.casefold())


def find(name: str) -> Shelved:
    """In any case. Raises Problem."""
    if deck := _file(name).load():
        return deck
    raise Problem("not_on_shelf", name=tidy(name))


def put(deck: Shelved) -> Message | None:
    """Returns a note if it takes the place of other cards. Raises Problem."""
    was = _file(deck.name).load()
    _file(deck.name).save(deck)
    return Message("deck_replaced", name=was.name) if was and was.cards != deck.cards else None


def remove(name: str) -> Shelved:
    """Raises Problem."""
    deck = find(name)
    try:
        _file(name).delete()
    except OSError as error:
        raise Problem("erase_failed", path=_file(name).path, cause=error.strerror) from error
    return deck


def file_or_shelved(name: str, language: Language) -> Deck:
    """The deck in the file of this name, or if there is none, on the shelf. Raises Problem."""
    shelved = None if os.path.isfile(name) else _file(name).load()  # noqa: PTH113 - it never raises
    if not (shelved or os.path.lexists(name)):
        raise Problem("no_deck_by_that_name", name=tidy(name))
    return shelved.deck if shelved else read_deck(name, language)


def _file(name: str) -> Stored[Shelved]:
    """A deck's name is never a file's, which could not hold every character."""
    digest = hashlib.sha256(tidy(name).casefold().encode(errors="replace")).hexdigest()[:16]
    return Stored(f"{FOLDER}/{digest}.deck.json", VERSION, Shelved)
