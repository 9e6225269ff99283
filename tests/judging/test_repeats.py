import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.judging.judge import CLEAR, Heard, Judge, Repeat
from voiceref.judging.rulings import Rulings
from voiceref.judging.verdicts import Reason, Verdict
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH


def clearly(*names):
    return [Heard(name) for name in names]


def test_a_new_object_is_no_repeat():
    assert Judge(ENGLISH).find_repeat(Heard("hose"), clearly("horse", "sofa")) is None
    assert Judge(ENGLISH).find_repeat(Heard("hose"), []) is None


def test_a_certain_repeat_beats_an_earlier_doubt():
    repeat = Judge(ENGLISH).find_repeat(Heard("poodle"), clearly("dog", "sofa", "poodles"))
    assert repeat == Repeat(2, Verdict.SAME, Reason.PLURAL, rememberable=False)


def test_the_likeliest_doubt_is_asked():
    assert Judge(ENGLISH).find_repeat(Heard("flower"), clearly("rose", "flour")).reason is Reason.HOMOPHONE


@given(st.floats(0, CLEAR, exclude_max=True), st.sampled_from(["sofa", "couch", "pouffe"]), st.booleans())
def test_a_shaky_word_never_penalises(confidence, name, is_earlier):
    rulings = Rulings(ENGLISH)
    rulings.remember("sofa", "pouffe", True)
    pair = [Heard("sofa"), Heard(name, confidence)]
    later, earlier = pair if is_earlier else reversed(pair)
    assert Judge(ENGLISH, rulings).find_repeat(later, [earlier]) == Repeat(
        0, Verdict.UNSURE, Reason.SHAKY, False
    )


def test_a_clear_hearing_beats_an_earlier_shaky_one():
    assert Judge(ENGLISH).find_repeat(Heard("sofa"), [Heard("sofa", 0.3), Heard("couch")]).index == 1


def test_what_was_nearly_heard_is_asked_both_ways():
    doubtful, asked = Heard("cattle", 0.6, ("kettle",)), Repeat(0, Verdict.UNSURE, Reason.NEARLY_HEARD, False)
    assert Judge(ENGLISH).find_repeat(doubtful, clearly("kettle")) == asked
    assert Judge(ENGLISH).find_repeat(Heard("kettle"), [doubtful]) == asked
    assert Judge(ENGLISH).find_repeat(Heard("cattle", 0.6), clearly("kettle")) is None


def test_only_likely_readings_are_alternatives():
    readings = [("cattle", 0.5), (None, 0.2), ("kettle", 0.2), ("cattle", 0.1), ("cuttle", 0.01)]
    assert Heard.from_readings(readings) == Heard("cattle", 0.5, ("kettle",))
    assert Heard.from_readings([(None, 0.9), ("kettle", 0.1)]) is None
    assert Heard.from_readings([]) is None


@pytest.mark.parametrize(
    ("earlier", "later", "kept"),
    [
        (Heard("dog"), Heard("poodle"), True),
        (Heard("glass"), Heard("glasses"), True),
        (Heard("sofa"), Heard("couch"), True),
        (Heard("dog"), Heard("dogs"), False),
        (Heard("flour"), Heard("flower"), False),
        (Heard("dog", 0.5), Heard("poodle"), False),
        (Heard("cat"), Heard("cap", 0.85, ("cat",)), False),
    ],
)
def test_only_two_different_clear_words_are_rememberable(earlier, later, kept):
    assert Judge(ENGLISH).rememberable(earlier, later) is kept


def test_rulings_overrule_the_judge():
    rulings = Rulings(ENGLISH)
    rulings.remember("dog", "poodle", True)
    rulings.remember("sofa", "couch", False)
    assert Judge(ENGLISH, rulings).find_repeat(Heard("dogs"), clearly("poodle")) == Repeat(
        0, Verdict.SAME, Reason.RULING, True
    )
    assert Judge(ENGLISH, rulings).find_repeat(Heard("couch"), clearly("sofa")) is None
    assert Judge(ENGLISH, rulings).find_repeat(Heard("couch"), clearly("sofa", "couch")).index == 1


def test_the_table_is_not_pestered():
    rng, objects = random.Random(1), clearly(*fit_table(ENGLISH).objects)
    evenings = (rng.sample(objects, 41) for _ in range(500))
    assert sum(Judge(ENGLISH).find_repeat(new, named) is not None for new, *named in evenings) < 25
