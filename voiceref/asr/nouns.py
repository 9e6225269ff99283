"""The things that an answer is likely to name, found by their sound. What has been named plays no part."""

import gzip
import re
from collections.abc import Mapping, Sequence, Set
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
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
MOST_SOUNDED = 6_000  # of the commonest things, besides everyday ones: more would take long to work out


class Nouns:
    def __init__(
        self, weights: Mapping[str, float], language: Language, everyday: Set[str] = frozenset()
    ) -> None:
        """Each weight is at most 1."""
        self.weights, self._language = weights, language
        names = sorted(weights, key=lambda name: (-weights[name], name))
        self._names = [name for i, name in enumerate(names) if i < MOST_SOUNDED or name in everyday]
        self._sounds = [sound_of(name, language) for name in self._names]
        self._priors = np.sqrt([weights[name] for name in self._names])

    def like(self, heard: Mapping[str, float], most: int) -> list[str]:
        """Those that sound most like these words, each of which has a chance."""
        if not heard:
            return []
        scores = nearness(self._sounds, heard, self._language) * self._priors
        return [self._names[i] for i in np.argsort(-scores, kind="stable")[:most]]


def nearness(sounds: Sequence[str], heard: Mapping[str, float], language: Language) -> NDArray[np.float64]:
    """For each sound, the chances of the words heard, lessened by every slip between them and it."""
    if not (sounds and heard):
        return np.zeros(len(sounds))
    theirs = [sound_of(words, language) for words in heard]
    slips = process.cdist(theirs, sounds, scorer=Levenshtein.distance, dtype=np.int32)
    return np.asarray(np.einsum("h,hs->s", np.array([*heard.values()], float), np.exp(-slips)))


@lru_cache(maxsize=4 * MOST_SOUNDED)
def sound_of(words: str, language: Language) -> str:
    """Its sounds and then its letters, since a key for the sounds may leave out the vowels."""
    return f"{language.sound_key(words)} {joined(fold(words))}"


@lru_cache(maxsize=1)
def fitting_nouns(names: frozenset[str], language: Language) -> Nouns:
    return Nouns(dict.fromkeys(names, 1.0), language)


@cache
def nouns_of(language: Language) -> Nouns:
    """Every thing in the lexicon, weighted by how common it is; those in no everyday list count less."""
    lexicon = gzip.decompress((language.folder / "lists/lexicon.tsv.gz").read_bytes()).decode()
    zipfs = {
        name: min(float(zipf), COMMON_ZIPF) - 1 - SIDE_MEANING_DISCOUNT * (roles[0] != Role.THING)
        for name, zipf, roles in THING_ROW.findall(lexicon)
    }
    everyday = set(language.written(*THING_LISTS))
    for name in everyday:
        entry = language.look_up(name)
        zipfs[name] = min(max(entry.zipf, EVERYDAY_ZIPF), COMMON_ZIPF) if entry else EVERYDAY_ZIPF - 1
    decent = zipfs.keys() - language.ear.obscene
    return Nouns({name: 5 ** (zipfs[name] - COMMON_ZIPF) for name in decent}, language, everyday)
