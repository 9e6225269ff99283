"""A name as the judge sees it: what was said, and what is left when the dodges are taken off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from voiceref.judging.dodges import Dodges
from voiceref.judging.terms import Tags, Term, spelling_key, term
from voiceref.languages import Language
from voiceref.languages.folding import joined
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import MAX_CHARACTERS, Word, as_written, words_of


@dataclass(frozen=True)
class Meaning:
    said: Term
    core: Term  # without its colour, size or amount
    gender: str  # that its article shows, if any
    homograph: str  # its noun as said, if that may be a form of another or a word of its own

    @property
    def language(self) -> Language:
        return self.said.language

    @property
    def has_other_gender(self) -> bool:
        """Whether the article makes a listed noun another word: "un moule" is not the shellfish."""
        noun = self.core.name
        is_known = " " not in noun and self.core.is_listed
        return is_known and self.gender not in ("", self.language.gender(noun))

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
        if self.language.grammar.conjunctions.occurs_in(words):  # "Ham and cheese roll", in any order
            return " ".join(sorted(self.language.grammar.articles.removed_from(tuple(words))))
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
    words = words_of(text[:MAX_CHARACTERS], language)
    core = said.name if _is_a_title(words, language) else Dodges(language).without_dodges(said.name)
    noun = language.head(name)
    is_whole = language.head(said.name) in core.split()  # "Une tranche de cake" shows no gender of the cake.
    gender = _gender_shown(words, noun, language) if is_whole else ""
    homographs = (word.spelt for word in words if language.is_homograph(word.spelt))
    is_counted = language.dodges.numbers.opening(name.split())
    homograph = next((word for word in homographs if noun in (word, language.dictionary_form(word))), "")
    return Meaning(said, _in_one_form(core, language), gender, "" if is_counted else homograph)


def _is_a_title(words: Sequence[Word], language: Language) -> bool:
    """Whether capitals make one name of a description and the word beside it: "the White House"."""
    capitals = [word if as_written([word]).istitle() else None for word in words]
    descriptions = language.dodges.descriptions
    return any(
        first and second and not second.opens_clause and descriptions.occurs_in((first.spelt, second.spelt))
        for first, second in pairwise(capitals)
    )


def _gender_shown(words: Sequence[Word], noun: str, language: Language) -> str:
    grammar = language.grammar
    before = [*takewhile(lambda word: word != noun, (word.spelt for word in words))]
    article = grammar.before_nouns.without_opening(tuple(reversed(before)))[:1]
    if len(before) == len(words):
        return ""
    return "m" if article in grammar.masculine else "f" if article in grammar.feminine else ""


def _in_one_form(name: str, language: Language) -> Term:
    return term(language.in_usual_order(language.base_form(name)), language)
