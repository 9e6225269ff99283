"""Modelled bells and synthesised speech, mixed into what a laptop on the table would hear.

    scene = Scene().pause(1).ring().pause(0.7).say("Anna, a knife.", "Anna").pause(3)
    scene.save(tmp_path / "turn.flac");  scene.samples;  scene.rings;  scene.lines

The voices are Piper's, downloaded on first use. Anna's is the clearest.
The same script always gives the same sound.
"""

import hashlib
import io
import os
from functools import cache
from typing import NamedTuple

import numpy as np
import soundfile

from voiceref.audio.sound import RATE, resample, silence
from voiceref.storage import home
from voiceref.tts.catalogue import piper_model

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Piper's onnxruntime reads it on import.

VOICES = {"Anna": "en_GB-cori-high", "Peter": "en_US-john-medium", "Sophie": "en_US-ljspeech-medium"}
SPEECH_DB, HISS_DB = -26, -66

# Each partial: frequency in Hz, strength, and seconds to fall to a third.
DESK_BELL = ((2210, 0.5, 1.4), (5480, 1.0, 0.9), (9270, 0.6, 0.5), (13420, 0.2, 0.3))
OTHER_BELL = ((2930, 0.6, 1.2), (6890, 1.0, 0.8), (11530, 0.4, 0.4), (15100, 0.1, 0.2))
GLASS = ((1170, 1.0, 0.25), (2760, 0.6, 0.08), (4930, 0.3, 0.02), (7600, 0.2, 0.01))


def gain(db):
    return 10 ** (db / 20)


def hiss(seconds, db=HISS_DB, seed=0):
    return (gain(db) * np.random.default_rng(seed).standard_normal(round(seconds * RATE))).astype(np.float32)


def bell(partials=DESK_BELL, *, db=-10, damped=False, seed=0):
    """One strike, peaking at `db`: a click, then beating partials whose balance depends on the seed."""
    rng = np.random.default_rng(seed)
    t = np.arange(4 * RATE) / RATE
    sound = rng.standard_normal(len(t)) * 0.3 * np.exp(-t / 0.002)
    for hz, strength, lasts_s in partials:
        pair = np.sin(2 * np.pi * hz * t) + 0.3 * np.sin(2 * np.pi * (hz + rng.uniform(2, 6)) * t)
        sound += strength * gain(rng.uniform(-3, 3)) * pair * np.exp(-t / lasts_s)
    sound *= np.exp(-np.maximum(0, t - (0.08 if damped else 3.5)) / 0.05)
    return (sound * gain(db) / np.abs(sound).max()).astype(np.float32)


def speech(text, speaker="Anna", *, db=SPEECH_DB):
    """The text at RATE in the voice of Anna, Peter or Sophie, with no silence around it."""
    key = hashlib.sha256(f"{VOICES[speaker]} {text}".encode()).hexdigest()[:32]
    path = home.cache() / "test-speech" / f"{key}.flac"
    if not path.exists():
        home.write_whole(path, _synthesise(text, VOICES[speaker]))
    samples, rate = soundfile.read(path, dtype="float32")
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    words = resample(samples[loud[0] : loud[-1]], rate, RATE)
    return (words * gain(db) / words.std()).astype(np.float32)


def _synthesise(text, voice):
    from piper import SynthesisConfig

    unvarying = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.1)
    chunks = list(_piper(voice).synthesize(text, unvarying))
    flac = io.BytesIO()
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    soundfile.write(flac, samples, chunks[0].sample_rate, format="FLAC")
    return flac.getvalue()


@cache
def _piper(voice):
    from piper import PiperVoice

    return PiperVoice.load(piper_model(voice))


class Played:
    """Samples as a source of sound."""

    def __init__(self, samples, live=False):
        self._samples, self.live, self.latency_s = samples, live, 0

    def blocks(self):
        return (
            self._samples[start : start + RATE // 10] for start in range(0, len(self._samples), RATE // 10)
        )

    def close(self):
        pass


class Line(NamedTuple):
    t: float
    end: float
    text: str
    speaker: str


class Scene:
    """A script of rings, lines and pauses. `t` is where the next one goes; only lines and pauses move it."""

    def __init__(self, hiss_db=HISS_DB, seed=0):
        self.t = 0.0
        self.rings, self.lines = [], []
        self._sounds = []
        self._hiss_db, self._seed = hiss_db, seed

    def pause(self, seconds):
        self.t += seconds
        return self

    def add(self, samples):
        self._sounds.append((self.t, samples))
        return self

    def ring(self, partials=DESK_BELL, **manner):
        self.rings.append(self.t)
        return self.add(bell(partials, seed=self._seed + len(self.rings), **manner))

    def say(self, text, speaker="Anna", **manner):
        return self.speak(speech(text, speaker, **manner), text, speaker)

    def speak(self, words, text="", speaker=""):
        self.lines.append(Line(self.t, self.t + len(words) / RATE, text, speaker))
        return self.add(words).pause(len(words) / RATE)

    def answer(self, text, speaker="Anna"):
        """A ring, and the line 0.7 s after it."""
        return self.ring().pause(0.7).say(text, speaker)

    @property
    def samples(self):
        """The mix up to `t`, so end a script with a pause."""
        mix = silence(self.t) if self._hiss_db is None else hiss(self.t, self._hiss_db, self._seed)
        for t, sound in self._sounds:
            span = mix[round(t * RATE) :][: len(sound)]
            span += sound[: len(span)]
        return mix.clip(-1, 1)

    def save(self, path, rate=RATE):
        """Write the mix in the format that the file's name asks for, and return the path."""
        samples = resample(self.samples, RATE, rate)
        with soundfile.SoundFile(path, "w", rate, 1) as file:
            for start in range(0, len(samples), rate):  # The Vorbis encoder crashes on one long write.
                file.write(samples[start : start + rate])
        return path
