"""Takes off a name what makes no new object of it: a colour, a size, an amount, an owner."""

from functools import cache
from itertools import takewhile

from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.languages.phrases import Phrases
from voiceref.words.terms import Tags, term
from voiceref.words.things import is_known_noun

LONGEST_OPINION = 2


def without_dodges(name: str, language: Language) -> str:
    words = name.split()
    if len(words) > 2 and words[-2] in language.grammar.links and _is_only_a_colour(words[-1], language):
        words = words[:-2]  # "A car in red"
    while length := _dodge(words, language):
        words = words[length:]
        if len(words) > 1 and words[0] in (language.grammar.articles | language.dodges.joiners):
            words = words[1:]
    while language.describes_after and len(words) > 1 and (length := _closing_dodge(words, language)):
        words = words[:-length]
    return _without_classifier(" ".join(words), language)


def _closing_dodge(words: list[str], language: Language) -> int:
    """How many words of dodge follow the noun: "vélo rouge", "vélo de ma tante", but not "jus d'orange"."""
    if any(_is_own_thing(" ".join(words[i:]), language) for i in range(len(words) - 1)):
        return 0
    after = words[words.index(language.head(" ".join(words))) + 1 :]
    if length := language.dodges.descriptions.closing(after):
        before = words[-length - 1]
        if before in language.dodges.joiners:
            return length + 1
        return 0 if before in language.grammar.links else length
    return len(words) - len(without_closing_owner(tuple(words), language))


def without_closing_owner(words: Words, language: Language) -> Words:
    """ "Vélo" for "vélo de ma tante", in a language that puts the owner last."""
    if not words or not language.describes_after or is_known_noun(" ".join(words), language):
        return words
    leading = language.grammar.genitives | language.grammar.articles | language.grammar.determiners
    for start in range(words.index(language.head(" ".join(words))) + 1, len(words)):
        owner = leading.without_opening(words[start:])
        entry = language.look_up(" ".join(owner))
        is_name = " ".join(owner) in language.listed("names") or (entry and entry.roles == Role.PERSON)
        if is_name or owner in language.dodges.owners:
            return words if language.grammar.links.closing(words[:start]) else words[:start]
    return words


def _dodge(words: list[str], language: Language) -> int:
    """How many words of dodge these begin with."""
    if len(words) < 2 or _opens_with_own_thing(words, language) or _is_flavour(words, language):
        return 0
    if words[0] in language.dodges.technical and _is_sort(words[-1], language.dodges.equipment, language):
        return 0  # A wet towel is a towel, but a wet grinder is a machine of its own.
    if length := amount(words, language):
        # The blade of a knife is no knife, nor a sheet of glass a glass.
        rest = words[length:]
        is_another = rest[0] in language.grammar.articles or rest in language.dodges.stuffs
        return 0 if is_another and words[length - 1] in language.grammar.links else length
    described = (
        language.dodges.descriptions.opening(words[:-1]) or _tint(words, language) or _count(words, language)
    )
    if language.describes_after and language.head(" ".join(words)) in words[:described]:
        return 0  # "Orange pressée"
    return described or int(_is_owner_or_degree(words[0], words[1], language)) or _opinion(words, language)


def amount(words: list[str], language: Language) -> int:
    """How many words of amount these begin with: "a bowl of", and "bowls of" too."""
    amounts = language.dodges.amounts | language.dodges.helpings
    singular = [language.singular(words[0]), *words[1:-1]]
    length = amounts.opening(words[:-1]) or amounts.opening(singular)
    is_helping = singular[:length] in language.dodges.helpings
    return 0 if is_helping and not language.is_content(words[length:]) else length


def _count(words: list[str], language: Language) -> int:
    """How many words of number these begin with: "twenty five" bricks, a "ten foot" ladder."""
    length = len([*takewhile(lambda word: word.isdigit() or word in language.dodges.numbers, words[:-1])])
    if length and length + 1 < len(words) and language.singular(words[length]) in language.dodges.units:
        return length + 1
    noun = language.head(" ".join(words[length:]))
    return length if language.is_plural(noun) or noun in language.dodges.own_plurals else 0


def _tint(words: list[str], language: Language) -> int:
    """How many words of colour or size these begin with, where a thing lends its name to one."""
    if len(words) > 2 and words[1] in language.dodges.describers:
        return 2
    return int(
        words[0] in language.dodges.tints and _is_sort(" ".join(words[1:]), language.dodges.tinted, language)
    )


def _opens_with_own_thing(words: list[str], language: Language) -> bool:
    """A mother's day card is not a day card, but a dark blue car is a car."""
    unfinished = language.dodges.descriptions | language.dodges.numbers | language.grammar.links
    ends = (n for n in range(2, len(words)) if words[n - 1] not in unfinished)
    return any(_is_own_thing(" ".join(words[:n]), language) for n in (*ends, len(words)))


def _is_owner_or_degree(word: str, following: str, language: Language) -> bool:
    """As in "Peter's bike", "grandma's teeth" and "absurdly big"."""
    owner = language.writing.possessive(word)
    if owner != word and (owner in language.listed("names") or owner in language.dodges.owners):
        return True
    entry = language.look_up(word)
    return entry is not None and entry.roles == Role.ADVERB and following in language.dodges.descriptions


def _opinion(words: list[str], language: Language) -> int:
    """How many words come before a plain size, age or colour: "a whacking great", "a beat-up old"."""
    for count in range(1, min(len(words) - 1, LONGEST_OPINION + 1)):
        opinion, is_plain = words[:count], words[count] in language.dodges.after_opinions
        if is_plain and not is_known_noun(" ".join(words[: count + 1]), language):
            return 0 if language.grammar.links.occurs_in(opinion) else count
    return 0


def _is_only_a_colour(word: str, language: Language) -> bool:
    return word in language.dodges.colours and not language.is_listed(word)


def _is_own_thing(name: str, language: Language) -> bool:
    """Red wine is, and a black cat is not, though WordNet has a marten of that name."""
    plain = language.dodges.plain
    return is_known_noun(name, language) and name not in plain and language.singular(name) not in plain


def _is_flavour(words: list[str], language: Language) -> bool:
    """An orange car is a car, and an orange pepper a pepper; an orange cake is more than a cake."""
    if words[0] not in language.dodges.colours or not language.is_listed(words[0]):
        return False
    return _is_sort(words[-1], language.dodges.flavoured, language) and not _is_sort(
        words[-1], language.dodges.grown, language
    )


def _is_sort(name: str, sorts: Phrases, language: Language) -> bool:
    return not _sorts(sorts, language).isdisjoint(
        term(name, language).as_specific | term(name, language).as_general
    )


@cache
def _sorts(sorts: Phrases, language: Language) -> Tags:
    return frozenset().union(*(term(name, language).as_general for name in sorts))


def _without_classifier(name: str, language: Language) -> str:
    """A poodle dog is a poodle, but a kiwi bird, being listed, is no kiwi fruit."""
    first, _, last = name.rpartition(" ")
    if not first or term(name, language).is_listed:
        return name
    specific = term(first, language)
    if (
        specific.on_lines("same") & term(last, language).on_lines("same")
        and not term(name, language).is_known
    ):
        return last  # "A hoover vacuum"
    if language.singular(last) not in language.dodges.classifiers:
        return name
    if specific.on_lines("same") and not specific.is_unambiguous:
        return name  # Or a crane bird would be a tower crane.
    is_kind = specific.is_listed_under(language.singular(last)) or (
        specific.is_unambiguous
        and not term(name, language).is_known
        and specific.as_specific & term(last, language).as_general
    )
    return first if is_kind else name
