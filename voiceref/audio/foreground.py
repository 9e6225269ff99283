"""The loudest stretch of an utterance: a shout, without the talk or music around it."""

import numpy as np

from voiceref.audio.room import HOP, WINDOW, band_powers
from voiceref.audio.sound import Samples, decibels, frames

BODY_DB = 6  # below the peak
# In frames.
SYLLABLE = 8
GAP = 25  # between the syllables of one shout
LEAD, TAIL = 22, 25  # for its consonants
LEAST_SAVED = 20


def foreground(samples: Samples) -> Samples | None:
    """None if that is about all of it. `samples` are at SPEECH_RATE."""
    power = band_powers(frames(samples, WINDOW, HOP))[:, :2].sum(axis=1)
    if len(power) <= LEAD + TAIL:
        return None
    levels = decibels(np.convolve(power, np.ones(SYLLABLE), "same"))
    loud = np.flatnonzero(levels > levels.max() - BODY_DB)
    stretches = np.split(loud, np.flatnonzero(np.diff(loud) > GAP) + 1)
    shout = max(stretches, key=lambda stretch: power[stretch].sum())
    first, last = max(0, shout[0] - LEAD), min(len(power), shout[-1] + TAIL)
    return samples[first * HOP : last * HOP + WINDOW] if last - first <= len(power) - LEAST_SAVED else None
