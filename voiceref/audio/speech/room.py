"""How loud the room has been lately, in a few bands that a ringing bell can't sway."""

from collections import deque
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.sound import Samples, decibels, power_spectra

SPEECH_RATE = 16_000
WINDOW, HOP = 512, 160
FRAMES_PER_S = SPEECH_RATE // HOP
BAND_EDGES = [round(hz * WINDOW / SPEECH_RATE) for hz in (120, 1100, 2400, 4400, 7600)]
BAND_WEIGHTS = np.array([1, 2, 4, 6])  # Consonants are faint, and high.
QUIETEST_POWER = 1e-8
MEMORY = 5 * FRAMES_PER_S
JUST_NOW = FRAMES_PER_S // 2
UNBROKEN_DB = 20  # Talk has no break if its middling frames are this near its loud ones.

Powers = NDArray[np.floating]


def band_powers(windows: Samples) -> Powers:
    """Above the lowest band a median stands for the sum, so that a bell's few tones count for nothing."""
    power = power_spectra(windows)
    low, *high = (power[:, a:b] for a, b in pairwise(BAND_EDGES))
    medians = [np.sort(band)[:, band.shape[1] // 2] * band.shape[1] for band in high]
    return np.asarray(np.stack([low.sum(axis=1), *medians], axis=1) * BAND_WEIGHTS)


class Room:
    def __init__(self) -> None:
        # Until the room is known it is taken to be quiet, since a recording may open with speech.
        self.floor: Powers = np.full(len(BAND_WEIGHTS), QUIETEST_POWER)
        self._heard: deque[Powers] = deque(maxlen=MEMORY)
        self._count = 0

    def learn(self, power: Powers) -> None:
        if not power.any():  # A dead microphone says nothing about the room.
            return
        self._heard.append(power)
        self._count += 1
        if self._count >= FRAMES_PER_S and self._count % 10 == 0:
            self.floor = np.sort(self._heard, axis=0)[len(self._heard) * 2 // 5] + QUIETEST_POWER

    def chatter_db(self, skipped: int = 0) -> float:
        """The level of the loud syllables, if people have been talking without a break or just now.

        The latest `skipped` frames are left out.
        """
        if self._count < FRAMES_PER_S + skipped:
            return -np.inf
        levels = decibels(np.sum(self._heard, axis=1))[: len(self._heard) - skipped]
        middling, loud = np.percentile(levels, [50, 97])
        lately = float(np.percentile(levels[-JUST_NOW:], 97))
        return max(float(loud), lately) if loud - middling < UNBROKEN_DB else lately
