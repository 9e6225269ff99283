"""English: its apostrophes, sounds, plurals, word order and articles."""

import re
from functools import lru_cache
from pathlib import Path

import jellyfish

from voiceref.languages.folding import fold, joined
from voiceref.languages.language import Language, from_file
from voiceref.languages.phrases import Rewrites
from voiceref.languages.wording import Shape


class Forms(Shape, frozen=True):
    plurals: Rewrites
    unknown_plurals: Rewrites
    takes_an: re.Pattern[str]
    looks_plural: re.Pattern[str]


class English(Language):
    forms = from_file(Forms, "words.toml", "forms")

    def spelling(self, text: str) -> str:
        """Accents and apostrophes tell no two English words apart."""
        return fold(text)

    def in_words(self, digits: str) -> str:
        """As in "three sixty" for 360."""
        if len(digits) > 1 and digits[0] == "0":
            return f"oh {self.in_words(digits[1:])}"
        if len(digits) > 2 and not digits.endswith("00"):
            return f"{self.in_words(digits[:-2])} {self.in_words(digits[-2:])}"
        if len(digits) == 4 and not digits.endswith("000"):
            return f"{self.in_words(digits[:2])} hundred"
        return super().in_words(digits)

    def word_parts(self, word: str) -> list[str]:
        spelt = fold(re.sub(r"(?i)['’]s$", " s", word))
        if re.fullmatch(r"\d4\d", spelt):  # "three for two", as recognisers write it
            return list(spelt)
        return self.heard.contractions.get(spelt, spelt).split()

    def sound_key(self, text: str) -> str:
        letters = joined(fold(text))
        return jellyfish.metaphone(letters) or letters

    @lru_cache(maxsize=8192)
    def dictionary_form(self, word: str) -> str:
        if word in self.listed("singulars"):
            return word
        entry = self.look_up(word)
        forms = [old.sub(new, word) for old, new in self.forms.plurals.rules if old.search(word)]
        # WordNet's irregular plurals include "cola", of "colon", and "opera", of "opus".
        if entry and entry.singular and not entry.senses:
            forms.append(entry.singular)
        if nouns := {form: standing for form in forms if (standing := self._standing(form))}:
            return max(nouns, key=nouns.__getitem__)
        return word if entry else self.forms.unknown_plurals(word)

    def _standing(self, word: str) -> tuple[bool, float] | None:
        """How good a singular this would be, if it is a noun at all."""
        entry = self.look_up(word)
        if self.is_listed(word):
            return True, entry.zipf if entry else 0.0
        return (bool(entry.senses), entry.zipf) if entry and entry.is_noun else None

    def stemmed(self, word: str) -> str:
        """The singular, even of a word that the lexicon has only in the plural: "castanets"."""
        guess, known = self.forms.unknown_plurals(word), self.singular(word)
        is_taken = self.is_listed(guess) or ((entry := self.look_up(guess)) and entry.roles)
        return known if is_taken or known != word or word in self.listed("singulars") else guess

    def is_plural(self, noun: str) -> bool:
        if noun in self.listed("singulars"):
            return False
        return self.singular(noun) != noun or bool(self.forms.looks_plural.search(noun))

    def head(self, name: str) -> str:
        """The last word, as "knife" in "bread knife", or the one before a link: "can" in "can of beans"."""
        words, links = name.split() or [""], self.grammar.links
        if len(words) > 1 and words[-1].isdigit():
            words.pop()  # "iPhone 12"
        return next((words[i - 1] for i in range(1, len(words) - 1) if links.opening(words[i:])), words[-1])

    def with_article(self, name: str) -> str:
        """As in "a kettle", "an hourglass", "milk", "scissors" and "the moon"."""
        spelt = fold(name)
        noun = self.head(spelt)
        if not noun or {noun, joined(spelt)} & self.listed("mass") or self.is_plural(noun):
            return name
        if spelt in self.grammar.unique:
            return f"the {name}"
        sound = self.pronounced(spelt.split()[0])
        vowel = re.match("[AEIOU]", sound) if sound else self.forms.takes_an.match(spelt)
        return f"an {name}" if vowel else f"a {name}"


LANGUAGE = English(Path(__file__).parent)
