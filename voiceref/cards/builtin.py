"""The decks that come with the app."""

from functools import cache, partial
from typing import Any

from voiceref.cards.fit import FitTable, parse_fit_table
from voiceref.cards.pictures import split_picture
from voiceref.game.card import Card
from voiceref.languages import ENGLISH, Language


@cache
def deck(name: str, language: Language) -> tuple[Card, ...]:
    """The deck of this name: one card a line, perhaps with a picture in front."""
    return tuple(map(split_picture, _read(f"{name}.txt", language).splitlines()))


qualifiers, children_qualifiers, challenges, characters = (
    partial(deck, name, language=ENGLISH) for name in ("qualifiers", "children", "challenges", "characters")
)


@cache
def fit_table(language: Language = ENGLISH) -> FitTable:
    """One table for both decks of qualifiers: the language's own, or the English one under its names."""
    if (language.folder / "decks" / "names.ini").exists():
        shared = _read("objects.ini", ENGLISH), _read("fit.ini", ENGLISH)
        return parse_fit_table(*shared, _read("names.ini", language))
    return parse_fit_table(_read("objects.ini", language), _read("fit.ini", language))


def card_wordings(language: Language = ENGLISH) -> dict[str, Any]:
    """How a card may be worded when it is read aloud."""
    return language.toml("decks/aloud")


def _read(name: str, language: Language) -> str:
    return (language.folder / "decks" / name).read_text(encoding="utf-8")
