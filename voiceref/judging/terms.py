"""What the lists and the lexicon say of one name, worked out once so that comparing two is cheap."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from voiceref.languages import Language
from voiceref.languages.folding import fold, joined
from voiceref.languages.lexicon import Entry, Role
from voiceref.parsing.things import EVERYDAY_ZIPF

Tags = frozenset[str]
COMMON_ZIPF = 4.5
FAMILIAR_ZIPF = 3.5
MANY_SENSES = 4
SHORTEST_SLIP = 4  # letters; shorter words are one slip from too many others
TWO_SLIPS = 7  # letters, from which a word is still itself after two
SHORTEST_HEAD = 3  # letters, of the word that ends a closed compound


def spelling_key(name: str, language: Language) -> str:
    """The same for a folded name however it is spaced, in digits or words, and in any region."""
    return joined(language.respelt(name))


@lru_cache(maxsize=16384)
def name_key(name: str, language: Language) -> str:
    """The same for "X and Y" in either order, and for its plural unless that has a meaning of its own."""
    words = name.split()
    for i in range(1, len(words) - 1):
        if words[i] in language.grammar.conjunctions:
            halves = sorted(name_key(" ".join(half), language) for half in (words[:i], words[i + 1 :]))
            return spelling_key(words[i], language).join(halves)
    if joined(name) in language.listed("plurals"):
        return spelling_key(name, language)
    *first, last = name.split() or [""]
    plurals = language.listed("plurals")  # "Glasses case" keeps its plural.
    kept = (word if word in plurals else language.singular(word) for word in first)
    return spelling_key(" ".join((*kept, language.stemmed(last))), language)


@cache
def _groups(list_name: str, language: Language) -> dict[str, list[str]]:
    """For each name in a list, a tag for each line that it is on."""
    groups = defaultdict(list)
    for number, line in enumerate(language.lines(list_name, respelt=True)):
        for name in line:
            groups[joined(name)].append(f"{list_name} {number}")
    return dict(groups)


@cache
def _followers(list_name: str, language: Language) -> dict[str, list[str]]:
    """For each name that heads a line of a list, the names after its colon."""
    followers: dict[str, list[str]] = defaultdict(list)
    for first, *others in language.lines(list_name, respelt=True):
        followers[joined(first)] += others
    return dict(followers)


@cache
def _generals(language: Language) -> dict[str, list[str]]:
    """For each name, those that the list of kinds puts directly above it."""
    generals = defaultdict(list)
    for general, *kinds in language.lines("kinds", respelt=True):
        for kind in kinds:
            generals[joined(kind)].append(general)
    return dict(generals)


def _in_any_sense(senses: Iterable[str]) -> Tags:
    return frozenset(f"any {sense}" for sense in senses)


@dataclass(frozen=True)
class Term:
    """A name taken as a whole. Two terms are related when their tags of some sort meet."""

    name: str
    language: Language

    @cached_property
    def key(self) -> str:
        return name_key(self.name, self.language)

    @cached_property
    def stem(self) -> str:
        """Shared even by "glass" and "glasses"."""
        return spelling_key(self.language.singular(self.name), self.language)

    @cached_property
    def loose_key(self) -> str:
        """Shared even by words that differ in their accents, so it can only raise a question."""
        return fold(self.stem) or self.stem

    @cached_property
    def keys(self) -> Tags:
        """A list's "sofa" stands for "sofas" too, but its "chips" is no "chip"."""
        return frozenset((self.key, spelling_key(self.name, self.language)))

    @cached_property
    def entry(self) -> Entry | None:
        *first, last = self.name.split() or [""]
        forms = [" ".join((*first, self.language.singular(last))), self.name]
        if joined(self.name) in self.language.listed("plurals"):
            forms = [self.name]
        entries = [entry for form in forms if (entry := self.language.look_up(form))]
        return next((entry for entry in entries if entry.senses), next(iter(entries), None))

    @cached_property
    def is_known(self) -> bool:
        return self.language.is_known_noun(self.name)

    @property
    def _forms(self) -> tuple[str, str]:
        return self.name, self.language.singular(self.name)

    @property
    def is_listed(self) -> bool:
        return any(map(self.language.is_listed, self._forms))

    @property
    def is_misspelt(self) -> bool:
        """Or else a word that the lexicon lacks."""
        return not all(
            term(word, self.language).is_known or ((e := self.language.look_up(word)) and e.roles)
            for word in self.name.split()
        )

    def on_lines(self, list_name: str) -> Tags:
        return frozenset(tag for key in self.keys for tag in _groups(list_name, self.language).get(key, ()))

    @cached_property
    def synonyms(self) -> Tags:
        return self.on_lines("same") | {self.key}

    @cached_property
    def senses(self) -> Tags:
        return frozenset(self.entry.senses if self.entry else ())

    @cached_property
    def first_sense(self) -> Tags:
        return frozenset(self.entry.senses[:1] if self.entry else ())

    def may_mean(self, other: "Term") -> bool:
        """Whether one of its senses is the other's usual one, unless either is familiar: a lid is no hat."""
        is_fixed = (self.is_listed and self._is_familiar) or other._is_familiar
        return bool(other.first_sense & (self.first_sense if is_fixed else self.senses))

    @property
    def _is_familiar(self) -> bool:
        return self.entry is not None and self.entry.zipf >= FAMILIAR_ZIPF

    @property
    def is_unambiguous(self) -> bool:
        return self.entry is not None and self.entry.unambiguous

    @cached_property
    def as_general(self) -> Tags:
        kinds = (term(kind, self.language) for kind in self._listed_in(_followers("kinds", self.language)))
        # What WordNet puts under a listed kind is under this too: a schooner is a ship.
        below = (kind.first_sense for kind in kinds if kind.is_unambiguous)
        return self.synonyms.union(
            self.first_sense, _in_any_sense(self.senses), *(_in_any_sense(sense) for sense in below)
        )

    @cached_property
    def as_specific(self) -> Tags:
        """The `as_general` tags of whatever this is a kind of."""
        tags = set(self.entry.kinds if self.entry and not self._has_no_usual_sense else ())
        # An everyday word goes by its first sense, or the table would be asked if a bee is a drone.
        if self.entry and not self.is_listed and (self.entry.zipf < EVERYDAY_ZIPF or self.is_unambiguous):
            tags |= _in_any_sense(self.entry.kinds + self.entry.side_kinds)
        for general in self._listed_generals():
            tags |= general.synonyms
        return frozenset(tags).union(*(ending.keys for ending in self._general_endings()))

    def _general_endings(self) -> list["Term"]:
        """The words that it ends in and is, in any of their senses, a kind of: "plough" for "snowplough"."""
        if not self.entry or not self.is_one_word:
            return []
        above = self.senses.union(self.entry.kinds)
        starts = range(SHORTEST_HEAD, len(self.stem) - SHORTEST_HEAD + 1)
        endings = (self.language.look_up(self.stem[start:]) for start in starts)
        return [term(end.name, self.language) for end in endings if end and above.intersection(end.senses)]

    @property
    def _has_no_usual_sense(self) -> bool:
        """A common word that names many things, none of them listed, or that is chiefly no thing."""
        entry = self.entry
        if entry is None or self.is_listed:
            return False
        is_crowded = entry.zipf >= COMMON_ZIPF and len(entry.senses) >= MANY_SENSES
        return is_crowded or (entry.zipf >= EVERYDAY_ZIPF and not entry.roles.startswith(Role.THING))

    def is_listed_under(self, general: str) -> bool:
        return any(general in above.synonym_keys for above in self._listed_generals())

    def _listed_generals(self) -> set["Term"]:
        found: set[Term] = set()
        waiting = [self]
        while waiting:
            names = waiting.pop()._listed_in(_generals(self.language))
            above = {term(general, self.language) for general in names} - found
            found |= above
            waiting += above
        return found

    @cached_property
    def synonym_keys(self) -> Tags:
        """Without the ambiguous synonyms, or a pacifier would be a mannequin by way of "dummy"."""
        same = self.language.lines("same", respelt=True)
        numbers = (int(tag.split()[1]) for tag in self.on_lines("same"))
        keys = {joined(name) for number in numbers for name in same[number]}
        return self.keys | (keys - self.language.listed("ambiguous"))

    @cached_property
    def slips(self) -> Tags:
        """Shared by two names that are one typing slip apart, and by long words that are two."""
        name = joined(self.name)
        if len(name) < SHORTEST_SLIP or not name.isalpha():
            return frozenset()
        slips = {f"slip {name[:i]}{name[i + 1 :]}" for i in range(len(name) + 1)}
        is_long = len(name) >= TWO_SLIPS and name == self.name
        return frozenset(slips | ({f"{name[:3]}-", f"{name[0]}-{name[-3:]}"} if is_long else set()))

    @cached_property
    def neighbours(self) -> Tags:
        """The lines of names close in meaning that it, or a synonym, is on."""
        return self._listed_in(_groups("close", self.language))

    @cached_property
    def strangers(self) -> Tags:
        """The keys of the names that are listed as apart from it, or from a synonym."""
        return frozenset(map(joined, self._listed_in(_followers("apart", self.language))))

    def _listed_in(self, table: dict[str, list[str]]) -> Tags:
        """What a table has for it, or for a synonym."""
        return frozenset(item for key in self.synonym_keys for item in table.get(key, ()))

    @cached_property
    def sounds(self) -> Tags:
        sounds = set(map(self.language.pronounced, self._forms)) - {""}
        return self.on_lines("homophones") | sounds

    @cached_property
    def rewordings(self) -> Tags:
        """Shared by "paint tin" and "paint can", and by "toy fire engine" and "model fire truck"."""
        return self._reworded("same", "parts")

    @cached_property
    def near_rewordings(self) -> Tags:
        """Shared by "tea cup" and "tea mug" too."""
        return self._reworded("same", "parts", "close")

    def _reworded(self, *list_names: str) -> Tags:
        """Cut in two at each space, with either half as itself or as a line that it is on."""
        words = self.name.split()
        cuts = ((words[:i], words[i:]) for i in range(1, len(words)))
        halves = ([term(" ".join(half), self.language).wordings(list_names) for half in cut] for cut in cuts)
        return frozenset(
            f"{first} + {last}" for firsts, lasts in halves for first in firsts for last in lasts
        )

    def wordings(self, list_names: Iterable[str]) -> Tags:
        return frozenset((self.stem,)).union(*map(self.on_lines, list_names))

    @property
    def is_one_word(self) -> bool:
        """As "book case" is, so that its parts have lost their own meanings."""
        return self.entry is not None and " " not in self.entry.name


@lru_cache(maxsize=16384)
def term(name: str, language: Language) -> Term:
    return Term(name, language)
