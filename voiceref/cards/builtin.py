"""The decks that come with the app."""

import re
from functools import cache

from voiceref.cards.fit import FitTable, parse_fit_table
from voiceref.cards.pictures import split_picture
from voiceref.game.card import Card
from voiceref.languages import ENGLISH, Language
from voiceref.languages.phrases import Phrases
from voiceref.languages.wording import Shape


class AloudWording(Shape, frozen=True):
    around: Phrases
    optional: frozenset[str]
    negation: re.Pattern[str]
    same: dict[str, tuple[str, ...]]


@cache
def deck(name: str, language: Language) -> tuple[Card, ...]:
    """The deck of this name: one card a line, perhaps with a picture in front."""
    return tuple(map(split_picture, _read(f"{name}.txt", language).splitlines()))


@cache
def fit_table(language: Language) -> FitTable:
    """One table for both decks of qualifiers: the language's own, or the English one under its names."""
    if (language.decks / "names.ini").exists():
        shared = _read("objects.ini", ENGLISH), _read("fit.ini", ENGLISH)
        return parse_fit_table(*shared, _read("names.ini", language))
    return parse_fit_table(_read("objects.ini", language), _read("fit.ini", language))


@cache
def card_wordings(language: Language) -> AloudWording:
    """How a card may be worded when it is read aloud."""
    return language.load(AloudWording, language.decks / "aloud.toml")


def _read(name: str, language: Language) -> str:
    return (language.decks / name).read_text(encoding="utf-8")
