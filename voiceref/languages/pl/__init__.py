"""Polish: its cases, sounds and word order."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from voiceref.languages.folding import fold, joined
from voiceref.languages.inflected import Inflected
from voiceref.languages.language import from_file
from voiceref.languages.lexicon import Role
from voiceref.languages.phrases import Rewrites
from voiceref.languages.wording import Shape

ADJECTIVE_ENDING = re.compile("(ego|emu|ej|[aąe]|y(m|mi|ch)?|(?<=i)(m|mi|ch))$")
ADJECTIVE_ENDINGS = ("y", "a", "e", "ą", "ej", "ego", "emu", "ym", "ymi", "ych")
VOWELS = tuple("aąeęiouy")
NOMINATIVE = {"m": "y", "f": "a", "n": "e", "p": "e"}


def _with_ending(adjective: str, ending: str) -> str:
    """The adjective with another ending, which is given as it follows a hard consonant."""
    stem = ADJECTIVE_ENDING.sub("", adjective)
    if stem.endswith(("k", "g", "ki", "gi")):
        stem = stem.removesuffix("i") + ("" if ending in ("a", "ą") else "i")
    return stem + (ending.removeprefix("y") if stem.endswith("i") else ending)


class Forms(Shape, frozen=True):
    cases: Rewrites
    diminutives: Rewrites
    sounds: Rewrites
    adjective: re.Pattern[str]


class Polish(Inflected):
    forms = from_file(Forms, "words.toml", "forms")

    def pronounced(self, name: str) -> str:
        """The spelling tells the sound, so the lexicon holds none."""
        sound = self.forms.sounds(joined(name))
        return "".join(fold(letter).upper() + "h" * (not letter.isascii()) for letter in sound)

    def sound_key(self, text: str) -> str:
        return fold(self.forms.sounds(joined(self.unrestored(text))))

    def adjective_forms(self, masculine: str) -> Iterator[str]:
        if masculine.endswith(("y", "i")):
            yield from (_with_ending(masculine, ending) for ending in ADJECTIVE_ENDINGS)

    @lru_cache(maxsize=256)
    def name_forms(self, name: str) -> frozenset[str]:
        """By its ending, so that a nickname or a foreign name is declined too."""
        if " " in name:
            first, rest = name.split(maxsplit=1)
            return frozenset(f"{a} {b}" for a in self.name_forms(first) for b in self.name_forms(rest))
        cases = self.names.cases.rules
        return frozenset((name, *(form for old, new in cases for form in _declined(name, old, new))))

    def dictionary_form(self, word: str) -> str:
        """A rare noun's cases are not in the lexicon, and go by their endings."""
        if self.look_up(word):
            return super().dictionary_form(word)
        guesses = (self.look_up(old.sub(new, word)) for old, new in self.forms.cases.rules)
        return next((entry.name for entry in guesses if entry and entry.is_noun and not entry.singular), word)

    def stemmed(self, word: str) -> str:
        """A diminutive that is in no dictionary was made on the spot, and so is a true one."""
        if self.look_up(word):
            return super().stemmed(word)
        guesses = (old.sub(new, word) for old, new in self.forms.diminutives.rules)
        return next((guess for guess in guesses if self.is_listed_so(guess)), self.dictionary_form(word))

    def is_homograph(self, word: str) -> bool:
        return word in self.written("homographs")

    def is_plural(self, noun: str) -> bool:
        """Or in some other case that may follow a number."""
        return (
            self.dictionary_form(noun) != noun or self.gender(noun) == "p" or noun in self.listed("plurals")
        )

    def head(self, name: str) -> str:
        """The first word that is no adjective or number."""
        words = name.split() or [""]
        small = self.dodges.numbers | self.grammar.conjunctions
        for word, following in pairwise(words):
            if not (word.isdigit() or word in small or self._describes(word, following)):
                return word
        return words[-1]

    def _describes(self, word: str, following: str) -> bool:
        """In "tarty ser" the first word is no tart: it agrees with the second, which is in no other case."""
        if self._is_adjective(word) or word in self.grammar.reflexives:
            return True
        if Role.ADJECTIVE not in self.roles(word) or self.is_listed_so(word):
            return False
        return self.is_listed_so(following) and self._agreeing(word, following) == word

    def _is_adjective(self, word: str) -> bool:
        if self.is_listed_so(word) or word in self.dodges.numbers:
            return False
        if word in (self.dodges.descriptions | self.dodges.materials):
            return True
        roles = self.roles(word)
        return roles.startswith(Role.ADJECTIVE) if roles else bool(self.forms.adjective.search(word))

    def is_content(self, words: Sequence[str]) -> bool:
        """It is the genitive of a stuff or a plural: "kubek mleka", but not "łyżka koparki"."""
        noun = self.head(" ".join(words))
        lemma = self.dictionary_form(noun)
        is_genitive = self.is_stuff(lemma) or not noun.endswith(VOWELS)
        return lemma != noun and is_genitive and not self._is_adjective(noun)

    def base_form(self, name: str) -> str:
        words, noun = name.split(), self.head(name)
        if not words or self.is_listed_so(name) or (self.roles(noun) and self._is_adjective(noun)):
            return name
        if words[0].isdigit() or words[0] in self.dodges.numbers:
            return name
        if self.is_homograph(noun) and not noun.endswith(VOWELS):
            return name  # With no number before it, it is no genitive plural.
        start = words.index(noun)
        end = next((i for i in range(start + 1, len(words)) if not self._is_adjective(words[i])), len(words))
        before, after, lemma = words[:start], words[start + 1 : end], self.dictionary_form(noun)
        if lemma != noun:
            before, after = ([self._agreeing(word, lemma) for word in part] for part in (before, after))
        return " ".join((*before, lemma, *after, *words[end:]))

    def _agreeing(self, word: str, noun: str) -> str:
        is_declined = ADJECTIVE_ENDING.search(word) or word.endswith("i")
        if not is_declined or self.roles(word) == Role.ADVERB:
            return word
        gender = "p" if noun in self.listed("plurals") else self.gender(noun)
        return _with_ending(word, NOMINATIVE[gender])

    def in_usual_order(self, name: str) -> str:
        """An adjective may stand on either side: "kuchenny nóż" is "nóż kuchenny"."""
        words = name.split()
        if len(words) != 2 or sum(map(self._is_adjective, words)) != 1:
            return name
        orders = (name, f"{words[1]} {words[0]}")
        return max(
            orders, key=lambda it: (self.is_listed(it), bool(self.look_up(it)), it.startswith(self.head(it)))
        )


def _declined(name: str, ending: re.Pattern[str], endings: str) -> list[str]:
    return [ending.sub(new, name, count=1) for new in endings.split()]


LANGUAGE = Polish(Path(__file__).parent)
