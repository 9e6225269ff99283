"""What speaks for each meaning of an utterance, as named numbers. What has been named is not among them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.meanings import Meaning, meanings
from voiceref.asr.nouns import COMMON_ZIPF, MOST_SOUNDED, nearness, sound_of
from voiceref.languages import Language
from voiceref.parsing.summons import mentions_referee
from voiceref.parsing.things import familiarity

LEAST_CHANCE = 1e-7  # An engine's smaller chances say nothing more.

Features: TypeAlias = dict[str, float]


@dataclass(frozen=True)
class Options:
    """What an utterance may have been."""

    meanings: Sequence[Meaning]
    features: Sequence[Features]  # of each meaning; then of words that no engine thought of; then of a noise


def options(evidence: Evidence, expectation: Expectation) -> Options:
    first = meanings((*evidence.found, *evidence.tried, *evidence.suggested), expectation)
    rows = [_sense(meaning, evidence.seconds, expectation) for meaning in first.values()]
    second = meanings([Hypothesis(*each) for each in (evidence.second or {}).items()], expectation)
    # The second engine often passes over a name, so only its things count.
    things: dict[str, float] = defaultdict(float)
    for (_, thing), meaning in second.items():
        things[thing] += meaning.chance
    engines = {"first": ([each.chance for each in first.values()], meanings(evidence.found, expectation))}
    if evidence.second is not None:
        engines["second"] = [things[thing] for _, thing in first], second
    unheard: Features = {"unheard": 1, "misfit": bool(expectation.favoured)}
    noise: Features = {
        "noise": 1,
        "noise by contrast": evidence.contrast_db / 10,
        "noise by length": math.log(evidence.seconds),
        "noise by caption": evidence.noise,
    }
    for engine, (chances, found) in engines.items():
        alike = _alike(first.values(), found.values(), expectation.language)
        for row, chance, near in zip(rows, chances, alike, strict=True):
            row.update({engine: _log(chance), f"{engine}, sure": chance, f"{engine}, alike": _log(near)})
        best = _log(max((each.chance for each in found.values()), default=0))
        unheard[f"unheard by {engine}'s best"] = noise[f"noise by {engine}'s best"] = best
    return Options([*first.values()], [*rows, unheard, noise])


def _alike(wanted: Iterable[Meaning], found: Iterable[Meaning], language: Language) -> list[float]:
    """For each meaning, an engine's chance for words that sound like it."""
    heard: dict[str, float] = defaultdict(float)
    for each in found:
        heard[each.said.object or each.text] += each.chance
    sounds = [sound_of(each.said.object or each.text, language) for each in wanted]
    return [*map(float, nearness(sounds, heard, language))]


def _sense(meaning: Meaning, seconds: float, expectation: Expectation) -> Features:
    """How likely a table is to say this, and in so long a sound."""
    language, said = expectation.language, meaning.said
    words = language.spelling(meaning.text)
    pace = math.log((len(words) + 5) / (10 * seconds))
    features: Features = {"pace": pace, "pace squared": pace**2}
    if words in map(language.spelling, expectation.phrases):
        return features | {"reply": 1}
    if words in language.talk.shouts:
        return features | {"shout": 1}
    if mentions_referee(meaning.text, language):
        return features | {"summons": 1, "words": math.log(len(words.split()))}
    if said.object and said.form != "sentence" and expectation.wants != "reply":
        return features | _thing(said.object, expectation) | {"with a name": bool(said.player)}
    if said.player and not said.object:
        return features | {"name alone": 1}
    return features | {"words": math.log(len(words.split()))}


def _thing(name: str, expectation: Expectation) -> Features:
    language = expectation.language
    spelt = language.spelling(name)
    forms = {name, spelt, language.singular(spelt)}
    if forms & language.ear.obscene:  # It would be read back, so it is never guessed at.
        return {"object": 1}
    is_worded = language.is_known_thing(spelt) or all(map(language.look_up, language.singular(spelt).split()))
    known = familiarity(name, language) * is_worded
    fits, may_fit = _among(forms, expectation.favoured), _among(forms, expectation.possible)
    return {
        "object": 1,
        "noun": language.is_known_noun(spelt) or known > 0,
        "thing": known > 0,
        "familiar": min(known, COMMON_ZIPF),
        "everyday": any(map(language.is_listed, forms)),
        "letters": math.log(len(spelt)),
        "fits": fits,
        "may fit": may_fit,
        "misfit": bool(expectation.favoured) and not (fits or may_fit),
    }


def _among(forms: set[str], names: frozenset[str]) -> float:
    """0 if it is not; else more, the shorter the list."""
    return 0 if forms.isdisjoint(names) else math.log1p(MOST_SOUNDED / len(names))


def _log(chance: float) -> float:
    return math.log(chance + LEAST_CHANCE)
