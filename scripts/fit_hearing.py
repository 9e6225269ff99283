"""Fit the weights of voiceref/asr/weights.json, and report on speakers that they were not fitted on.

    .venv/bin/python scripts/fit_hearing.py CLIPS [--turns 400] [--trials FILE] [--write]

CLIPS holds English clips, and a folder such as fr/ for each other language. Each has a manifest.tsv with the
columns file, kind, label and source. The kinds are object, name and voice (any talk), and in CLIPS itself
bell, room (an impulse response) and noise (labelled babble). It needs espeak-ng, and about two seconds of
one core for a turn in three languages. --trials keeps what the engines made of the turns, for the next run.
"""

import argparse
import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from hearing_scenes import Tables, read_clips
from hearing_trials import SYNTHESISED, Said, Trial, Trials

from voiceref.asr import scoring
from voiceref.asr.engines.choosing import open_recognizer
from voiceref.asr.features import Options, options
from voiceref.asr.meanings import Meaning
from voiceref.asr.rehearing import HOPELESS, chance_of
from voiceref.judging.judge import CLEAR
from voiceref.languages import Language, find_language

# How hard all languages' weights are held to 0, and each one's to them.
TOWARDS_NOTHING, TOWARDS_ALL = 0.5, 5.0
BANDS = (0, 0.3, 0.5, 0.7, CLEAR, 0.97, 1)
# Recorded words are all everyday things, and a table's are not. An engine hears a word no differently for
# being off our lists, so each recording also stands for these: a share of all words, and what they lack.
OTHER_WORDS = (
    (0.10, {"everyday"}),
    (0.04, {"everyday", "thing", "familiar", "noun"}),
    (0.08, {"everyday", "thing", "familiar", "noun", "object", "letters", "misfit"}),  # talk
)
NOT_SPEAKERS = (SYNTHESISED, "talk")


@dataclass(frozen=True)
class Example:
    trial: Trial
    offered: Options
    right: list[bool]  # for each row of features

    @cached_property
    def lessons(self) -> list[tuple[float, dict[str, np.ndarray]]]:
        """How much each form of it counts, and its features by name."""
        columns = _columns(self.offered)
        if not self.trial.said.thing or self.trial.source == SYNTHESISED:
            return [(1, columns)]
        found = {each.text for each in self.trial.evidence.found}
        is_found = [each.text in found for each in self.offered.meanings]
        if not any(a and b for a, b in zip(is_found, self.right, strict=False)):
            return [(1, columns)]
        things = [each.said.object for each in self.offered.meanings]
        others = np.array([*(thing != things[self.right.index(True)] for thing in things), True, True])
        return [(1, columns)] + [
            (
                share,
                columns
                | {name: columns[name] * others for name in columns.keys() & {"fits", "may fit", *lacking}},
            )
            for share, lacking in OTHER_WORDS
        ]


@dataclass(frozen=True)
class Doubt:
    """A thing that was not clear, and its chance at each other hearing."""

    source: str
    first: float
    again: list[float]
    right: list[bool]

    @property
    def lessons(self) -> list[tuple[float, dict[str, np.ndarray]]]:
        return [(1, _columns(scoring.hearings(self.first, self.again)))]


def _columns(offered: Options) -> dict[str, np.ndarray]:
    rows = offered.features
    return {name: np.array([row.get(name, 0) for row in rows], float) for name in set().union(*rows)}


def gather(folder: Path, turns: int) -> Iterator[Trial]:
    rng = np.random.default_rng(0)
    tables = Tables(read_clips(folder), rng)
    for own in (folder, *(path.parent for path in sorted(folder.glob("*/manifest.tsv")))):
        language = find_language("en" if own == folder else own.name)
        engine = open_recognizer("auto", None, lambda *_: None, language)
        trials = Trials(engine, language, read_clips(own), tables)
        for _ in range(turns):
            yield from trials.turn(rng)


def examples(trial: Trial) -> dict[str, Example]:
    """One for each set of engines, with the evidence that those alone would have had."""
    both = trial.evidence
    one = replace(both, second=None, suggested=())
    found = {}
    for engines, evidence in {each.engines: each for each in (both, one, replace(one, tried=()))}.items():
        offered = options(evidence, trial.expectation)
        found[engines] = Example(trial, offered, _right(offered.meanings, trial))
    return found


def _right(meanings: Sequence[Meaning], trial: Trial) -> list[bool]:
    said, language = trial.said, trial.expectation.language
    if said == Said():
        is_talk = trial.source == "talk"
        right = [is_talk and (not each.said.object or each.chance > 1 / 2) for each in meanings]
        return [*right, is_talk and not any(right), not is_talk or not meanings]
    if said.words:
        right = [language.spelling(each.text) == language.spelling(said.words) for each in meanings]
    else:
        things = [is_thing(each.said.object, said.thing, language) for each in meanings]
        right = [ok and each.said.player == said.player for ok, each in zip(things, meanings, strict=True)]
        if said.thing and not any(right):
            right = [ok and not each.said.player for ok, each in zip(things, meanings, strict=True)]
    return [*right, not any(right), False]


def is_thing(heard: str | None, said: str | None, language: Language) -> bool:
    """No ear can tell flour from flower."""
    if not (heard and said):
        return heard == said
    a, b = (language.singular(language.spelling(each)) for each in (heard, said))
    return a.replace(" ", "") == b.replace(" ", "") or language.pronounced(a) == (
        language.pronounced(b) or None
    )


def fit(cases: Sequence[Example | Doubt], start: scoring.Weights, pull: float) -> dict[str, float]:
    """The weights under which the right options are likeliest, by Newton's method."""
    lessons = [(count, columns, case.right) for case in cases for count, columns in case.lessons]
    names = sorted(set(start).union(*(columns for _, columns, _ in lessons)))
    counts, sizes = np.array([count for count, *_ in lessons]), [len(right) for *_, right in lessons]
    zeros = np.zeros(max(sizes))
    x = np.hstack(
        [[columns.get(name, zeros[: len(right)]) for name in names] for _, columns, right in lessons]
    ).T
    right, per_row = np.concatenate([right for *_, right in lessons]), np.repeat(counts, sizes)
    firsts = np.cumsum([0, *sizes[:-1]])
    weights = centre = np.array([start.get(name, 0) for name in names], float)

    def shares(sums):
        powers = np.exp(sums - np.repeat(np.maximum.reduceat(sums, firsts), sizes))
        return powers / np.repeat(np.add.reduceat(powers, firsts), sizes)

    def loss(weights):
        chances = np.add.reduceat(shares(x @ weights) * right, firsts)
        return pull * np.square(weights - centre).sum() / 2 - counts @ np.log(chances + 1e-300)

    for _ in range(25):
        chances, wanted = shares(x @ weights), shares(np.where(right, x @ weights, -np.inf))
        slope = x.T @ ((chances - wanted) * per_row) + pull * (weights - centre)
        means = np.add.reduceat(x * chances[:, None], firsts)
        bend = (x.T * chances * per_row) @ x - (means.T * counts) @ means + pull * np.eye(len(names))
        step = np.linalg.solve(bend, slope)
        if slope @ step < 0.1:
            break
        before = loss(weights)
        weights = next((w for w in (weights - step / 2**i for i in range(9)) if loss(w) < before), weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_all(cases: Sequence[dict[str, Example]]) -> dict[str, dict[str, dict[str, float]]]:
    """By engines and language. Each language starts from what all of them share."""
    fitted = {}
    for engines in sorted({engines for case in cases for engines in case}):
        own = [case[engines] for case in cases if engines in case]
        shared = fit(own, {}, TOWARDS_NOTHING)
        fitted[engines] = {"any": shared}
        for code in sorted({each.trial.code for each in own}):
            fitted[engines][code] = fit(
                [each for each in own if each.trial.code == code], shared, TOWARDS_ALL
            )
    return fitted


def heard(case: dict[str, Example], fitted, most: str = "both") -> tuple[Trial, scoring.Scored, str]:
    """As the recogniser would hear it: by the search alone if that is sure, else with the `most` engines."""
    for engines in ("search", next(each for each in (most, "candidates", "search") if each in case)):
        trial = case[engines].trial
        scored = scoring.weighed(case[engines].offered, fitted[engines][trial.code], trial.expectation)
        if scored.is_settled:
            break
    return trial, scored, engines


def held_out(cases: Sequence[dict[str, Example]]) -> Iterator[tuple[dict[str, Example], dict]]:
    """Each recorded case, with weights that were fitted without its source, in any language."""
    for source in sorted({case["search"].trial.source for case in cases}.difference(NOT_SPEAKERS)):
        fitted = fit_all([case for case in cases if case["search"].trial.source != source])
        yield from ((case, fitted) for case in cases if case["search"].trial.source == source)


def doubts(unseen: Sequence[tuple[dict[str, Example], dict]]) -> Iterator[Doubt]:
    for case, fitted in unseen:
        trial, scored, _ = heard(case, fitted)
        best, expectation = next(iter(scored.hypotheses), None), trial.expectation
        if trial.again and best and best.proposal.object and HOPELESS <= best.confidence < CLEAR:
            again = (heard(examples(each), fitted)[1].hypotheses for each in trial.again)
            chances = [chance_of(best, each, expectation) for each in again]
            is_right = is_thing(best.proposal.object, trial.said.thing, expectation.language)
            yield Doubt(trial.source, best.confidence, chances, [is_right, not is_right])


def report_doubts(doubtful: Sequence[Doubt]) -> None:
    cleared = []
    for source in {each.source for each in doubtful}:
        weights = fit([each for each in doubtful if each.source != source], {}, TOWARDS_NOTHING)
        own = (each for each in doubtful if each.source == source)
        cleared += [
            each.right[0] for each in own if scoring.reheard(each.first, each.again, weights) >= CLEAR
        ]
    print(f"Of {len(doubtful)} doubtful things, {sum(each.right[0] for each in doubtful)} were right.")
    print(f"A second hearing made {len(cleared)} clear, of which {sum(cleared)} were right.")


def report(title: str, results: Sequence[tuple[Trial, scoring.Scored, str]]) -> None:
    outcomes = []
    for trial, scored, _ in results:
        best = scored.hypotheses[0] if scored.hypotheses else None
        said = best.proposal if best else None
        is_right = bool(said) and is_thing(said.object, trial.said.thing, find_language(trial.code))
        outcomes.append((trial, said, is_right, best.confidence if said and said.object else 0))
    things = [each for each in outcomes if each[0].said.thing]
    loud = [(trial, ok) for trial, _, ok, _ in things if trial.crowd_db == -15]
    spelling = find_language(results[0][0].code).spelling
    figures = {
        "objects right": [ok for _, _, ok, _ in things],
        "loud, fitting the cards": [ok for trial, ok in loud if spelling(trial.said.thing) in trial.favoured],
        "loud, no cards known": [ok for trial, ok in loud if not trial.favoured],
        "not fitting the cards": [
            ok
            for trial, _, ok, _ in things
            if trial.favoured and spelling(trial.said.thing) not in trial.favoured
        ],
        "names right": [
            bool(said) and said.player == trial.said.player
            for trial, said, _, _ in outcomes
            if trial.said.player
        ],
        "names made up": [
            bool(said and said.player) for trial, said, _, _ in outcomes if not trial.said.player
        ],
        "objects made of a murmur": [sure > 0 for trial, _, _, sure in outcomes if trial.said == Said()],
        "wrong and yet sure": [sure >= CLEAR and not ok for _, _, ok, sure in things],
        "right and sure": [sure >= CLEAR and ok for _, _, ok, sure in things],
        "sure words that are wrong": [not ok for _, _, ok, sure in outcomes if sure >= CLEAR],
        "settled by the search alone": [by == "search" for trial, _, by in results if trial.said.thing],
    }
    for low, high in pairwise(BANDS):
        figures[f"right at confidence {low} to {high}"] = [
            ok for _, _, ok, sure in outcomes if low < sure <= high
        ]
    print(title)
    for name, values in figures.items():
        print(f"  {name:36}{100 * sum(values) / max(1, len(values)):5.1f} % of {len(values)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clips", type=Path)
    parser.add_argument("--turns", type=int, default=400, help="in each language")
    parser.add_argument("--trials", type=Path, help="a file of your own making: it is a pickle")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    if arguments.trials and arguments.trials.exists():
        trials = pickle.loads(arguments.trials.read_bytes())
    else:
        trials = list(gather(arguments.clips, arguments.turns))
        if arguments.trials:
            arguments.trials.write_bytes(pickle.dumps(trials))
    cases = [examples(trial) for trial in trials]
    unseen = list(held_out(cases))
    doubtful = list(doubts(unseen))
    if arguments.write:
        text = json.dumps(fit_all(cases) | {"again": {"any": fit(doubtful, {}, TOWARDS_NOTHING)}}, indent=1)
        Path(scoring.__file__).with_name("weights.json").write_text(f"{text}\n", encoding="utf-8")
    for code in sorted({trial.code for trial in trials}):
        own = [(case, fitted) for case, fitted in unseen if case["search"].trial.code == code]
        for most, title in (("both", "with Parakeet"), ("candidates", "Whisper alone")):
            if any(most in case for case, _ in own):
                report(f"{code}, {title}", [heard(case, fitted, most) for case, fitted in own])
    report_doubts(doubtful)


if __name__ == "__main__":
    main()
