"""The decks that come with the app."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from voiceref.cards.pictures import split_picture
from voiceref.game.card import Card
from voiceref.languages import Language


class Sentences(NamedTuple):
    affirmed: str  # "it has wheels"
    denied: str  # "it has no wheels"


@cache
def deck(name: str, language: Language) -> tuple[Card, ...]:
    """The deck of this name: one card a line, perhaps with a picture in front."""
    lines = (language.decks / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(map(split_picture, lines))


@cache
def sentences(language: Language) -> Mapping[str, Sentences]:
    """Each qualifier as something that is said of an object. A language may have none."""
    path = language.decks / "sentences.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else ()
    rows = (line.split(" | ") for line in lines)
    return {card: Sentences(affirmed, denied) for card, affirmed, denied in rows}
