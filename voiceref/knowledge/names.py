"""Which things a word of a language names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from voiceref.judging.meaning import meaning
from voiceref.judging.terms import Term, term
from voiceref.knowledge.fit import FitTable
from voiceref.knowledge.things import Things
from voiceref.languages import ENGLISH, Language
from voiceref.languages.folding import joined
from voiceref.languages.phrases import Phrases


@dataclass(frozen=True)
class Named:
    things: int  # a bit for each meaning
    is_kind: bool = False  # The word names only some kind of them, as "beagle" does of the dog.


class Names:
    def __init__(self, language: Language, table: FitTable, things: Things, changers: Phrases) -> None:
        """`changers` are the words that make another thing of a noun, as "toy" does of a car."""
        bits = things.bits
        self.language, self._bits, self._changers = language, bits, changers
        self._holders = things.traits["holds"].yes
        listed = [*zip(map(language.spelling, table.objects), table.keys, strict=True)]
        if language is ENGLISH:
            listed += [(thing.rstrip("*"), thing) for thing in bits]
        self.words: dict[str, int] = {}  # as `spelling` gives them
        self._by_key: dict[str, int] = {}
        for word, thing in (*listed, *_pairs(language, "words.txt")):
            bit = 0 if thing == "-" else bits[thing]
            self.words[word] = self.words.get(word, 0) | bit
            self._by_key[joined(word)] = self._by_key.get(joined(word), 0) | bit
        self._senses = {sense: thing for sense, thing in _pairs(ENGLISH, "senses.txt") if thing in bits}
        self._depth = {sense: place for place, sense in enumerate(self._senses)}

    @cached_property
    def commonest_first(self) -> list[tuple[str, int]]:
        """Every listed word and its things."""
        return sorted(self.words.items(), key=lambda item: -self._frequency(item[0]))

    def listed(self, text: str) -> int:
        """The things of a listed word, in any number or case."""
        spelt = self.language.spelling(text)
        return self._by_key.get(joined(spelt)) or self._by_key.get(joined(self.language.singular(spelt)), 0)

    def find(self, text: str) -> Named | None:
        """By the lists, then by what WordNet says it is, then by the noun that it is built on."""
        if things := self._by_key.get(joined(self.language.spelling(text))):
            return Named(things)
        said = meaning(text, self.language)
        named = self._whole(said.said) or self._by_head(said.said, said.core)
        return named if named and named.things else None

    def _whole(self, name: Term) -> Named | None:
        keys = (joined(name.name), name.key, name.stem, *sorted(name.synonym_keys))
        if key := next((key for key in keys if key in self._by_key), None):
            return Named(self._by_key[key])
        if not name.entry or not name.entry.senses:
            return None
        if thing := self._senses.get(name.entry.senses[0]):
            return Named(self._bits[thing])
        nearest = min(self._senses.keys() & name.entry.kinds, key=self._depth.__getitem__, default=None)
        return Named(self._bits[self._senses[nearest]], is_kind=True) if nearest else None

    def _by_head(self, said: Term, core: Term) -> Named | None:
        """A big red bus is a bus and a cheese knife a knife, but a toy car is no car."""
        language, changers = self.language, self._changers | self.language.dodges.materials
        head, first = language.head(core.name), language.head(said.name)
        others = {form for word in said.name.split() for form in (word, language.dictionary_form(word))}
        if said.senses or any(word in changers for word in others - {head, first}):
            return None
        if named := self._whole(core):
            # A cup of tea may be meant as the tea or as the cup.
            return Named(named.things | self.listed(first) & self._holders, is_kind=True)
        named = self._whole(term(head, self.language)) if self.language.is_kind_of_head(core.name) else None
        # The other words may choose any meaning of the head, even one that isn't listed.
        return Named(named.things, is_kind=True) if named and named.things.bit_count() == 1 else None

    def _frequency(self, spelt: str) -> float:
        entry = self.language.look_up(spelt)
        return entry.zipf if entry else 0.0


def _pairs(language: Language, name: str) -> Iterator[tuple[str, str]]:
    """Each item after a colon, with the thing before it."""
    for line in (language.decks / name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            thing, _, items = line.partition(": ")
            yield from ((item, thing) for item in items.split(", "))
