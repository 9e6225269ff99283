"""Whether the sound that a microphone delivers can be a table's."""

from collections import deque

import numpy as np

from voiceref.audio.sound import RATE, FaultKind, Samples, decibels

DEAD_SWING = 1e-4  # a step of 16-bit sound either way
SILENT_S = 2.0
STEP_S, HISS_STEPS = 0.5, 5  # longer than a gate stays open after a sound
HISS_DB, STEADY_DB = -40, 2.5  # A bell's tail is as faint as hiss, but keeps fading.
UNBROKEN_S = 10.0  # longer than any sentence of the app's, heard as an echo
GATED_S = 1.0  # of silence in all; a microphone with no gate gives less, as it opens
FULL_SCALE = 0.98
CLIPPED_SHARE = 0.01  # of a block's samples
CLIPPING_S, CLIPPING_WITHIN_S = 2.0, 2.5  # A loud bell clips for much less.
CLEAN_S = 1.0


def is_dead(samples: Samples) -> bool:
    return bool(np.ptp(samples) < DEAD_SWING)


def is_clipped(samples: Samples) -> bool:
    return bool(np.count_nonzero(np.abs(samples) > FULL_SCALE) > CLIPPED_SHARE * len(samples))


class Health:
    """Silence is a fault from the start, after steady hiss, and from a microphone that was never silent.

    After other sounds it is not: gated and virtual microphones idle at exact zero.
    """

    def __init__(self) -> None:
        self._now = 0.0
        self._last_sound = 0.0
        self._dead_s = 0.0
        self._step: list[Samples] = []
        self._levels: deque[np.floating] = deque(maxlen=HISS_STEPS)  # of each step since the last silence
        self._hissed = False
        self._should_hiss = True
        self._clipped: deque[tuple[float, float]] = deque()  # (when, for how long)
        self._clipping = False

    def feed(self, samples: Samples) -> FaultKind | None:
        """The fault that stands after this block."""
        self._now += len(samples) / RATE
        silent, clipping = self._is_silent(samples), self._is_clipping(samples)
        return "silent" if silent else "clipping" if clipping else None

    def _is_silent(self, samples: Samples) -> bool:
        if is_dead(samples):
            self._dead_s += len(samples) / RATE
            self._step, self._hissed = [], False
            self._levels.clear()
            return self._should_hiss and self._now - self._last_sound >= SILENT_S
        self._last_sound = self._now
        self._hissed |= self._is_hissing(samples)
        self._should_hiss = self._hissed or (self._now >= UNBROKEN_S and self._dead_s < GATED_S)
        return False

    def _is_hissing(self, samples: Samples) -> bool:
        self._step.append(samples)
        if sum(map(len, self._step)) < STEP_S * RATE:
            return False
        self._levels.append(np.concatenate(self._step).var())
        self._step = []
        levels = decibels(np.array(self._levels))
        return bool(len(levels) == HISS_STEPS and levels.max() < HISS_DB and np.ptp(levels) < STEADY_DB)

    def _is_clipping(self, samples: Samples) -> bool:
        if is_clipped(samples):
            self._clipped.append((self._now, len(samples) / RATE))
        while self._clipped and self._clipped[0][0] <= self._now - CLIPPING_WITHIN_S:
            self._clipped.popleft()
        if not self._clipped or self._now - self._clipped[-1][0] >= CLEAN_S:
            self._clipping = False
        elif sum(seconds for _, seconds in self._clipped) >= CLIPPING_S:
            self._clipping = True
        return self._clipping
