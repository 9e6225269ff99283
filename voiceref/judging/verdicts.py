"""Whether a later object repeats an earlier one, and why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz.distance import OSA

from voiceref.judging.meaning import Meaning, meaning
from voiceref.judging.terms import TWO_SLIPS, Term
from voiceref.languages import ENGLISH, Language
from voiceref.languages.folding import joined

ALIKE = 0.75  # The share of letters that two spellings of a word have in common.


class Verdict(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    UNSURE = "unsure"


class Reason(StrEnum):
    IDENTICAL = "identical"
    PLURAL = "plural"
    SPELLING = "spelling"
    SYNONYM = "synonym"
    DODGE = "dodge"
    RULING = "ruling"
    KIND = "kind"
    HOMOPHONE = "homophone"
    OTHER_MEANING = "other_meaning"
    CLOSE_MEANING = "close_meaning"
    NEARLY_HEARD = "nearly_heard"
    SHAKY = "shaky"
    UNRELATED = "unrelated"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: Reason


UNRELATED = Judgement(Verdict.DIFFERENT, Reason.UNRELATED)


def judge(earlier: str, later: str, language: Language = ENGLISH) -> Judgement:
    """By the words alone, as if both were clearly heard. The order makes no difference."""
    return compare(meaning(earlier, language), meaning(later, language))


def compare(a: Meaning, b: Meaning) -> Judgement:
    if not a.may_clash(b):
        return UNRELATED
    if reason := _certainty(a, b):
        if a.homograph != b.homograph or _differ_in_gender(a, b):
            return Judgement(Verdict.UNSURE, Reason.OTHER_MEANING)
        return Judgement(Verdict.SAME, reason)
    if reason := _doubt(a, b):
        return Judgement(Verdict.UNSURE, reason)
    return UNRELATED


def _certainty(a: Meaning, b: Meaning) -> Reason | None:
    if joined(a.said.name) == joined(b.said.name):
        return Reason.IDENTICAL
    if a.core.key != b.core.key and a.core.stem == b.core.stem:
        return None
    if a.said.key == b.said.key:
        is_plural = len({joined(a.language.singular(each.said.name)) for each in (a, b)}) == 1
        return Reason.PLURAL if is_plural else Reason.SPELLING
    if a.core.key == b.core.key:
        return Reason.DODGE
    return Reason.SYNONYM if _are_synonyms(a.core, b.core) else None


def _differ_in_gender(a: Meaning, b: Meaning) -> bool:
    if a.gender and b.gender and a.language.head(a.core.name) == a.language.head(b.core.name):
        return a.gender != b.gender
    return a.has_other_gender != b.has_other_gender


def _are_synonyms(a: Term, b: Term) -> bool:
    if a.synonyms & b.synonyms:
        return True
    if a.neighbours & b.neighbours or _are_apart(a, b):
        return False
    if a.as_specific & b.synonyms or b.as_specific & a.synonyms:
        return False
    if a.is_known and b.is_known:
        return _are_one_to_wordnet(a, b) or bool(a.rewordings & b.rewordings and a.senses & b.senses)
    return bool(a.rewordings & b.rewordings) and not (a.is_one_word or b.is_one_word)


def _are_one_to_wordnet(a: Term, b: Term) -> bool:
    """Trusted no further than this, for it makes a hedgehog a porcupine and a bungalow a cottage."""
    if a.senses & b.senses and _are_spelt_alike(a, b):
        return bool(a.sounds & b.sounds) or not (a.sounds and b.sounds)
    if a.is_listed and b.is_listed:
        return False
    return bool(a.first_sense & b.first_sense) and a.is_unambiguous and b.is_unambiguous


def _are_apart(a: Term, b: Term) -> bool:
    is_listed_apart = a.strangers & b.synonym_keys or b.strangers & a.synonym_keys
    is_listed_close = a.on_lines("close") & b.neighbours or b.on_lines("close") & a.neighbours
    return bool(is_listed_apart) and not is_listed_close


def _doubt(a: Meaning, b: Meaning) -> Reason | None:
    x, y = a.core, b.core
    if x.stem == y.stem:
        return Reason.OTHER_MEANING
    if x.loose_key == y.loose_key and (x.is_misspelt or y.is_misspelt):
        return Reason.SPELLING
    if a.sounds & b.sounds:
        return Reason.HOMOPHONE
    if _are_apart(x, y):
        return None
    if a.as_specific & y.as_general or b.as_specific & x.as_general:
        return Reason.KIND
    if x.neighbours & y.neighbours or _share_a_sense(x, y) or _are_reworded(a, b):
        return Reason.CLOSE_MEANING
    return Reason.SPELLING if _is_misspelt(x, y) or _is_misspelt(y, x) else None


def _share_a_sense(a: Term, b: Term) -> bool:
    """Not counting one that is rare for both, or for one beside an everyday word: a lid is no hat.

    Any sense counts for a name and its short form, as "tackle" is of "fishing tackle".
    """
    is_clipped = _is_short_for(a, b) or _is_short_for(b, a)
    is_telling = is_clipped or ((a.is_unambiguous or b.is_unambiguous) and not (a.is_listed or b.is_listed))
    return bool(a.senses & b.senses) if is_telling else a.may_mean(b) or b.may_mean(a)


def _is_short_for(short: Term, long: Term) -> bool:
    """A cherry is not short for a cherry tree."""
    first, _, last = long.name.rpartition(" ")
    is_classified = last in long.language.dodges.classifiers
    return short.name == last or (short.name == first and not is_classified)


def _are_reworded(a: Meaning, b: Meaning) -> bool:
    if a.word_order == b.word_order:
        return True
    if a.core.near_rewordings & b.core.near_rewordings:
        return not (a.core.is_one_word and b.core.is_one_word)
    # A paper bag is no plastic bag.
    return a.made_of_anything == b.made_of_anything and not (a.core.is_known and b.core.is_known)


def _is_misspelt(word: Term, other: Term) -> bool:
    if not word.is_misspelt:
        return False
    allowed = 2 if len(word.name) >= TWO_SLIPS and " " not in word.name else 1
    is_slip = (
        bool(word.slips & other.slips) and OSA.distance(joined(word.name), joined(other.name)) <= allowed
    )
    return is_slip or _are_spelt_alike(word, other)


def _are_spelt_alike(a: Term, b: Term) -> bool:
    """Never enough by itself: a horse is no hose."""
    sound_alike = a.language.sound_key(a.name) == a.language.sound_key(b.name)
    return sound_alike and OSA.normalized_similarity(a.key, b.key) >= ALIKE


class Index:
    """Many names, ready to be held against one at a time."""

    def __init__(self, names: Sequence[str], language: Language) -> None:
        self.language = language
        self._meanings = [meaning(name, language) for name in names]
        self._by_tag: dict[str, list[int]] = defaultdict(list)
        self._by_reach: dict[str, list[int]] = defaultdict(list)
        for i, known in enumerate(self._meanings):
            for tag in known.tags:
                self._by_tag[tag].append(i)
            for tag in known.reach:
                self._by_reach[tag].append(i)

    def clashes(self, earlier: str) -> set[int]:
        """The positions of the names that would be called or questioned after this one."""
        known = meaning(earlier, self.language)
        near = {i for tag in known.reach for i in self._by_tag.get(tag, ())}
        near.update(i for tag in known.tags for i in self._by_reach.get(tag, ()))
        return {i for i in near if compare(known, self._meanings[i]) is not UNRELATED}
