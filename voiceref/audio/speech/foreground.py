"""Parts of an utterance that are worth hearing alone: its loudest stretch, or each side of a pause."""

import numpy as np

from voiceref.audio.sound import Samples, decibels, frames
from voiceref.audio.speech.room import HOP, WINDOW, band_powers

BODY_DB = 6  # below the peak
# In frames.
SYLLABLE = 8
GAP = 25  # between the syllables of one shout
LEAD, TAIL = 22, 25  # for its consonants
LEAST_SAVED = 20
PAUSE, OVERLAP = 12, 4
PAUSE_DB = 9  # below the peaks on both sides
SHORTEST_HALF = 35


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


def halves(samples: Samples) -> tuple[Samples, Samples] | None:
    """What comes before and after its plainest pause, if it has one."""
    power = band_powers(frames(samples, WINDOW, HOP)).sum(axis=1)
    if len(power) <= 2 * SHORTEST_HALF:
        return None
    levels = decibels(np.convolve(power, np.ones(PAUSE), "same"))
    peaks = np.minimum(np.maximum.accumulate(levels), np.maximum.accumulate(levels[::-1])[::-1])
    depths = (peaks - levels)[SHORTEST_HALF:-SHORTEST_HALF]
    pause = SHORTEST_HALF + int(depths.argmax())
    if depths.max() < PAUSE_DB:
        return None
    return samples[: (pause + OVERLAP) * HOP], samples[(pause - PAUSE) * HOP :]
