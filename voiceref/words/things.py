"""Which names are things, and how familiar."""

from functools import lru_cache

from voiceref.languages import ENGLISH, Language
from voiceref.languages.language import THING_LISTS
from voiceref.languages.lexicon import Role

EVERYDAY_ZIPF = 3.0  # The lists hold what people name, however seldom it is written.
MAX_ZIPF = 5.0  # A word that is commoner still owes it to some other meaning.
SIDE_MEANING_DISCOUNT = 1.5
COMPOUND_DISCOUNT = 2.0


def is_known_thing(name: str, language: Language) -> bool:
    """Whether a folded name is, as a whole, in the lexicon as a thing."""
    return _is_known(name, Role.THING, language)


def is_known_noun(name: str, language: Language) -> bool:
    return _is_known(name, Role.THING + Role.NOUN + Role.IDEA, language)


@lru_cache(maxsize=8192)
def _is_known(name: str, roles: str, language: Language) -> bool:
    *first, last = name.split() or [""]
    for form in (name, " ".join((*first, language.dictionary_form(last))), language.base_form(name)):
        entry = language.look_up(form)
        if form in language.listed("names"):
            return False
        if (language.is_listed(form) or (entry and set(roles) & set(entry.roles))) and not _is_accident(
            form, language
        ):
            return True
    return False


def _is_accident(name: str, language: Language) -> bool:
    """Spaces may be missing or added, but "a corn" is no acorn."""
    words, entry = name.split(), language.look_up(name)
    small = (
        language.grammar.articles
        | language.grammar.sentence_words
        | language.grammar.links
        | language.around.hesitations
    )
    if len(words) < 2 or name in language.written(*THING_LISTS):
        return False
    if entry and entry.name == name:
        return words[0] in language.grammar.articles  # "A-bomb"
    # "See-saw" and "i pad" are no accidents, but "was her" is.
    allowed = language.is_listed(name) and words[0] not in (
        language.grammar.articles | language.around.hesitations
    )
    return sum(word in small for word in words) > allowed


def is_thing(name: str, language: Language = ENGLISH) -> bool:
    """Whether this names something that one could point at."""
    name = language.spelling(name)
    return is_known_thing(name, language) or is_known_thing(language.head(name), language)


def familiarity(name: str, language: Language = ENGLISH) -> float:
    """How readily this comes to mind as a thing: 0 if it is none, 1 if obscure, up to 5."""
    name = language.base_form(language.spelling(name))
    if not is_known_thing(name, language):
        if not is_known_thing(language.head(name), language):
            return 0.0
        rarest = min(entry.zipf if (entry := language.look_up(word)) else 0.0 for word in name.split())
        return max(1.0, min(rarest, familiarity(language.head(name), language)) - COMPOUND_DISCOUNT)
    entry = language.look_up(name) or language.look_up(language.singular(name))
    zipf = min(entry.zipf, MAX_ZIPF) if entry else 0.0
    if language.is_listed(name) or language.is_listed(language.singular(name)):
        return max(zipf, EVERYDAY_ZIPF)
    return zipf if entry and entry.roles.startswith(Role.THING) else max(1.0, zipf - SIDE_MEANING_DISCOUNT)


def with_article(name: str, language: Language = ENGLISH) -> str:
    """The name as it is offered at a table: "a kettle", "milk"."""
    return language.with_article(name)
