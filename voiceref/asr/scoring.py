"""The one function that turns the engines' evidence into calibrated chances.

An option's chance is in proportion to the exponential of its weighted features. The weights are data,
which scripts/fit_hearing.py fits.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from voiceref.asr.evidence import Evidence
from voiceref.asr.features import Options, options
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.meanings import Meaning, key_of, may_be_second
from voiceref.languages import Language

SURE = 0.97

Weights: TypeAlias = Mapping[str, float]


@dataclass(frozen=True)
class Scored:
    hypotheses: tuple[Hypothesis, ...]  # one for each meaning, best first; none for a mere noise
    is_settled: bool  # It is sure in every part, and by its sound too: more candidates would change nothing.


def score(evidence: Evidence, expectation: Expectation) -> Scored:
    weights = weights_for(evidence.engines, expectation.language)
    return weighed(options(evidence, expectation), weights, expectation)


def weighed(offered: Options, weights: Weights, expectation: Expectation) -> Scored:
    *chances, _, noise = _chances(offered, weights)
    if noise > 1 / 2 or not chances:
        return Scored((), noise >= SURE)
    ranked = sorted(zip(chances, offered.meanings, strict=True), key=lambda pair: -pair[0])
    chance, best = ranked[0]
    if may_be_second(best, expectation):  # Either of the two may be the answer.
        ranked = [(chance / 2, meaning) for chance, meaning in ranked]
    return Scored(_by_object(ranked, expectation.language), chance >= SURE and best.chance > 1 / 2)


def no_surer(evidence: Evidence, expectation: Expectation) -> tuple[Hypothesis, ...]:
    """For an engine with no weights of its own: put in order as usual, but never surer than it said."""
    offered = options(evidence, expectation)
    chances = _chances(offered, weights_for(evidence.engines, expectation.language))
    ranked, most = [], 1.0
    for _, meaning in sorted(zip(chances, offered.meanings, strict=False), key=lambda pair: -pair[0]):
        most = min(most, meaning.chance)
        ranked.append(Hypothesis(meaning.text, most, meaning.said))
    return tuple(ranked)


def hearings(first: float, again: Sequence[float]) -> Options:
    """That a doubtful word was right, and that it was not, given its chance at each hearing."""
    chances = np.clip([first, *again], 1 - SURE, SURE)
    odds = np.log(chances / (1 - chances))
    return Options((), [{"right": 1, "first": odds[0], "again": odds[1:].mean()}, {}])


def reheard(first: float, again: Sequence[float], weights: Weights) -> float:
    return _chances(hearings(first, again), weights)[0]


@cache
def weights_for(engines: str, language: Language) -> Weights:
    """A language that has not been fitted takes those that were fitted on all the others together."""
    fitted: dict[str, Weights] = json.loads(Path(__file__).with_name("weights.json").read_bytes())[engines]
    return fitted.get(language.code, fitted["any"])


def _chances(offered: Options, weights: Weights) -> list[float]:
    sums = np.array([sum(weights.get(name, 0) * row[name] for name in row) for row in offered.features])
    shares = np.exp(sums - sums.max())
    return [*map(float, shares / shares.sum())]


def _by_object(ranked: Sequence[tuple[float, Meaning]], language: Language) -> tuple[Hypothesis, ...]:
    """The same object with and without a name are no rivals, but two players are."""
    kept: dict[tuple[str | None, str], Hypothesis] = {}
    for chance, meaning in ranked:
        player, thing = key = key_of(meaning.text, meaning.said, language)
        agreeing = (each for each in kept if each[1] == thing and None in (each[0], player))
        key = next(agreeing, key)
        likeliest = kept.get(key, Hypothesis(meaning.text, 0, meaning.said))
        kept[key] = Hypothesis(likeliest.text, likeliest.confidence + chance, likeliest.proposal)
    return tuple(sorted(kept.values(), key=lambda each: -each.confidence))
