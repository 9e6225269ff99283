"""What French and Polish share: accents that count, agreeing adjectives, and a lexicon of every form."""

from functools import cached_property, lru_cache

from voiceref.languages.folding import fold
from voiceref.languages.language import THING_LISTS, Language

FOODS = frozenset(("00021265", "07555863"))  # WordNet's two synsets of that name


class Inflected(Language):
    describes_after = True

    def unrestored(self, text: str) -> str:
        """The spelling, with just the accents that the text has."""
        return super().spelling(text)

    def spelling(self, text: str) -> str:
        """Missing accents are put back, unless the word exists without them or could be two things."""
        return " ".join(map(self._with_accents, self.unrestored(text).split()))

    @lru_cache(maxsize=16384)
    def _with_accents(self, word: str) -> str:
        entry = self._lexicon.look_up(word) or self._lexicon.look_up(fold(word))
        if entry is None or len(entry.name) != len(word):
            return word
        letters = zip(word, entry.name, strict=True)
        return entry.name if all(typed in (meant, fold(meant)) for typed, meant in letters) else word

    def dictionary_form(self, word: str) -> str:
        entry = self.look_up(word)
        if not entry or entry.name != word or self.is_listed_so(word):
            return word
        return entry.singular or word

    def stemmed(self, word: str) -> str:
        """A true diminutive stands for its word."""
        form = self.dictionary_form(word)
        return self._undiminished.get(form, form)

    def as_listed(self, name: str) -> str:
        """Its `base_form`, with the hyphens and apostrophes of a dictionary."""
        base = self.base_form(name)
        entry = self.look_up(base)
        written = entry.written.lower() if entry and entry.name == base else ""
        return self.writing.written(written or base)

    def is_listed(self, name: str) -> bool:
        return super().is_listed(name) or name in self.written("diminutives")

    def is_listed_so(self, name: str) -> bool:
        """Whether a list holds the name in this very form, which is then its dictionary form."""
        return name in self.written(*THING_LISTS, "diminutives")

    def is_stuff(self, noun: str) -> bool:
        """Whether a dictionary form names a food or something else that comes by the helping."""
        entry = self.look_up(noun)
        return noun in self.listed("mass") or (entry is not None and not FOODS.isdisjoint(entry.kinds))

    def roles(self, word: str) -> str:
        entry = self.look_up(word)
        return entry.roles if entry else ""

    def gender(self, noun: str) -> str:
        return self._genders.get(noun, "m")

    @cached_property
    def _genders(self) -> dict[str, str]:
        return {noun: gender for gender, *nouns in self.lines("genders") for noun in nouns}

    @cached_property
    def _undiminished(self) -> dict[str, str]:
        return {small: noun for noun, *smalls in self.lines("diminutives") for small in smalls}
