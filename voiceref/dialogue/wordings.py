"""Matching what was said against the wordings of the language file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import fuzz

from voiceref.game.setup import MOST_CARDS
from voiceref.languages import Language
from voiceref.words import which_player
from voiceref.words.speech import Word, as_written

MOST_WORDS = 24  # No wording is longer, with all its padding.
SPLIT_WORDS = 4  # that a recogniser may make of one word or name
_GROUP = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")


@dataclass(frozen=True)
class Match:
    meaning: str
    slots: Mapping[str, str]
    score: float  # about one for each word recognised


@cache
def _expanded(templates: tuple[str, ...], language: Language) -> tuple[tuple[str, ...], ...]:
    """Every sequence of words and slots that the templates allow."""
    texts = (text for template in templates for text in _choices(template))
    parts = (" ".join(p if p[0] == "{" else language.spelling(p) for p in text.split()) for text in texts)
    return tuple(tuple(text.split()) for text in dict.fromkeys(parts))


def _choices(template: str) -> Iterator[str]:
    group = _GROUP.search(template)
    if not group:
        yield template
        return
    for choice in group[1].split("|") if group[1] else [*group[2].split("|"), ""]:
        yield from _choices(template[: group.start()] + choice + template[group.end() :])


_Found = tuple[float, dict[str, str]]


class Matcher:
    """Holds some words against wordings."""

    def __init__(self, words: Sequence[Word], players: Sequence[str], language: Language) -> None:
        self._words, self._players, self._language = words, players, language
        self._spans: dict[tuple[str, int], list[tuple[int, float, str]]] = {}
        self._rests: dict[tuple[tuple[str, ...], int], _Found | None] = {}

    def best(self, wordings: Mapping[str, tuple[str, ...]]) -> Match | None:
        """The wording that accounts for all the words, and best; of equals, the first."""
        matches = (
            Match(meaning, found[1], found[0])
            for meaning, templates in wordings.items()
            for parts in _expanded(templates, self._language)
            if len(self._words) <= MOST_WORDS and (found := self._rest(parts, 0))
        )
        return max(matches, key=lambda match: match.score, default=None)

    def is_any(self, templates: tuple[str, ...]) -> bool:
        return self.best({"": templates}) is not None

    def _rest(self, parts: tuple[str, ...], start: int) -> _Found | None:
        """The best way for `parts` to cover the words from `start` to the end."""
        if (parts, start) not in self._rests:
            self._rests[parts, start] = max(self._ways(parts, start), key=lambda way: way[0], default=None)
        return self._rests[parts, start]

    def _ways(self, parts: tuple[str, ...], start: int) -> Iterator[_Found]:
        if start == len(self._words):
            if not parts:
                yield 0.0, {}
            return
        if self._words[start].spelt in self._language.heard.padding and (
            found := self._rest(parts, start + 1)
        ):
            yield found[0] + 0.6, found[1]
        for end, score, value in self._fits(parts[0], start) if parts else ():
            if found := self._rest(parts[1:], end):
                slot = {parts[0][1:-1]: value} if parts[0][0] == "{" else {}
                yield found[0] + score, slot | found[1]

    def _fits(self, part: str, start: int) -> list[tuple[int, float, str]]:
        """Each place where the part could end, with its score and what it stands for."""
        if (part, start) not in self._spans:
            last = len(self._words) if part in ("{text}", "{other}", "{variant}") else start + SPLIT_WORDS
            ends = range(start + 1, min(last, len(self._words)) + 1)
            values = ((end, *self._value(part, self._words[start:end])) for end in ends)
            self._spans[part, start] = [(e, sure * (e - start), v) for e, sure, v in values if sure and v]
        return self._spans[part, start]

    def _value(self, part: str, words: Sequence[Word]) -> tuple[float, str | None]:
        said = " ".join(word.spelt for word in words)
        match part:
            case "{player}":
                return 0.85, which_player(as_written(words), self._players, self._language)
            case "{count}" | "{against}":
                return 1.0, self._number(said)
            case "{variant}":
                variant = Matcher(words, (), self._language).best(self._language.heard.variants)
                return (variant.score / len(words), variant.meaning) if variant else (0.0, None)
            case "{name}":
                return 0.5, as_written(words) if self._language.heard.not_names.isdisjoint(
                    said.split()
                ) else None
            case "{text}" | "{other}":
                return 0.5, as_written(words)
        return likeness(said, part, self._language), part

    def _number(self, said: str) -> str | None:
        if re.fullmatch("[0-9]{1,4}", said) and int(said) <= MOST_CARDS:
            return said
        return next(
            (str(number) for number, words in self._language.heard.numbers.items() if said in words), None
        )


@lru_cache(maxsize=8192)
def likeness(said: str, wanted: str, language: Language) -> float:
    """How surely one or more words are a spelling of the wanted word: 0 to 1."""
    joined = said.replace(" ", "")
    if joined == wanted:
        return 1.0
    if said in language.heard.spellings.get(wanted, ()):
        return 0.9
    if len(wanted) < 5:  # Short words are all alike.
        return 0.0
    spelling = fuzz.ratio(joined, wanted)
    if spelling >= 45 and language.sound_key(joined) == language.sound_key(wanted):
        return 0.8
    # Only for a single word, or "not different" would pass for "different".
    return 0.7 if joined == said and spelling >= 82 else 0.0
