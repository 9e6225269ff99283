"""A voice that says nothing."""

import numpy as np

from voiceref.audio.sound import Samples
from voiceref.audio.speech.segments import SPEECH_RATE

FORMANTS_HZ, FORMANT_WIDTH_HZ = (500, 1500, 2500, 3500), 80  # a neutral vowel
PITCH_HZ = (160, 110)
LEVEL, HISS = 0.05, 0.002


def hum() -> Samples:
    """A falling "uh" of half a second in a quiet room, at SPEECH_RATE; always the same."""
    pitch = np.linspace(*PITCH_HZ, SPEECH_RATE // 2)
    overtones = np.arange(1, 30)[:, None]
    strength = sum(1 / hz / np.hypot(overtones * pitch - hz, FORMANT_WIDTH_HZ) for hz in FORMANTS_HZ)
    vowel = (strength * np.sin(2 * np.pi * overtones * pitch.cumsum() / SPEECH_RATE)).sum(axis=0)
    sound = np.pad(vowel * np.hanning(len(vowel)) ** 0.5 * LEVEL / vowel.std(), SPEECH_RATE // 5)
    return np.asarray(sound + HISS * np.random.default_rng(0).standard_normal(len(sound)), np.float32)
