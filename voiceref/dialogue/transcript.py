"""What was said, as words that can be compared however a recogniser spelt them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from voiceref.dialogue.language import heard
from voiceref.words import fold, sound_key

LONGEST_UTTERANCE = 400  # characters
FAIR_CHANCE = 0.1
_WORD = re.compile(r"['’]s\b|(?:[^\W_]|[\u0300-\u036f]|['’](?!s\b)(?=\w))+|\+|(?<!\S)[-−](?=\d)", re.I)
_RUN_TOGETHER = re.compile(r"\d4\d")  # "three for two", as recognisers write it


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Utterance:
    readings: tuple[Reading, ...]  # best first
    voice: str | None = None  # the player, if the voice is surely theirs

    @property
    def text(self) -> str:
        return self.readings[0].text

    @property
    def rivals(self) -> list[str]:
        """The other readings that stand a chance."""
        return [reading.text for reading in self.readings[1:] if reading.confidence >= FAIR_CHANCE]


@dataclass(frozen=True)
class Word:
    folded: str
    source: str  # the whole text
    start: int
    end: int

    @property
    def opens_clause(self) -> bool:
        return not re.search(r"[\w'’\"“]\s*\Z", self.source[: self.start])

    @property
    def opens_sentence(self) -> bool:
        return bool(re.search(r"(\A|[.!?])\W*\Z", self.source[: self.start]))


def words_of(text: str) -> tuple[Word, ...]:
    words: list[Word] = []
    for found in _WORD.finditer(text):
        folded = heard().signs.get(found[0]) or fold(found[0])
        parts = (
            folded if _RUN_TOGETHER.fullmatch(folded) else heard().contractions.get(folded, folded).split()
        )
        words += (Word(part, text, *found.span()) for part in parts)
    return tuple(words)


def as_written(words: Sequence[Word]) -> str:
    return words[0].source[words[0].start : words[-1].end]


@lru_cache(maxsize=8192)
def likeness(said: str, wanted: str) -> float:
    """How surely one or more folded words are a spelling of the wanted word: 0 to 1."""
    joined = said.replace(" ", "")
    if joined == wanted:
        return 1.0
    if said in heard().spellings.get(wanted, ()):
        return 0.9
    if len(wanted) < 5:  # Short words are all alike.
        return 0.0
    spelling = fuzz.ratio(joined, wanted)
    if spelling >= 45 and sound_key(joined) == sound_key(wanted):
        return 0.8
    # Only for a single word, or "not different" would pass for "different".
    return 0.7 if joined == said and spelling >= 82 else 0.0
