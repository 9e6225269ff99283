"""Listening while the app speaks, on a simulated speaker and room."""

from contextlib import closing

import numpy as np
import pytest
from support.sounds import Scene, gain, hiss, speech

from voiceref.asr.heard import Ring
from voiceref.asr.listener import Listener
from voiceref.audio.bell.detector import BellDetector
from voiceref.audio.echo.canceller import Canceller
from voiceref.audio.sound import RATE, UNKNOWN, resample, silence
from voiceref.audio.speech.segments import SPEECH_RATE, Utterance
from voiceref.tts.catalogue import open_synthesiser

pytestmark = pytest.mark.slow
BLOCK = RATE // 50
LINE = "Name something that is kept in a garden shed, and that would be hard to carry up a ladder."
SECONDS = 9


class Both:
    live = False

    def __init__(self, heard, played):
        self._heard, self._played, self.played = heard.astype(np.float32), played, None

    def blocks(self):
        for start in range(0, len(self._heard), BLOCK):
            self.played = self._played[start : start + BLOCK]
            yield self._heard[start : start + BLOCK]


@pytest.fixture(scope="module")
def voice():
    return np.concatenate([silence(0.5), np.resize(speech(LINE, "Sophie", db=-22), 7 * RATE), silence(1.5)])


def echo_of(voice, delay_s, drive=1):
    """Through a speaker that distorts, and a room that rings for 0.4 s."""
    t = np.arange(RATE // 2) / RATE
    room = np.random.default_rng(0).standard_normal(len(t)) * gain(-60 * t / 0.4)
    room *= 0.5 / np.linalg.norm(room)
    room[0] = 1
    size = 1 << 19
    rung = np.fft.irfft(np.fft.rfft(np.tanh(voice * drive), size) * np.fft.rfft(room, size))
    return np.concatenate([silence(delay_s), 0.6 * rung])[: len(voice)]


def table(scene=None):
    scene = scene or Scene()
    return scene.pause(SECONDS - scene.t).samples


def noticed(heard, played, kind=Utterance):
    cues = Listener(BellDetector(None), lambda: None).cues(Both(heard, played))
    return [cue for cue in cues if isinstance(cue, kind) and getattr(cue, "settled", True)]


@pytest.mark.parametrize("delay_s", [0.06, 0.65, None])
def test_a_player_is_heard_over_the_voice_and_the_voice_is_not(voice, delay_s):
    scene = Scene().pause(5.5).say("A wheelbarrow.", "Peter", db=-22)
    (line,) = scene.lines
    (heard,) = noticed(table(scene) + (echo_of(voice, delay_s) if delay_s else 0), voice)
    assert line.t - 0.1 < heard.t < line.t + 0.3
    assert line.end - 0.3 < heard.end < line.end + 0.3


@pytest.mark.parametrize("delay_s", [0.1, None])
def test_an_answer_is_heard_whole_when_its_ring_cuts_the_first_line(voice, delay_s):
    scene = Scene().pause(1.2).ring(damped=True).pause(0.65).say("A wheelbarrow.", "Peter")
    cut = voice * (np.arange(len(voice)) < 1.3 * RATE)
    (heard,) = noticed(table(scene) + (echo_of(cut, delay_s) if delay_s else 0), cut)
    assert heard.t == pytest.approx(scene.lines[0].t, abs=0.1)


def test_the_delay_is_measured(voice):
    canceller, first = Canceller(), slice(3 * RATE)
    list(canceller.feed((table() + echo_of(voice, 0.5))[first].astype(np.float32), voice[first]))
    assert canceller.delay == pytest.approx(0.5 * SPEECH_RATE, abs=2)


@pytest.mark.parametrize("trouble", ["rattles", "lags", "is turned up"])
def test_it_never_hears_a_speaker_that(voice, trouble):
    echo, at = echo_of(voice, 0.2), 4 * RATE
    if trouble == "rattles":
        echo = echo_of(voice, 0.2, drive=40) / 5
    elif trouble == "lags":
        echo[at:] = echo_of(voice, 0.3)[at:]
    else:
        echo[:at] /= 3
    assert noticed(table() + echo, voice) == []


@pytest.mark.parametrize("shift_s", [-0.15, -0.002, 0.02, 0.06])
def test_it_never_hears_itself_whenever_a_buffer_runs_dry(voice, shift_s):
    for at in range(3 * RATE, 7 * RATE, 2 * RATE // 3):
        echo = echo_of(voice, 0.2)
        echo[at:] = echo_of(voice, 0.2 + shift_s)[at:]
        assert noticed(table() + echo, voice) == []


@pytest.mark.parametrize("delay_s", [0.2, 0.3593, 0.37966])
def test_it_never_hears_the_little_that_a_dry_room_leaves_of_a_new_sound(delay_s):
    lines = "Round one: Objecto.", "Goes through the air … and hurts to step on.", "Same thing?"
    with closing(open_synthesiser(None)) as synthesiser:
        voice = np.concatenate([np.pad(synthesiser.render(line, 1), (RATE // 2, 0)) for line in lines])
    echo = np.concatenate([silence(delay_s), 0.7 * voice])[: len(voice)]
    assert noticed(hiss(SECONDS * 2)[: len(voice)] + echo, voice) == []


def test_it_is_deaf_to_a_slow_speaker_on_a_stream_of_its_own(voice):
    unknown = np.zeros_like(voice)
    unknown[RATE // 2 : -3 * RATE // 2] = UNKNOWN
    assert noticed(table() + echo_of(voice, 0.45), unknown) == []


def test_the_bell_is_heard_over_the_voice(voice):
    (ring,) = noticed(table(Scene().pause(4).ring()) + echo_of(voice, 0.1), voice, Ring)
    assert ring.t == pytest.approx(4, abs=0.05)


def test_speech_is_untouched_while_the_app_is_silent(voice):
    canceller, later = Canceller(), Scene().pause(0.5).say("A wheelbarrow.").pause(0.5).samples
    heard = np.concatenate([table() + echo_of(voice, 0.1), later]).astype(np.float32)
    frames = list(canceller.feed(heard, np.pad(voice, (0, len(later)))))[SECONDS * 50 :]
    assert not any(deaf for _, deaf in frames)
    got = np.concatenate([samples for samples, _ in frames])
    plain = resample(heard, RATE, SPEECH_RATE)[SECONDS * SPEECH_RATE :]
    assert got == pytest.approx(plain[: len(got)], abs=1e-5)


def test_a_bell_at_full_scale_does_not_upset_the_filter(voice):
    heard = (table() + echo_of(voice, 0.1))[: 3 * RATE].astype(np.float32)
    heard[-RATE // 2 :] = np.sin(2 * np.pi * 6_500 * np.arange(RATE // 2) / RATE)
    canceller = Canceller()
    frames = [samples for samples, _ in canceller.feed(heard, voice[: len(heard)])]
    assert canceller.delay
    assert np.abs(frames).max() < 1.5
