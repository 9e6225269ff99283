"""A break between two words that was too short to end an utterance."""

import numpy as np

from voiceref.audio.sound import Samples, decibels, frames
from voiceref.audio.speech.room import HOP, WINDOW, band_powers
from voiceref.audio.speech.segments import BODY_DB, LEAD, PAUSE, SHORTEST


def after_first_word(samples: Samples) -> Samples:
    """What follows the plainest break in an utterance; all of it if it has none."""
    power = band_powers(frames(samples, WINDOW, HOP)).sum(axis=1)
    first, last = LEAD + 2 * SHORTEST, len(power) - PAUSE - 2 * SHORTEST
    if first >= last:
        return samples
    levels = decibels(np.convolve(power, np.ones(SHORTEST), "same"))
    peaks = np.minimum(np.maximum.accumulate(levels), np.maximum.accumulate(levels[::-1])[::-1])
    depths = (peaks - levels)[first:last]
    start = first + int(depths.argmax()) - SHORTEST
    return samples[start * HOP :] if depths.max() >= BODY_DB else samples
