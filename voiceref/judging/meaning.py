"""A name as the judge sees it: what was said, and what is left when the dodges are taken off."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from voiceref.judging.dodges import Dodges
from voiceref.judging.terms import Tags, Term, spelling_key, term
from voiceref.languages import Language
from voiceref.languages.folding import joined
from voiceref.parsing.parser import Parser


@dataclass(frozen=True)
class Meaning:
    said: Term
    core: Term  # without its colour, size or amount

    @property
    def language(self) -> Language:
        return self.said.language

    @cached_property
    def tags(self) -> Tags:
        """Two names can be related only if the `reach` of one meets the `tags` of the other."""
        said, core = self.said, self.core
        spellings = {said.key, joined(said.name), core.stem, core.loose_key, *core.slips}
        sounds = {self.language.sound_key(core.name), *self.sounds}
        wordings = {self.word_order, self.made_of_anything, *core.near_rewordings}
        return core.as_general.union(core.senses, core.neighbours, spellings, sounds, wordings)

    @cached_property
    def reach(self) -> Tags:
        return self.tags | self.as_specific

    @cached_property
    def sounds(self) -> Tags:
        return self.said.sounds | self.core.sounds

    @cached_property
    def as_specific(self) -> Tags:
        """Its words say what it is too: a cheese knife is a knife, and a jar of honey a jar."""
        names = (*self._heads(self.core), *self._helping(self.said.name))
        generals = (term(name, self.language) for name in names)
        # A listed compound may have its last word in any sense: a roller coaster is no beer mat.
        tags = (general.keys if self.said.is_listed else general.synonyms for general in generals)
        return self.core.as_specific.union(*tags)

    @cached_property
    def word_order(self) -> str:
        """Shared by "bottle of wine" and "wine bottle", but not by "boat house" and "house boat"."""
        words = self.language.singular(self.said.name).split()
        is_linked = len(words) == 3 and words[1] in self.language.grammar.links
        return spelling_key(" ".join((words[2], words[0]) if is_linked else words), self.language)

    @cached_property
    def made_of_anything(self) -> str:
        """Shared by "wooden spoon" and "plastic spoon"."""
        first, _, rest = self.core.name.partition(" ")
        has_material = rest and first in self.language.dodges.materials
        return term(rest, self.language).key if has_material else self.core.key

    def _heads(self, compound: Term) -> Iterator[str]:
        words = compound.name.split()
        describing = self.language.dodges.descriptions | self.language.dodges.materials
        is_described = describing.opening(words)
        if self.language.describes_after:
            is_described = is_described or describing.closing(words)
        is_own_thing = compound.senses and not is_described
        if len(words) < 2 or is_own_thing or not self.language.is_kind_of_head(compound.name):
            return  # WordNet knows that a guinea pig is no pig.
        end = words.index(self.language.head(compound.name)) + 1
        yield from (" ".join(words[start:end]) for start in range(end))
        if self.language.describes_after and words[end : end + 1] not in self.language.grammar.genitives:
            return  # A "tasse à café" holds no coffee.
        stuff = " ".join(words[end + 1 :])
        if joined(stuff) in self.language.listed("mass") and stuff not in self.language.dodges.stuffs:
            yield stuff  # Any amount of it that no list foresaw: "a smidgen of jam".
        elif Dodges(self.language).amount(words) and stuff not in self.language.dodges.stuffs:
            yield " ".join(self.language.grammar.articles.without_opening(tuple(words[end + 1 :])))

    def _helping(self, name: str) -> list[str]:
        words = name.split()
        helpings, singular = self.language.dodges.helpings, self.language.singular
        return [
            word for i, word in enumerate(words) if helpings.opening([singular(word), *words[i + 1 : -1]])
        ]

    def may_clash(self, other: "Meaning") -> bool:
        return not (self.reach.isdisjoint(other.tags) and self.tags.isdisjoint(other.reach))


@lru_cache(maxsize=16384)
def meaning(text: str, language: Language) -> Meaning:
    """For a name as it was said or typed. A text that seems to name nothing is taken as it stands."""
    name = language.spelling(text)
    if not language.is_known_thing(name):
        bare = language.grammar.articles.without_opening(tuple(name.split()))
        proposed = language.spelling(Parser(language).object_in(text) or "")
        name = proposed or " ".join(bare) or name or text.strip()
    said = _in_one_form(name, language)
    return Meaning(said, _in_one_form(Dodges(language).without_dodges(said.name), language))


def _in_one_form(name: str, language: Language) -> Term:
    return term(language.in_usual_order(language.base_form(name)), language)
