"""Whether a few words are the name of an object, or only talk."""

from enum import IntEnum
from itertools import takewhile

from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.words.dodges import without_closing_owner
from voiceref.words.things import is_known_noun, is_known_thing

MAX_WORDS = 7
MAX_LETTERS = 40
CHATTY_ZIPF = 4.2  # A commoner word that is not chiefly a thing, said alone, is a scrap of talk.
NOT_NOUNS = (Role.ADJECTIVE, Role.ADVERB, Role.VERB)


class Frame(IntEnum):
    """How strongly the words before a name promise one."""

    DOUBTFUL = 0  # "your ...", "that's ...": only a known thing will do
    BARE = 1
    ARTICLE = 2


def is_name(words: Words, frame: Frame, language: Language) -> bool:
    name = " ".join(words)
    if not words or len(words) > MAX_WORDS or max(map(len, words)) > MAX_LETTERS:
        return False
    if frame < Frame.ARTICLE and words in language.talk.no_objects:
        return False
    if len(words) > 1 and is_known_thing(name, language):
        return True
    if _is_character(words, language) or (frame is Frame.ARTICLE and not language.is_kind_of_head(name)):
        return True
    words = without_closing_owner(words, language)
    if language.head(name) in language.around.placeholders:
        return False
    if frame is Frame.ARTICLE or words[0] not in language.talk.orders:
        words = _without_particle(words, frame, language)
    if _is_sentence(words, language) and not (frame is Frame.ARTICLE and language.is_listed(name)):
        return False
    noun = language.head(" ".join(words))
    if frame < Frame.ARTICLE and not all(
        _can_describe(word, language) for word in words[: words.index(noun)]
    ):
        return False
    links = language.grammar.links
    following = takewhile(lambda word: word not in links, words[words.index(noun) + 1 :])
    if language.describes_after and not all(_can_follow(word, language) for word in following):
        return False
    return _is_noun_of(words, noun, frame, language)


def _is_noun_of(words: Words, noun: str, frame: Frame, language: Language) -> bool:
    if language.is_listed(noun) or language.is_listed(language.singular(noun)):
        return True
    if frame < Frame.ARTICLE and noun in language.talk.no_objects:
        return False
    if is_known_thing(noun, language):
        return frame is Frame.ARTICLE or _is_chiefly_a_thing(noun, language)
    if frame is Frame.DOUBTFUL or words[0] in language.grammar.praise:
        return False
    return _can_name(noun, frame, language) or _is_compound(words, language)


def _is_character(words: Words, language: Language) -> bool:
    """As in "Oscar the Octopus"."""
    is_styled = words[0] in language.listed("names") and words[1:2] in language.grammar.epithet_articles
    return is_styled and language.is_listed(" ".join(words[2:]))


def _without_particle(words: Words, frame: Frame, language: Language) -> Words:
    """ "A run-down house" is no sentence, nor is "zip-up top"."""
    if len(words) < 3 or words[1] not in language.grammar.particles:
        return words
    entry = language.look_up(words[0])
    is_verb = entry is not None and Role.VERB in entry.roles
    if words[1] in language.grammar.links and language.is_listed(words[0]):
        return words
    is_phrasal = frame is Frame.ARTICLE or (is_verb and language.is_listed(" ".join(words[2:])))
    return (words[0], *words[2:]) if is_phrasal else words


def is_cry(word: str, language: Language) -> bool:
    return bool(language.talk.cries.fullmatch(word)) and not language.is_listed(word)


def _is_sentence(words: Words, language: Language) -> bool:
    links = language.grammar.links
    pointers = language.grammar.articles | language.grammar.determiners
    if words[:1] in links or words[-1:] in links or words[-1:] in pointers:
        return True
    for i, word in enumerate(words):
        # "A ship in a bottle" is a name, and "pass the salt" is not.
        if word in pointers and word not in links and not links.closing(words[:i]):
            return True
        in_place = i < len(words) - 1 and word in language.dodges.states
        if (word in language.grammar.sentence_words and not in_place) or is_cry(word, language):
            return not any(
                is_known_thing(" ".join(words[j:]), language) for j in range(min(i + 1, len(words) - 1))
            )
    return False


def _can_describe(word: str, language: Language) -> bool:
    """Whether a word may stand before a noun, as a verb's own forms do not: "eat cake"."""
    entry = language.look_up(word)
    if not entry or not entry.roles or language.is_listed(word) or word in language.dodges.states:
        return True
    if entry.roles.startswith(Role.VERB):
        if language.writing.participle.search(word) or Role.ADJECTIVE in entry.roles:
            return True
        return _is_also_a_noun(word, language)
    return entry.roles != Role.ADVERB


def _can_follow(word: str, language: Language) -> bool:
    """Whether a word may stand after a noun in its name, as a verb may not: "le chat dort"."""
    entry = language.look_up(word)
    if not entry or language.is_listed(word) or word in language.dodges.states:
        return True
    is_participle = language.writing.participle.search(word)
    return bool(is_participle) or Role.ADJECTIVE in entry.roles or not entry.roles.startswith(NOT_NOUNS)


def _is_also_a_noun(verb: str, language: Language) -> bool:
    """Whether a verb is one that names things, as in "chew toy", and not one that people call out."""
    entry = language.look_up(verb)
    if entry is None or not entry.is_noun or entry.zipf >= CHATTY_ZIPF or language.is_plural(verb):
        return False
    return verb not in (language.talk.orders | language.talk.no_objects)


def _is_chiefly_a_thing(noun: str, language: Language) -> bool:
    """Unlike "better", who is someone that bets."""
    entry = language.look_up(noun)
    return not entry or entry.zipf < CHATTY_ZIPF or not entry.roles.startswith(NOT_NOUNS)


def _is_compound(words: Words, language: Language) -> bool:
    """As "chess set" is, though "set" alone is talk."""
    name = " ".join(words)
    return (
        len(words) == 2
        and language.is_listed(words[0])
        and is_known_noun(words[1], language)
        and language.singular(name) == name
    )


def _can_name(noun: str, frame: Frame, language: Language) -> bool:
    """For a word that is no known thing: a new word or a brand, but not "hurry" or "Priya"."""
    entry = language.look_up(noun)
    if len(noun) < 2 or noun.isdigit() or noun in language.listed("names"):
        return False
    if frame is Frame.ARTICLE:
        return not entry or not entry.roles or entry.is_noun
    if len(noun) < 3 or (entry and entry.zipf >= CHATTY_ZIPF):
        return False
    if entry and entry.senses and entry.roles.startswith(Role.VERB):
        return _is_also_a_noun(noun, language)
    return not entry or not entry.roles.startswith(NOT_NOUNS)
