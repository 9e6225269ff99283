"""English: its apostrophes, sounds, plurals, word order and articles."""

import re
from functools import lru_cache
from pathlib import Path

import jellyfish

from voiceref.languages.folding import fold, joined
from voiceref.languages.language import Language

SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def _in_words(digits: str) -> str:
    """A number as it is said in a name: 360 is "three sixty"."""
    if len(digits) > 1 and digits[0] == "0":
        return f"oh {_in_words(digits[1:])}"
    for zeros, word in (("000", "thousand"), ("00", "hundred")):
        if digits.endswith(zeros):
            return f"{_in_words(digits.removesuffix(zeros))} {word}"
    if len(digits) > 2:
        return f"{_in_words(digits[:-2])} {_in_words(digits[-2:])}"
    if int(digits) < len(SMALL_NUMBERS):
        return SMALL_NUMBERS[int(digits)]
    return f"{TENS[int(digits[0]) - 2]} {SMALL_NUMBERS[int(digits[1])]}".removesuffix(" zero")


class English(Language):
    def spelling(self, text: str) -> str:
        """Accents and apostrophes tell no two English words apart."""
        return fold(text)

    def respelt(self, text: str) -> str:
        return re.sub("[0-9]{1,6}", lambda found: _in_words(found[0]), super().respelt(text))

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
        forms = [old.sub(new, word) for old, new in self.replacements("spelling.plurals") if old.search(word)]
        # WordNet's irregular plurals include "cola", of "colon", and "opera", of "opus".
        if entry and entry.singular and not entry.senses:
            forms.append(entry.singular)
        if nouns := {form: standing for form in forms if (standing := self._standing(form))}:
            return max(nouns, key=nouns.__getitem__)
        return word if entry else self.rewritten(word, "spelling.unknown_plurals")

    def _standing(self, word: str) -> tuple[bool, float] | None:
        """How good a singular this would be, if it is a noun at all."""
        entry = self.look_up(word)
        if self.is_listed(word):
            return True, entry.zipf if entry else 0.0
        return (bool(entry.senses), entry.zipf) if entry and entry.is_noun else None

    def stemmed(self, word: str) -> str:
        """The singular, even of a word that the lexicon has only in the plural: "castanets"."""
        guess, known = self.rewritten(word, "spelling.unknown_plurals"), self.singular(word)
        is_taken = self.is_listed(guess) or ((entry := self.look_up(guess)) and entry.roles)
        return known if is_taken or known != word or word in self.listed("singulars") else guess

    def is_plural(self, noun: str) -> bool:
        if noun in self.listed("singulars"):
            return False
        return self.singular(noun) != noun or bool(self.pattern("spelling.looks_plural").search(noun))

    def head(self, name: str) -> str:
        """The last word, as "knife" in "bread knife", or the one before a link: "can" in "can of beans"."""
        words, links = name.split() or [""], self.wording("grammar.links")
        if len(words) > 1 and words[-1].isdigit():
            words.pop()  # "iPhone 12"
        return next((words[i - 1] for i in range(1, len(words) - 1) if links.opening(words[i:])), words[-1])

    def with_article(self, name: str) -> str:
        """As in "a kettle", "an hourglass", "milk", "scissors" and "the moon"."""
        spelt = fold(name)
        noun = self.head(spelt)
        if not noun or {noun, joined(spelt)} & self.listed("mass") or self.is_plural(noun):
            return name
        if spelt in self.wording("grammar.unique"):
            return f"the {name}"
        sound = self.pronounced(spelt.split()[0])
        vowel = re.match("[AEIOU]", sound) if sound else self.pattern("spelling.takes_an").match(spelt)
        return f"an {name}" if vowel else f"a {name}"


LANGUAGE = English(Path(__file__).parent)
