"""French: its elision, sounds, word order, genders and articles."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from voiceref.languages.folding import fold, joined
from voiceref.languages.inflected import Inflected
from voiceref.languages.language import from_file
from voiceref.languages.lexicon import Role
from voiceref.languages.phrases import Rewrites
from voiceref.languages.wording import Shape

APOSTROPHE = re.compile("['’‘ʼ`´]")
ELISION = re.compile(APOSTROPHE.pattern + "(?![B-DFGJ-NP-TV-XZ][a-zà-ÿ])")  # "N'Golo" is one word.
UNACCENTED_LINK = re.compile(r"(\w+) a (?=(\w+))")


class Forms(Shape, frozen=True):
    feminine: Rewrites
    plural: Rewrites
    elides: re.Pattern[str]


class French(Inflected):
    forms = from_file(Forms, "words.toml", "forms")

    def separated(self, text: str) -> str:
        """An elided word stands by itself, and the "a" of "sac a dos" is "à"."""
        return UNACCENTED_LINK.sub(self._linked, ELISION.sub(" ", text))

    def _linked(self, found: re.Match[str]) -> str:
        noun, purpose = (self.spelling(word) for word in found.groups())
        name = f"{self.dictionary_form(noun)} à {purpose}"
        return f"{found[1]} à " if self.is_listed(name) or self.look_up(name) else found[0]

    def unrestored(self, text: str) -> str:
        text = APOSTROPHE.sub("", ELISION.sub(" ", text))
        return super().unrestored(text).replace("œ", "oe").replace("æ", "ae")

    def spelling(self, text: str) -> str:
        return super().spelling(self.separated(text))

    def sound_key(self, text: str) -> str:
        letters = joined(fold(text.lower().replace("ç", "ss")))
        return self.names.sounds(letters) or letters

    def adjective_forms(self, masculine: str) -> Iterator[str]:
        first, space, shade = masculine.partition(" ")
        for form in (first, self.forms.feminine(first)):
            yield f"{form}{space}{shade}"
            yield f"{self.forms.plural(form)}{space}{shade}"

    def phrase_forms(self, phrase: str) -> tuple[str, ...]:
        """A wording that ends in "de" or "que" holds before a vowel too."""
        return (phrase, phrase[:-1]) if phrase.endswith((" de", " que")) else (phrase,)

    def gender(self, noun: str) -> str:
        return "f" if noun in self.listed("feminine") else super().gender(noun)

    def is_plural(self, noun: str) -> bool:
        """Or else written as its plural would be, as "souris" is."""
        return noun.endswith(("s", "x", "z"))

    def stemmed(self, word: str) -> str:
        is_unknown = self.look_up(word) is None and not self.is_listed(word)
        return word.removesuffix("s") if is_unknown else super().stemmed(word)

    def head(self, name: str) -> str:
        """The first word but for "petit", "deux" and the few others that stand before a noun."""
        words = name.split() or [""]
        before, links = (self.grammar.before_nouns | self.dodges.numbers), self.grammar.links
        for word, following in pairwise(words):
            is_joined = following in self.grammar.conjunctions
            if not (word in before or word.isdigit() or word in self.grammar.conjunctions):
                return word
            if following in links and not is_joined and word not in self.talk.swearing:
                return word
        return words[-1]

    def is_kind_of_head(self, name: str) -> bool:
        """A "porte-savon" is no door: its first word is a verb."""
        first, second, *_ = [*name.split(), "", ""]
        is_object = Role.THING in self.roles(second) and not self.roles(second).startswith(Role.ADJECTIVE)
        return not (is_object and first in self.grammar.compounding_verbs)

    def is_content(self, words: Sequence[str]) -> bool:
        """A "sac de billes" holds marbles, and a "sac de plage" no beach."""
        noun = self.head(" ".join(words))
        return self.is_stuff(noun) or self.dictionary_form(noun) != noun or self._is_only_plural(noun)

    def base_form(self, name: str) -> str:
        words, noun = name.split(), self.head(name)
        if not words or self.is_listed_so(name) or words[0].isdigit():
            return name
        if words[0] in self.dodges.numbers or self._is_only_plural(noun):
            return name
        if (whole := self.look_up(name)) and whole.name == name and whole.singular:
            return whole.singular
        end = words.index(noun) + 1
        if self.dictionary_form(noun) != noun:
            links = self.grammar.links
            end = next((i for i in range(end, len(words)) if words[i] in links), len(words))
        return " ".join((*map(self.dictionary_form, words[:end]), *words[end:]))

    def with_article(self, name: str) -> str:
        """As in "un vélo", "une pomme", "du lait", "de l'eau", "des ciseaux" and "la lune"."""
        spelt = self.spelling(name)
        noun = self.head(spelt)
        if not noun or (name[0].isupper() and spelt not in self.grammar.unique):
            return name
        is_whole = not self.is_kind_of_head(spelt)
        if not is_whole and (self._is_only_plural(noun) or self.base_form(spelt) != spelt):
            return f"des {name}"
        is_feminine = self.gender(joined(spelt) if is_whole or self._is_hyphenated(spelt) else noun) == "f"
        is_elided = self.forms.elides.match(spelt)
        if spelt in self.grammar.unique:
            return f"l'{name}" if is_elided else f"{'la' if is_feminine else 'le'} {name}"
        if noun in self.written("mass") and not is_whole and spelt not in self.grammar.counted:
            return f"de l'{name}" if is_elided else f"{'de la' if is_feminine else 'du'} {name}"
        return f"{'une' if is_feminine else 'un'} {name}"

    def _is_only_plural(self, noun: str) -> bool:
        return noun in self.written("plurals")

    def _is_hyphenated(self, name: str) -> bool:
        entry = self.look_up(name)
        return entry is not None and "-" in entry.written and bool(entry.sound)


LANGUAGE = French(Path(__file__).parent)
