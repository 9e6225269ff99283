"""Sudden sounds, and the tones that each one sets ringing. Whether it was the bell is decided elsewhere."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.sound import RATE, Samples, decibels, frames, power_spectra

FRAME = 512
HOP = 256
LOOK_BACK = 8  # frames that an onset must stand out from
BAND_EDGES_HZ = (1_200, 4_000, 8_000, 16_000)  # A shout can drown the lowest band, but not all three.
BAND_EDGES = [round(hz * FRAME / RATE) for hz in BAND_EDGES_HZ]
NEW_SHARE = 0.3
QUIETEST_POWER = 1e-7
SPACING = round(0.02 * RATE)  # The plunger clicks a little before the strike, and must not hide it.

GUARD = round(0.012 * RATE)  # skips the click
WINDOW = 4096
BIN_HZ = RATE / WINDOW
LOWEST, HIGHEST = round(900 / BIN_HZ), round(16_000 / BIN_HZ)
FLOOR_BINS = 64
PEAK_DB = 10
MOST_TONES = 24

Values = NDArray[np.floating]


@dataclass(frozen=True)
class Strike:
    """The tones in the tenth of a second after a sudden sound, loudest first."""

    t: float
    hz: Values
    level_db: Values  # against a full-scale tone
    prominence_db: Values  # above the neighbouring frequencies
    rise_db: Values  # above the same frequency just before
    fade_db: Values  # from the first half of the window to the second
    share: Values  # of all the new power


class StrikeFinder:
    def __init__(self) -> None:
        self._sound = np.zeros(WINDOW + GUARD, np.float32)
        self._start = -len(self._sound)  # where _sound begins, in samples of the stream
        self._searched = 0
        self._recent: Values = np.zeros((LOOK_BACK, BAND_EDGES[-1]), np.float32)
        self._onsets: list[int] = []
        self._last_onset = -SPACING

    def feed(self, samples: Samples) -> list[Strike]:
        self._sound = np.concatenate([self._sound, samples])
        self._find_onsets()
        strikes = []
        while self._onsets and self._onsets[0] + GUARD + WINDOW <= self._start + len(self._sound):
            strikes.append(self._examine(self._onsets.pop(0)))
        keep_from = min([self._searched, *self._onsets]) - GUARD - WINDOW
        self._sound, self._start = self._sound[keep_from - self._start :], keep_from
        return strikes

    def _find_onsets(self) -> None:
        """An onset is a frame in which much of one band's power was not there just before."""
        windows = frames(self._sound[self._searched - self._start :], FRAME, HOP)
        if not len(windows):
            return
        power = power_spectra(windows)[:, : BAND_EDGES[-1]]
        history = np.concatenate([self._recent, power])
        earlier = np.maximum.reduce([history[i : i + len(power)] for i in range(LOOK_BACK - 1)])
        new = np.add.reduceat(np.maximum(power - 2 * earlier, 0), BAND_EDGES[:-1], axis=1)
        total = np.add.reduceat(power, BAND_EDGES[:-1], axis=1)
        for frame in np.flatnonzero((new > NEW_SHARE * total + QUIETEST_POWER).any(axis=1)):
            onset = self._searched + int(frame) * HOP + FRAME // 2
            if onset - self._last_onset >= SPACING:
                self._onsets.append(onset)
                self._last_onset = onset
        self._recent = history[-LOOK_BACK:]
        self._searched += len(power) * HOP

    def _examine(self, onset: int) -> Strike:
        at = onset - self._start
        after = self._sound[at + GUARD : at + GUARD + WINDOW]
        power, before = power_spectra(np.stack([after, self._sound[at - GUARD - WINDOW : at - GUARD]]))
        early, late = decibels(_widen(power_spectra(after.reshape(2, -1), WINDOW)))
        level = decibels(power)
        prominence = level - _floor(level)
        is_peak = (power == _widen(power)) & (prominence > PEAK_DB)
        peaks = LOWEST + np.flatnonzero(is_peak[LOWEST:HIGHEST])
        peaks = peaks[np.argsort(-level[peaks])[:MOST_TONES]]
        new = np.maximum(power - before, 0)
        return Strike(
            t=onset / RATE,
            hz=_exact_bins(level, peaks) * BIN_HZ,
            level_db=level[peaks],
            prominence_db=prominence[peaks],
            rise_db=level[peaks] - decibels(_widen(before)[peaks]),
            fade_db=early[peaks] - late[peaks],
            share=new[peaks[:, None] + np.arange(-2, 3)].sum(axis=1) / (new[LOWEST:].sum() + 1e-14),
        )


def _widen(power: Values) -> Values:
    """The most power within two bins, since no tone keeps exactly to one."""
    widened = power.copy()
    for shift in (1, 2):
        np.maximum(widened[..., shift:], power[..., :-shift], out=widened[..., shift:])
        np.maximum(widened[..., :-shift], power[..., shift:], out=widened[..., :-shift])
    return widened


def _floor(level: Values) -> Values:
    """The level between the tones."""
    medians = np.sort(level[:-1].reshape(-1, FLOOR_BINS))[:, FLOOR_BINS // 2]
    return np.interp(np.arange(len(level)), (np.arange(len(medians)) + 0.5) * FLOOR_BINS, medians)


def _exact_bins(level: Values, peaks: NDArray[np.intp]) -> Values:
    """The top of a parabola through each peak and its two neighbours."""
    left, top, right = level[peaks - 1], level[peaks], level[peaks + 1]
    return np.asarray(peaks + (right - left) / (2 * (2 * top - left - right) + 1e-9))
