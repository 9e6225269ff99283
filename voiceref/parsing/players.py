"""Players' names, however a recogniser spells them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz.distance import Indel, Levenshtein

from voiceref.languages import Language
from voiceref.languages.folding import fold, joined
from voiceref.languages.lexicon import Role

EXACT = 1.0
SOUNDS_THE_SAME = 0.95
SHORTENED = 0.85  # "Pete" for Peter, "Mary" for Mary Jane
LIKE = 0.8
MARGIN = 0.04  # By which the best name must beat the next.
COMMON_ZIPF = 2.5


@cache
def _pet_forms(name: str, language: Language) -> frozenset[str]:
    """Every case of every name in the families of this one: "Gosi" for Małgorzata."""
    families = (family for family in language.lines("nicknames") if fold(name) in map(fold, family))
    return frozenset(form for family in families for pet in family for form in language.name_forms(pet))


@dataclass(frozen=True)
class Names:
    """Compares names, in one language."""

    language: Language

    def closest_player(self, heard: str, players: Sequence[str]) -> tuple[str | None, float]:
        """For folded words: the player, and how like their name the words are."""
        (best, player), (second, _) = [*self.ranked(heard, players), (0.0, ""), (0.0, "")][:2]
        return (player, best) if best >= LIKE and best - second >= MARGIN else (None, 0.0)

    def ranked(self, heard: str, players: Sequence[str]) -> list[tuple[float, str]]:
        """How like each player's name the words are, best first."""
        likenesses = (self._likeness(heard, self.language.spelling(player)) for player in players)
        return sorted(zip(likenesses, players, strict=True), reverse=True)

    def are_confusable(self, a: str, b: str) -> bool:
        spelling = Indel.normalized_similarity(self._respelt(a), self._respelt(b))
        if max(self._likeness(a, b), self._likeness(b, a), spelling) >= LIKE:
            return True
        sounds = [re.findall("[A-Z][a-z]*", self.language.pronounced(name)) for name in (a, b)]
        return all(sounds) and Levenshtein.distance(*sounds) <= 1

    @lru_cache(maxsize=4096)  # noqa: B019 (one entry serves every `Names` of a language)
    def _likeness(self, heard: str, name: str) -> float:
        if not heard or not name:
            return 0.0
        if joined(heard) == joined(name):
            return EXACT
        hesitations = self.language.around.hesitations
        if all(word in hesitations or self.language.is_cry(word) for word in heard.split()):
            return 0.0  # "Um" is not Mum.
        if heard in self.language.name_forms(name):
            return SOUNDS_THE_SAME
        if self._sound_the_same(heard, name) or joined(heard) == joined(name) + "s":
            return SOUNDS_THE_SAME
        if any(heard in self.language.name_forms(word) for word in name.split()):
            return SHORTENED
        entry = self.language.look_up(heard)
        may_be_a_name = not self._is_ordinary(heard) or (entry is not None and Role.PERSON in entry.roles)
        if may_be_a_name and heard in _pet_forms(name.split()[0], self.language):
            return SHORTENED
        if all(self._is_ordinary(word) for word in heard.split()) or any(
            word in self.language.grammar.articles for word in heard.split()
        ):
            return 0.0
        if len(heard) > 2 and name.startswith(heard):
            return SHORTENED
        if len(heard.split()) > len(name.split()):
            return 0.0  # Or "Sophie" would swallow a short word beside it.
        spelling = Indel.normalized_similarity(self._respelt(heard), self._respelt(name))
        sounds_alike = self.language.sound_key(heard) == self.language.sound_key(name)
        return min(spelling + 0.1 * sounds_alike, SOUNDS_THE_SAME - MARGIN - 0.01)

    def _sound_the_same(self, heard: str, name: str) -> bool:
        is_pronounced_alike = "" != self.language.pronounced(heard) == self.language.pronounced(name)
        return is_pronounced_alike or self._respelt(heard) == self._respelt(name)

    def _respelt(self, name: str) -> str:
        return self.language.names.sounds(joined(name))

    def _is_ordinary(self, word: str) -> bool:
        """An everyday word is taken at its face: "sofa" is not a misspelt Sophie."""
        entry = self.language.look_up(word)
        if word in self.language.listed("names", "nicknames") or entry is None:
            return False
        grammar = self.language.grammar
        is_grammar = word in grammar.sentence_words | grammar.links | self.language.talk.no_objects
        return is_grammar or (entry.zipf >= COMMON_ZIPF and bool(entry.roles.strip(Role.PERSON)))
