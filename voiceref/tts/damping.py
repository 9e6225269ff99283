"""Take out of the referee's speech whatever could pass for the bell."""

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.bell.detector import Bell
from voiceref.audio.sound import RATE, Samples, frames

WINDOW, HOP = 4096, 2048
TAPER = np.sin(np.pi * np.arange(WINDOW) / WINDOW).astype(np.float32)
HZ = np.fft.rfftfreq(WINDOW, 1 / RATE)[:-1]
BAND = 32  # bins
WHISTLES_FROM_HZ = 2_500
TALLEST = 4  # times the band's median; the peaks of a hiss stay under it
STEEPEST_DB, DEPTH_DB = 6, 60  # from one band to the next, down to this far under the loudest
NOTCH, NOTCH_HZ = 0.008, 25  # either side of a partial: a share of it, and more


def damped(speech: Samples, bell: Bell | None) -> Samples:
    """The speech without high pure tones, such as a whistled "s", and without the bell's own partials."""
    padded = np.pad(speech, (HOP, WINDOW))
    spectra = np.fft.rfft(frames(padded, WINDOW, HOP) * TAPER)[:, :-1]
    sizes = np.abs(spectra) + 1e-12
    medians = np.median(sizes.reshape(len(sizes), -1, BAND), axis=2)
    limits = np.minimum(TALLEST * medians, _sloped(TALLEST * medians)).repeat(BAND, axis=1)
    spectra *= np.where(HZ > WHISTLES_FROM_HZ, np.minimum(1, limits / sizes), 1)
    for hz in bell.partials_hz if bell else ():
        spectra[:, np.abs(HZ - hz) < NOTCH * hz + NOTCH_HZ] = 0
    windows = np.fft.irfft(spectra, WINDOW) * TAPER
    return np.asarray((windows[:-1, HOP:] + windows[1:, :HOP]).ravel()[: len(speech)], np.float32)


def _sloped(bands: NDArray[np.floating]) -> NDArray[np.floating]:
    """A synthesiser's sound ends in a cliff at half its rate, where an "s" stands out like a tone."""
    floored = np.maximum(bands, bands.max(axis=1, keepdims=True) * 10 ** (-DEPTH_DB / 20))
    ramp = 10 ** (STEEPEST_DB / 20 * np.arange(bands.shape[1]))
    return np.asarray(np.minimum.accumulate((floored * ramp)[:, ::-1], axis=1)[:, ::-1] / ramp)
