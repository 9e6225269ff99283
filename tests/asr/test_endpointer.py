"""When speech is finished, from scripted words and times."""

import numpy as np
import pytest

from voiceref.asr.endpointer import Awaiting, Endpointer, Heard
from voiceref.asr.heard import Expectation, Hypothesis, Ring, Speech, Tick, Unclear
from voiceref.audio.speech.segments import SPEECH_RATE, Utterance

TABLE = Expectation(("Anna", "Peter"))


class Turn:
    """After a ring at 0. Each utterance lasts half a second."""

    def __init__(self, expectation=TABLE):
        self.endpointer, self.expectation, self.out, self.sounds = Endpointer(), expectation, [], []
        self.endpointer.follow(Ring(0))

    def say(self, t, chances, pause="final", end=None, prominent=True):
        end = end or t + 0.5
        cut = Utterance(t, end, np.zeros(round((end - t) * SPEECH_RATE), np.float32), pause, prominent)
        if sound := self.endpointer.to_hear(cut, self.expectation):
            self.sounds.append((sound.t, sound.end))
            words = tuple(Hypothesis(*pair) for pair in chances.items())
            said = Speech(sound.t, sound.end, words) if words else Unclear(sound.t, sound.end)
            self.out += self.endpointer.hear(sound, said, self.expectation)
        return self

    def wait(self, until):
        self.out += self.endpointer.follow(Tick(until))
        return self

    @property
    def texts(self):
        return [each.speech.text for each in self.out if isinstance(each, Heard)]


def test_a_name_and_its_object_are_each_heard_once_and_delivered_as_one():
    turn = Turn().say(1, {"Anna": 0.95}).wait(2.5)
    assert (turn.out, turn.endpointer.awaiting) == ([], Awaiting.OBJECT)
    turn.say(2.6, {"a kite": 0.7, "a cat": 0.2})
    assert turn.sounds == [(1, 1.5), (2.6, 3.1)]
    assert turn.out[0].speech == Speech(
        1, 3.1, (Hypothesis("Anna, a kite", 0.7), Hypothesis("Anna, a cat", 0.2))
    )


def test_a_name_may_follow_its_object():
    assert Turn().say(1, {"a kite": 0.95}).say(1.9, {"Peter": 0.9}).texts == ["a kite, Peter"]


def test_after_a_likely_name_only_the_rest_of_the_same_breath_is_heard():
    turn = Turn().say(1, {"Anna": 0.7}, "short").say(1, {"a kite": 0.8}, end=2.2)
    assert (turn.sounds, turn.texts) == ([(1, 1.5), (1.5, 2.2)], ["Anna, a kite"])


@pytest.mark.parametrize(
    ("first", "texts"),
    [
        ({"Oh": 0.5, "Anna": 0.3}, ["Anna, a kite"]),
        ({"Oh": 0.8, "Anna": 0.05}, ["Oh", "a kite"]),
        ({"Anna": 0.4, "Peter": 0.3}, ["a kite"]),
        ({"a drum": 0.95}, ["a drum", "a kite"]),
    ],
)
def test_a_blurred_name_counts_only_if_it_is_likely_and_has_no_rival(first, texts):
    assert Turn().say(1, first).say(1.9, {"a kite": 0.95}).wait(9).texts == texts


@pytest.mark.parametrize(
    ("text", "chance", "pause", "is_over"),
    [
        ("Anna, a kite", 0.99, "long", True),
        ("Anna, a kite", 0.99, "short", False),
        ("Anna, a kite", 0.6, "long", False),
        ("a kite", 0.99, "long", False),
    ],
)
def test_only_a_whole_sure_answer_is_delivered_before_it_has_settled(text, chance, pause, is_over):
    turn = Turn().say(1, {text: chance}, pause)
    assert turn.texts == [text] * is_over
    assert turn.say(1, {text: chance}).wait(9).texts == [text]


@pytest.mark.parametrize("opening", [{"Referee": 0.9}, {"Re": 0.1}])
def test_a_sentence_that_goes_on_is_heard_again_whole(opening):
    turn = Turn(Expectation(wants="command")).say(1, opening).say(1.9, {"Referee, undo": 0.9}).wait(9)
    assert (turn.sounds[-1], turn.texts) == ((1, 2.4), ["Referee, undo"])


def test_a_murmur_gives_way_to_a_shout():
    turn = Turn().say(0.2, {"a cow": 0.3}, prominent=False).say(1.4, {"Anna, a kite": 0.9})
    assert turn.texts == ["Anna, a kite"]


def test_a_name_whose_object_is_lost_is_delivered_at_once_with_that():
    name, lost = Turn().say(1, {"Anna": 0.95}).say(2, {}).out
    assert (name.speech.text, lost) == ("Anna", Unclear(2, 2.5))


@pytest.mark.parametrize(
    ("chance", "end", "is_lost"), [(0.4, 2.4, True), (0.9, 2.4, False), (0.4, 1.5, False)]
)
def test_a_long_sound_of_which_only_a_name_is_made_out_is_asked_about_at_once(chance, end, is_lost):
    assert Turn().say(1, {"Anna": chance}, end=end).out[1:] == [Unclear(1, end)] * is_lost


@pytest.mark.parametrize(("answer_s", "lost"), [(6, []), (15, [Unclear(10, 10.5)])])
def test_the_time_to_answer_comes_with_the_expectation(answer_s, lost):
    assert Turn(Expectation(answer_s=answer_s)).say(10, {}).out == lost


def test_a_ring_ends_the_wait():
    turn = Turn().say(1, {"Anna": 0.95})
    name, ring = turn.endpointer.follow(Ring(2))
    assert (name.speech.text, ring) == ("Anna", Ring(2))
