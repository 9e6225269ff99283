"""The decks that come with the app."""

from functools import cache

from voiceref.cards.pictures import split_picture
from voiceref.game.card import Card
from voiceref.languages import Language


@cache
def deck(name: str, language: Language) -> tuple[Card, ...]:
    """The deck of this name: one card a line, perhaps with a picture in front."""
    lines = (language.decks / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(map(split_picture, lines))
