"""Players' names, however a recogniser spells them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import Indel, Levenshtein

from voiceref.languages import ENGLISH, Language
from voiceref.languages.lexicon import Role
from voiceref.words.folding import joined
from voiceref.words.nouns import is_cry

EXACT = 1.0
SOUNDS_THE_SAME = 0.95
SHORTENED = 0.85  # "Pete" for Peter, "Mary" for Mary Jane
LIKE = 0.8
MARGIN = 0.04  # By which the best name must beat the next.
COMMON_ZIPF = 2.5


def which_player(text: str, players: Sequence[str], language: Language = ENGLISH) -> str | None:
    """The player whose name this is; None if it is nobody's, or could as well be another's."""
    words = language.spelling(text).split()
    spoken = [word for word in words if word not in language.around.hesitations]
    return (
        closest_player(" ".join(words), players, language)[0]
        or closest_player(" ".join(spoken), players, language)[0]
    )


def closest_player(heard: str, players: Sequence[str], language: Language) -> tuple[str | None, float]:
    """For folded words: the player, and how like their name the words are."""
    scores = sorted(
        ((_likeness(heard, language.spelling(player), language), player) for player in players), reverse=True
    )
    (best, player), (second, _) = [*scores, (0.0, ""), (0.0, "")][:2]
    return (player, best) if best >= LIKE and best - second >= MARGIN else (None, 0.0)


def names_alike(players: Sequence[str], language: Language = ENGLISH) -> list[tuple[str, str]]:
    """The pairs of players whom a recogniser is likely to confuse."""
    return [
        (a, b)
        for a, b in combinations(players, 2)
        if _confusable(language.spelling(a), language.spelling(b), language)
    ]


def _confusable(a: str, b: str, language: Language) -> bool:
    if (
        max(
            _likeness(a, b, language),
            _likeness(b, a, language),
            Indel.normalized_similarity(_respelt(a, language), _respelt(b, language)),
        )
        >= LIKE
    ):
        return True
    sounds = [re.findall("[A-Z][a-z]*", language.pronounced(name)) for name in (a, b)]
    return all(sounds) and Levenshtein.distance(*sounds) <= 1


@lru_cache(maxsize=4096)
def _likeness(heard: str, name: str, language: Language) -> float:
    if not heard or not name:
        return 0.0
    if joined(heard) == joined(name):
        return EXACT
    if all(word in language.around.hesitations or is_cry(word, language) for word in heard.split()):
        return 0.0  # "Um" is not Mum.
    if heard in language.name_forms(name):
        return SOUNDS_THE_SAME
    if _sound_the_same(heard, name, language) or joined(heard) == joined(name) + "s":
        return SOUNDS_THE_SAME
    if any(heard in language.name_forms(word) for word in name.split()):
        return SHORTENED
    if all(_is_ordinary(word, language) for word in heard.split()) or any(
        word in language.grammar.articles for word in heard.split()
    ):
        return 0.0
    if len(heard) > 2 and name.startswith(heard):
        return SHORTENED
    if len(heard.split()) > len(name.split()):
        return 0.0  # Or "Sophie" would swallow a short word beside it.
    spelling = Indel.normalized_similarity(_respelt(heard, language), _respelt(name, language))
    return min(
        spelling + 0.1 * (language.sound_key(heard) == language.sound_key(name)),
        SOUNDS_THE_SAME - MARGIN - 0.01,
    )


def _sound_the_same(heard: str, name: str, language: Language) -> bool:
    return _respelt(heard, language) == _respelt(name, language) or "" != language.pronounced(
        heard
    ) == language.pronounced(name)


def _respelt(name: str, language: Language) -> str:
    return language.names.sounds(joined(name))


def _is_ordinary(word: str, language: Language) -> bool:
    """An everyday word is taken at its face: "sofa" is not a misspelt Sophie."""
    entry = language.look_up(word)
    if word in language.listed("names") or entry is None:
        return False
    is_grammar = word in (language.grammar.sentence_words | language.grammar.links | language.talk.no_objects)
    return is_grammar or (entry.zipf >= COMMON_ZIPF and bool(entry.roles.strip(Role.PERSON)))
