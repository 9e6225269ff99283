"""Takes off a name what makes no new object of it: a colour, a size, an amount, an owner."""

from functools import cache
from itertools import takewhile

from voiceref.judging.terms import Tags, term
from voiceref.languages import Language
from voiceref.languages.lexicon import Role
from voiceref.languages.phrases import Phrases
from voiceref.parsing.nouns import Nouns
from voiceref.parsing.reader import Reader

LONGEST_OPINION = 2


@cache
def _sorts(sorts: Phrases, language: Language) -> Tags:
    return frozenset().union(*(term(name, language).as_general for name in sorts))


class Dodges(Reader):
    """Finds the dodges of one language."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._nouns = Nouns(language)

    def without_dodges(self, name: str) -> str:
        words = name.split()
        if len(words) > 2 and words[-2] in self.grammar.links and self._is_only_a_colour(words[-1]):
            words = words[:-2]  # "A car in red"
        while length := self._dodge(words):
            words = words[length:]
            if len(words) > 1 and words[0] in self.grammar.articles | self.dodges.joiners:
                words = words[1:]
        while self.language.describes_after and len(words) > 1 and (length := self._closing_dodge(words)):
            words = words[:-length]
        return self._without_classifier(" ".join(words))

    def _closing_dodge(self, words: list[str]) -> int:
        """How many words of dodge follow the noun: "vélo rouge", "vélo de ma tante", not "jus d'orange"."""
        if any(self._is_own_thing(" ".join(words[i:])) for i in range(len(words) - 1)):
            return 0
        after = words[words.index(self.language.head(" ".join(words))) + 1 :]
        if length := self.dodges.descriptions.closing(after):
            if joiner := self.dodges.joiners.closing(words[1:-length]):
                return length + joiner
            is_variety = self._is_variety(words[-1], words[:-length])
            return 0 if is_variety or words[-length - 1] in self.grammar.links else length
        return len(words) - len(self._nouns.without_closing_owner(tuple(words)))

    def _dodge(self, words: list[str]) -> int:
        """How many words of dodge these begin with."""
        if len(words) < 2 or self._opens_with_own_thing(words) or self._is_flavour(words):
            return 0
        if self._is_variety(words[0], words[1:]):
            return 0
        is_technical = words[0] in self.dodges.technical and len(words) == 2
        if is_technical and not self._is_sort(words[-1], self.dodges.untechnical):
            return 0  # A wet towel is a towel, but a wet grinder is a machine of its own.
        if length := self.amount(words):
            # The blade of a knife is no knife, nor a sheet of glass a glass.
            rest = words[length:]
            is_another = rest[0] in self.grammar.articles or rest in self.dodges.stuffs
            return 0 if is_another and words[length - 1] in self.grammar.links else length
        described = self.dodges.descriptions.opening(words[:-1]) or self._tint(words) or self._count(words)
        if self.language.describes_after and self.language.head(" ".join(words)) in words[:described]:
            return 0  # "Orange pressée"
        return described or int(self._is_owner_or_degree(words[0], words[1])) or self._opinion(words)

    def amount(self, words: list[str]) -> int:
        """How many words of amount these begin with: "a bowl of", and "bowls of" too."""
        amounts = self.dodges.amounts | self.dodges.helpings
        singular = [self.language.singular(words[0]), *words[1:-1]]
        length = amounts.opening(words[:-1]) or amounts.opening(singular)
        is_helping = singular[:length] in self.dodges.helpings
        return 0 if is_helping and not self.language.is_content(words[length:]) else length

    def _count(self, words: list[str]) -> int:
        """How many words of number these begin with: "twenty five" bricks, a "ten foot" ladder."""
        length = len([*takewhile(lambda word: word.isdigit() or word in self.dodges.numbers, words[:-1])])
        if length and length + 1 < len(words) and self.language.singular(words[length]) in self.dodges.units:
            return length + 1
        noun = self.language.head(" ".join(words[length:]))
        return length if self.language.is_plural(noun) or noun in self.dodges.own_plurals else 0

    def _tint(self, words: list[str]) -> int:
        """How many words of colour or size these begin with, where a thing lends its name to one."""
        if len(words) > 2 and words[1] in self.dodges.describers:
            return 2
        return int(words[0] in self.dodges.tints and self._is_sort(" ".join(words[1:]), self.dodges.tinted))

    def _opens_with_own_thing(self, words: list[str]) -> bool:
        """A mother's day card is not a day card, but a dark blue car is a car."""
        unfinished = self.dodges.descriptions | self.dodges.numbers | self.grammar.links
        ends = (n for n in range(2, len(words)) if words[n - 1] not in unfinished)
        return any(self._is_own_thing(" ".join(words[:n])) for n in (*ends, len(words)))

    def _is_owner_or_degree(self, word: str, following: str) -> bool:
        """As in "Peter's bike", "grandma's teeth" and "absurdly big"."""
        owner = self.language.writing.possessive(word)
        if owner != word and (owner in self.language.listed("names") or owner in self.dodges.owners):
            return True
        entry = self.language.look_up(word)
        return entry is not None and entry.roles == Role.ADVERB and following in self.dodges.descriptions

    def _opinion(self, words: list[str]) -> int:
        """How many words come before a plain size, age or colour: "a whacking great", "a beat-up old"."""
        for count in range(1, min(len(words) - 1, LONGEST_OPINION + 1)):
            opinion, is_plain = words[:count], words[count] in self.dodges.after_opinions
            if is_plain and not self.language.is_known_noun(" ".join(words[: count + 1])):
                return 0 if self.grammar.links.occurs_in(opinion) else count
        return 0

    def _is_only_a_colour(self, word: str) -> bool:
        return word in self.dodges.colours and not self.language.is_listed(word)

    def _is_own_thing(self, name: str) -> bool:
        """Red wine is, and a black cat is not, though WordNet has a marten of that name."""
        plain = self.dodges.plain
        is_plain = name in plain or self.language.singular(name) in plain
        return self.language.is_known_noun(name) and not is_plain

    def _is_flavour(self, words: list[str]) -> bool:
        """An orange car is a car, and an orange pepper a pepper; an orange cake is more than a cake."""
        if words[0] not in self.dodges.colours or not self.language.is_listed(words[0]):
            return False
        noun = words[-1]
        return self._is_sort(noun, self.dodges.flavoured) and not self._is_sort(noun, self.dodges.grown)

    def _is_variety(self, adjective: str, name: list[str]) -> bool:
        """White borscht is another soup than red, whether or not a list has it."""
        noun = self.language.dictionary_form(self.language.head(" ".join(name)))
        return adjective in self.dodges.colours and self._is_sort(noun, self.dodges.varied)

    def _is_sort(self, name: str, sorts: Phrases) -> bool:
        return not _sorts(sorts, self.language).isdisjoint(
            term(name, self.language).as_specific | term(name, self.language).as_general
        )

    def _without_classifier(self, name: str) -> str:
        """A poodle dog is a poodle, but a kiwi bird, being listed, is no kiwi fruit."""
        first, _, last = name.rpartition(" ")
        if not first or term(name, self.language).is_listed:
            return name
        specific = term(first, self.language)
        general, is_known = term(last, self.language), term(name, self.language).is_known
        if specific.on_lines("same") & general.on_lines("same") and not is_known:
            return last  # "A hoover vacuum"
        if self.language.singular(last) not in self.dodges.classifiers:
            return name
        if specific.on_lines("same") and not specific.is_unambiguous:
            return name  # Or a crane bird would be a tower crane.
        is_kind_to_wordnet = (
            specific.is_unambiguous and not is_known and specific.as_specific & general.as_general
        )
        is_kind = is_kind_to_wordnet or specific.is_listed_under(self.language.singular(last))
        return first if is_kind else name
