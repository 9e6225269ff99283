"""What a voice sounds like: the spread of its timbre and pitch. No speech can be rebuilt from that."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.sound import Samples, decibels, frames, power_spectra
from voiceref.audio.speech.segments import SPEECH_RATE

HOP = 160  # A moment is a hundredth of a second.
TIMBRE_FRAME, PITCH_FRAME = 512, 640
MEL_BANDS, LOWEST_HZ, HIGHEST_HZ = 48, 60, 7_600
CEPSTRA = 24
FEATURES = CEPSTRA + 2  # and how voiced the moment is, and its pitch
SPEECH_RANGE_DB, BAND_RANGE_DB, QUIETEST_DB = 25, 75, -70
SHORTEST_PERIOD, LONGEST_PERIOD = 32, 250  # samples: 500 to 64 Hz
PITCH_BINS = 160  # up to 2.5 kHz
VOICED = 0.15
PITCH_SLIP = 0.4  # in natural logarithms; an octave is 0.69
MURMUR_DB = -22  # against the speech
MOST_MOMENTS = 3_000  # Older speech fades, so that a print follows its player to another seat or room.

Values = NDArray[np.floating]


@dataclass(frozen=True)
class Voiceprint:
    moments: int
    mean: tuple[float, ...]
    covariance: tuple[tuple[float, ...], ...]

    def __post_init__(self) -> None:
        mean, covariance = np.array(self.mean), np.array(self.covariance)
        if mean.shape != (FEATURES,) or covariance.shape != (FEATURES, FEATURES):
            raise ValueError(f"a voiceprint has {FEATURES} features")
        if not (0 < self.moments <= MOST_MOMENTS and np.abs([mean, *covariance]).max() < 1e6):
            raise ValueError("a voiceprint is out of range")
        if not np.allclose(covariance, covariance.T) or np.linalg.eigvalsh(covariance)[0] < -1e-6:
            raise ValueError("a voiceprint's covariance is impossible")

    @classmethod
    def of(cls, samples: Samples) -> "Voiceprint | None":
        """The speech as it is and as it would be under a crowd, since the table may get louder."""
        clean = features(samples)
        if len(clean) < FEATURES:
            return None
        rows = np.concatenate([clean, features(samples + _murmur(samples))])
        return cls._from(len(clean), rows.mean(axis=0), np.cov(rows.T))

    def joined(self, other: "Voiceprint") -> "Voiceprint":
        moments = self.moments + other.moments
        share, step = other.moments / moments, np.subtract(other.mean, self.mean)
        within = (1 - share) * np.array(self.covariance) + share * np.array(other.covariance)
        between = share * (1 - share) * np.outer(step, step)
        return self._from(moments, np.array(self.mean) + share * step, within + between)

    @classmethod
    def _from(cls, moments: int, mean: Values, covariance: Values) -> "Voiceprint":
        return cls(min(moments, MOST_MOMENTS), tuple(mean.tolist()), tuple(map(tuple, covariance.tolist())))


def features(samples: Samples) -> Values:
    """A row for each loud moment of a sound at SPEECH_RATE. Its volume makes no difference."""
    windows = frames(samples, PITCH_FRAME, HOP)
    edge = (PITCH_FRAME - TIMBRE_FRAME) // 2
    power = power_spectra(windows[:, edge:-edge])
    loudness = decibels(power[:, 3:].sum(axis=1))
    if loudness.max(initial=QUIETEST_DB) <= QUIETEST_DB:
        return np.zeros((0, FEATURES))
    top = np.percentile(loudness[loudness > loudness.max() - 30], 90)
    loud = loudness > top - SPEECH_RANGE_DB
    bands = decibels(power[loud] @ _mel_filters() + 10 ** ((top - BAND_RANGE_DB) / 10))
    return np.column_stack([bands @ _cosines(), *_pitch(windows[loud])])


def has_vowels(rows: Values) -> bool:
    """Hiss and clatter lie close to anybody's consonants."""
    return bool(np.mean(rows[:, CEPSTRA] > VOICED) > 0.15)


def _pitch(windows: Samples) -> tuple[Values, Values]:
    """How periodic each window is, and the logarithm of its pitch, carried across the unvoiced ones."""
    flattened = np.cbrt(power_spectra(windows, 1024))  # Else the first formant passes for the pitch.
    flattened[:, :4] = 0
    flattened *= (1 - np.arange(flattened.shape[1]) / PITCH_BINS).clip(0)
    likeness = np.fft.irfft(flattened)
    periods = likeness[:, SHORTEST_PERIOD:LONGEST_PERIOD]
    voicing = periods.max(axis=1) / (likeness[:, 0] + 1e-14)
    pitch = np.log(SPEECH_RATE / (SHORTEST_PERIOD + periods.argmax(axis=1)))
    usual = np.median(pitch[voicing >= np.median(voicing)])
    sure = np.flatnonzero((voicing > VOICED) & (np.abs(pitch - usual) < PITCH_SLIP))
    return voicing, np.interp(np.arange(len(pitch)), sure, pitch[sure]) if len(sure) else pitch


def _murmur(speech: Samples) -> Samples:
    """Noise with the spectrum of distant talk."""
    hz = np.fft.rfftfreq(len(speech), 1 / SPEECH_RATE)
    shape = hz / np.hypot(hz, 130) / np.hypot(hz, 270) / np.hypot(hz, 4_000)
    white = np.random.default_rng(0).standard_normal(len(speech))
    noise = np.fft.irfft(np.fft.rfft(white) * shape, len(speech))
    power = frames(speech, TIMBRE_FRAME, HOP).var(axis=1)
    level = np.sqrt(power[power >= power.max() / 300].mean())
    return np.asarray(noise * (level * 10 ** (MURMUR_DB / 20) / noise.std()), np.float32)


@cache
def _mel_filters() -> Values:
    mel = np.log1p(np.fft.rfftfreq(TIMBRE_FRAME, 1 / SPEECH_RATE) / 700)
    centres, step = np.linspace(
        np.log1p(LOWEST_HZ / 700), np.log1p(HIGHEST_HZ / 700), MEL_BANDS, retstep=True
    )
    return np.asarray(np.maximum(0, 1 - np.abs(mel[:, None] - centres) / step))


@cache
def _cosines() -> Values:
    angles = np.pi / MEL_BANDS * np.outer(np.arange(MEL_BANDS) + 0.5, np.arange(1, CEPSTRA + 1))
    return np.asarray(np.cos(angles) * np.sqrt(2 / MEL_BANDS))
