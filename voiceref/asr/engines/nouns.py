"""The things that a language's answers are likely to name. What has been named plays no part."""

import gzip
import re
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voiceref.languages import Language
from voiceref.languages.folding import fold, joined
from voiceref.languages.language import THING_LISTS
from voiceref.languages.lexicon import Role
from voiceref.parsing.things import EVERYDAY_ZIPF, SIDE_MEANING_DISCOUNT

# The name, frequency and roles in a row of the lexicon that is a thing's dictionary form.
THING_ROW = re.compile(rf"\n[^\t]*\t([^\t]{{2,}})\t([\d.]+)\t(\w*{Role.THING}\w*)\t\t")
COMMON_ZIPF = 4.0  # Past this, a word is no likelier as an answer.
UNLISTED_DISCOUNT = 1.0
PER_ZIPF = 0.7  # powers of ten
MOST_SLIPS = 3  # letters
NEAREST = 6


class Nouns:
    def __init__(self, language: Language) -> None:
        rows = THING_ROW.findall(
            gzip.decompress((language.folder / "lists/lexicon.tsv.gz").read_bytes()).decode()
        )
        zipfs = {
            name: min(float(zipf), COMMON_ZIPF)
            - UNLISTED_DISCOUNT
            - SIDE_MEANING_DISCOUNT * (roles[0] != Role.THING)
            for name, zipf, roles in rows
        }
        for name in language.written(*THING_LISTS):
            entry = language.look_up(name)
            zipfs[name] = (
                min(max(entry.zipf, EVERYDAY_ZIPF), COMMON_ZIPF)
                if entry
                else EVERYDAY_ZIPF - UNLISTED_DISCOUNT
            )
        for name in language.ear.obscene:
            zipfs.pop(name, None)
        self.weights: dict[str, float] = {
            name: 10 ** (PER_ZIPF * (zipf - COMMON_ZIPF)) for name, zipf in zipfs.items()
        }
        self._names = sorted(self.weights, key=lambda name: (-self.weights[name], name))
        self._letters = [letters(name) for name in self._names]

    def near(self, name: str) -> list[str]:
        """The few that are spelt most like this one, the commoner first among equals."""
        found = process.extract(
            letters(name), self._letters, scorer=Levenshtein.distance, score_cutoff=MOST_SLIPS, limit=NEAREST
        )
        return [self._names[i] for _, _, i in found]


@cache
def nouns_of(language: Language) -> Nouns:
    return Nouns(language)


def letters(text: str) -> str:
    return joined(fold(text))
