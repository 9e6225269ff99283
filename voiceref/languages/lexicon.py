"""What is known of each word of a language. scripts/make_lexicon.py writes the file."""

import gzip
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from voiceref.languages.folding import joined


class Role(StrEnum):
    THING = "t"
    NOUN = "n"  # A place, a group, a shape: neither plainly a thing nor plainly not.
    IDEA = "i"
    PERSON = "p"  # Somebody's name.
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"


NOUNS = frozenset((Role.THING, Role.NOUN, Role.IDEA, Role.PERSON))


@dataclass(frozen=True)
class Entry:
    name: str
    zipf: float  # 3 is once in a million words, 4 ten times as often
    roles: str  # commonest first
    singular: str  # of an irregular plural
    sound: str  # phonemes, each with a capital
    senses: tuple[str, ...]  # the things that it may mean, likeliest first, as WordNet's synsets
    unambiguous: bool  # WordNet gives the noun no second sense, however rare
    kinds: tuple[str, ...]  # the more general things that its first sense is a kind of
    side_kinds: tuple[str, ...]  # and those that only its other senses are
    written: str = ""  # with its capitals and punctuation, if it has any

    @property
    def is_noun(self) -> bool:
        return not NOUNS.isdisjoint(self.roles)


class Lexicon:
    """A sorted, gzipped table of entries. It is left unparsed: an evening looks up only a few hundred."""

    def __init__(self, path: Path) -> None:
        self._rows = gzip.decompress(path.read_bytes()) + b"\n"

    def look_up(self, name: str) -> Entry | None:
        """The entry of a name, however it is spaced."""
        start = f"{joined(name)}\t".encode(errors="replace")
        row = self._row_at(bisect_left(range(len(self._rows) - 1), start, key=self._row_at))
        if not row.startswith(start):
            return None
        _, spelt, zipf, roles, singular, sound, senses, sole, *rest = row.decode().split("\t")
        meant, kinds, side_kinds = (tuple(column.split()) for column in (senses, *rest[:2]))
        return Entry(
            spelt, float(zipf), roles, singular, sound, meant, bool(sole), kinds, side_kinds, *rest[2:]
        )

    def _row_at(self, offset: int) -> bytes:
        return self._rows[self._rows.rfind(b"\n", 0, offset) + 1 : self._rows.index(b"\n", offset)]
