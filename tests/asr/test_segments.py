"""Finding speech, and taking the bell out of it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sounds import Played, Scene, bell, hiss, speech

from voiceref.asr.listener import Listener
from voiceref.audio.bell.detector import BellDetector
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech.pauses import after_first_word
from voiceref.audio.speech.segments import SPEECH_RATE, Segmenter, Utterance
from voiceref.audio.speech.tones import without_tones
from voiceref.audio.speech.voicing import Voicing

pytestmark = pytest.mark.slow
ANSWER = "A yellow bicycle."
STORY = "and then we all went down to the harbour where my uncle was mending an old sailing boat with his men"


def narrow(samples):
    return resample(samples, RATE, SPEECH_RATE)


def utterances(scene):
    listener = Listener(BellDetector(None), lambda: None)
    cues = listener.cues(Played(scene.samples))
    return [cue for cue in cues if isinstance(cue, Utterance) and cue.settled]


def chatter(scene, seconds, db):
    story = speech(STORY, "Sophie", db=db)
    return scene.add(np.resize(story, round(seconds * RATE)))


@pytest.mark.parametrize(("db", "hiss_db"), [(-26, -66), (-50, -80), (-26, -42), (-26, None)])
def test_an_answer_is_found_under_the_ringing_bell_at_any_level(db, hiss_db):
    scene = Scene(hiss_db).pause(2).ring().pause(0.5).say(ANSWER, "Peter", db=db).pause(3)
    (found,) = [utterance for utterance in utterances(scene) if utterance.end > 2.4]
    assert found.t == pytest.approx(scene.lines[0].t, abs=0.15)
    assert found.end == pytest.approx(scene.lines[0].end, abs=0.2)


def test_speech_is_split_at_a_ring():
    scene = chatter(Scene().pause(1.5), 3.5, -26).pause(2).ring().pause(3)
    found = utterances(scene)
    assert all(utterance.end <= 3.5 or utterance.t >= 3.5 for utterance in found)
    assert found[0].end < 3.5 < found[-1].t


def test_an_answer_begun_just_before_its_ring_stays_whole():
    scene = Scene().pause(1.5).add(speech(ANSWER, "Peter")).pause(0.25).ring().pause(3)
    (found,) = utterances(scene)
    assert found.t < 1.65


@pytest.mark.parametrize("gap_s", [0.2, 0.28, 0.8])
def test_speech_that_ended_before_a_ring_keeps_its_own_end(gap_s):
    said = Scene().pause(1.5).say(ANSWER, "Peter")
    (alone,) = utterances(Scene().pause(1.5).say(ANSWER, "Peter").pause(2))
    found = utterances(said.pause(alone.end + gap_s - said.t).ring().pause(2))
    assert (found[0].t, found[0].end) == pytest.approx((alone.t, alone.end), abs=0.05)


def test_a_bell_struck_late_in_a_word_is_taken_out_too():
    words = narrow(speech(ANSWER, "Peter"))
    ringing = np.pad(narrow(bell(db=-6)), (len(words) // 2, 0))[: len(words)]
    assert np.std(without_tones(words + ringing) - words) < 0.3 * np.std(ringing)


def test_an_answer_ends_though_the_chatter_does_not():
    scene = chatter(Scene(), 12, -40).pause(6).answer(ANSWER, "Peter").pause(4)
    line = scene.lines[0]
    answer = next(utterance for utterance in utterances(scene) if utterance.end > line.t + 0.5)
    assert answer.end == pytest.approx(line.end, abs=0.25)


def test_talk_without_a_break_comes_in_short_pieces():
    found = utterances(chatter(Scene(), 20, -26).pause(20))
    assert len(found) >= 4
    assert max(len(utterance.samples) for utterance in found) < 6 * SPEECH_RATE


@settings(max_examples=10)
@given(st.integers(50, 5000))
def test_the_size_of_blocks_changes_nothing(size):
    sound = narrow(Scene().pause(1.2).say(ANSWER, "Peter").pause(0.6).samples)
    segmenter = Segmenter()
    pieces = [found for i in range(0, len(sound), size) for found in segmenter.feed(sound[i : i + size])]
    assert pieces
    for piece, whole in zip(pieces, Segmenter().feed(sound), strict=True):
        assert (piece.t, piece.end) == (whole.t, whole.end)
        assert np.array_equal(piece.samples, whole.samples)


def test_the_bell_is_taken_out_and_the_speech_is_left():
    words = narrow(speech(ANSWER, "Peter"))
    ringing = narrow(bell(db=-6))[SPEECH_RATE // 4 :][: len(words)]
    assert np.std(without_tones(words + ringing) - words) < 0.2 * np.std(ringing)
    assert np.std(without_tones(words) - words) < 0.1 * np.std(words)


def test_speech_is_told_from_other_sounds():
    voicing = Voicing()
    assert voicing.is_speech(narrow(speech(ANSWER, "Peter", db=-55)))
    assert not any(voicing.is_speech(narrow(sound)) for sound in (hiss(1, -20), bell()[:RATE], hiss(1) * 0))


def test_the_word_after_a_name_is_found_behind_the_shortest_break():
    name, thing = (narrow(speech(words, "Peter")) for words in ("Anna", "A lemon"))
    lead, gap = np.zeros(SPEECH_RATE // 4, np.float32), np.zeros(SPEECH_RATE // 10, np.float32)
    rest = after_first_word(np.concatenate([lead, name, gap, thing, gap]))
    assert len(thing) + len(gap) <= len(rest) < len(thing) + 4 * len(gap)
    unbroken = np.random.default_rng(0).standard_normal(2 * SPEECH_RATE).astype(np.float32)
    assert after_first_word(unbroken) is unbroken
