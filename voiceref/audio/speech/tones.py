"""Take a ringing bell out of speech."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voiceref.audio.sound import Samples, frames
from voiceref.audio.speech.segments import SPEECH_RATE

WINDOW, HOP = 1024, 256
LOWEST = round(900 * WINDOW / SPEECH_RATE)
AROUND = 12  # bins either side
STEADY_DB = 10
HELD, HELD_DB = 16, 15  # frames: a quarter of a second
SKIRT = 2  # bins


def without_tones(samples: Samples) -> Samples:
    """Sound at SPEECH_RATE, with each held tone lowered to its surroundings.

    A voice seldom holds an overtone so long, so this needs no learnt bell, and serves for a glass too.
    """
    taper = np.hanning(WINDOW + 1)[:-1]
    spectra = np.fft.rfft(frames(np.pad(samples, (WINDOW, WINDOW + HOP)), WINDOW, HOP) * taper)
    size = np.abs(spectra)
    whole = WINDOW // HOP
    tones = _steady_bins(size[whole : max(whole + 1, len(size) - whole - 1)])
    if not len(tones):
        return samples
    others = np.setdiff1d(np.arange(size.shape[1]), tones)
    for spectrum, row in zip(spectra, size, strict=True):
        spectrum[tones] *= np.minimum(1, np.interp(tones, others, row[others]) / (row[tones] + 1e-12))
    cleaned = np.zeros(len(spectra) * HOP + WINDOW)
    for i, frame in enumerate(np.fft.irfft(spectra) * taper):
        cleaned[i * HOP : i * HOP + WINDOW] += frame
    return np.asarray(cleaned[WINDOW : WINDOW + len(samples)] * HOP / (taper**2).sum(), np.float32)


def _steady_bins(size: NDArray[np.floating]) -> NDArray[np.intp]:
    throughout = _stands_out(np.percentile(size, 30, axis=0), STEADY_DB)
    held = sliding_window_view(size, min(HELD, len(size)), axis=0).min(axis=2).max(axis=0)
    steady = throughout | _stands_out(held, HELD_DB)
    steady[:LOWEST] = False
    return np.flatnonzero(np.convolve(steady, np.ones(2 * SKIRT + 1), "same"))


def _stands_out(size: NDArray[np.floating], db: float) -> NDArray[np.bool_]:
    around = sliding_window_view(np.pad(size, AROUND, "reflect"), 2 * AROUND + 1)
    return np.asarray(size > np.median(around, axis=1) * 10 ** (db / 20))
