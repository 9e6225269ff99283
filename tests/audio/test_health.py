from itertools import groupby

import numpy as np
import pytest
from support.sounds import Scene, bell, gain, hiss, speech

from voiceref.audio.devices.health import Health
from voiceref.audio.sound import RATE, frames, silence

BLOCK = RATE // 50


def faults(*sounds):
    """Each change of verdict, with the second in which it came."""
    health = Health()
    verdicts = enumerate(health.feed(block) for block in frames(np.concatenate(sounds), BLOCK, BLOCK))
    changes = [(fault, next(run)[0] * BLOCK / RATE) for fault, run in groupby(verdicts, lambda v: v[1])]
    return [(fault, round(t)) for fault, t in changes[1:]]


def test_a_muted_microphone_is_a_fault_until_it_hisses_again():
    assert faults(hiss(3), silence(5), hiss(1)) == [("silent", 5), (None, 8)]


def test_muting_is_noticed_in_a_room_that_was_never_quiet():
    assert faults(hiss(11, db=-30), silence(3)) == [("silent", 13)]


def test_a_microphone_stuck_at_one_value_is_silent():
    assert faults(hiss(3), silence(3) + 0.2) == [("silent", 5)]


@pytest.mark.slow
def test_silence_from_the_start_is_a_fault_that_the_first_sound_ends_for_good():
    words = speech("Anna, a kettle.")
    assert faults(silence(6), words, silence(9), words, silence(9)) == [("silent", 2), (None, 6)]


def gated(sound, db=-60):
    """Zeros from half a second after the sound falls under `db`."""
    blocks = frames(sound, BLOCK, BLOCK)
    is_open = np.convolve(blocks.std(axis=1) > gain(db), np.ones(25))[: len(blocks)] > 0
    return (blocks * is_open[:, None]).ravel()


@pytest.mark.parametrize("db", [-10, -22, -30, -40])
def test_a_fading_ring_through_a_noise_gate_is_no_hiss(db):
    assert faults(gated(Scene().pause(1).ring(db=db).pause(8).ring(db=db).pause(8).samples)) == []


def test_long_talk_through_a_noise_gate_may_end_in_silence():
    assert faults(silence(1.5), hiss(15, db=-30), silence(5)) == []


def test_lasting_overload_is_a_fault():
    assert faults(hiss(1), hiss(4, db=0).clip(-1, 1), hiss(3)) == [("clipping", 3), (None, 6)]


def test_a_bell_that_overloads_the_microphone_is_not():
    assert faults(Scene().pause(1).add(bell(db=10)).pause(0.5).add(bell(db=10)).pause(4).samples) == []
