"""A word is heard a second time only where that could decide a repeat."""

from dataclasses import replace

import numpy as np
import pytest

from voiceref import Setup, new_table
from voiceref.asr.heard import Expectation, Hypothesis, Reheard, Ring, Speech, Tick
from voiceref.asr.rehearing import Rehearing
from voiceref.judging.judge import CLEAR

SOUND = np.zeros(16_000, np.float32)


class Engine:
    def __init__(self, chances):
        self.heard, self.calls = [Hypothesis(*pair) for pair in chances.items()], 0

    def __call__(self, samples, expectation):
        self.calls += 1
        return self.heard


def check(rehearing, text, confidence, *named):
    return rehearing.checked(Speech(0, 1, (Hypothesis(text, confidence),)), SOUND, Expectation(named=named))


@pytest.mark.parametrize(
    ("confidence", "named"),
    [(0.8, ("drum", 1)), (0.95, ("sofa", 1)), (0.3, ("sofa", 1)), (0.8, ("sofa", 0))],
    ids=["no repeat", "clear already", "hopeless", "the earlier one was only overheard"],
)
def test_one_hearing_is_enough(confidence, named):
    engine = Engine({"a sofa": 0.99})
    assert check(Rehearing(engine), "a sofa", confidence, named).hypotheses[0].confidence == confidence
    assert engine.calls == 0


@pytest.mark.parametrize(
    ("again", "least", "most"), [({"a sofa": 0.99}, CLEAR, 1), ({"a soda": 0.9, "sofas": 0.05}, 0, 0.7)]
)
def test_it_changes_how_sure_the_word_is_and_never_the_word(again, least, most):
    (best,) = check(Rehearing(Engine(again)), "a sofa", 0.8, ("couch", 1)).hypotheses
    assert best.text == "a sofa"
    assert least < best.confidence < most


def test_the_earlier_word_is_heard_again_too():
    rehearing = Rehearing(Engine({"a sofa": 0.98}))
    check(rehearing, "a sofa", 0.8)
    reheard = check(rehearing, "a sofa", 0.99, ("sofa", 0.8)).reheard
    assert reheard == Reheard("sofa", 0.8, reheard.confidence)
    assert reheard.confidence > CLEAR


@pytest.mark.parametrize(("reheard", "penalties"), [(None, 0), (Reheard("sofa", 0.8, 0.95), 1)])
def test_the_table_calls_a_repeat_of_a_word_that_has_become_clear(reheard, penalties):
    table = new_table(Setup(("Anna", "Peter")))
    first = Speech(1.5, 2, (Hypothesis("Anna, a sofa", 0.8),))
    again = Speech(10.5, 11, (Hypothesis("Peter, a sofa", 0.99),))
    for noticed in (Ring(1), first, Tick(9), Ring(10), replace(again, reheard=reheard)):
        table.notice(noticed)
    assert len(table.state.penalties) == penalties
