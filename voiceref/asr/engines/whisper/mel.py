"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np

from voiceref.audio.sound import Samples, frames
from voiceref.audio.speech.segments import SPEECH_RATE

WINDOW, HOP = 400, 160
FRAMES_PER_S = SPEECH_RATE // HOP


def log_mel(samples: Samples, bands: int, length: int) -> Samples:
    """`bands` rows of `length` frames; silence fills what the samples don't."""
    padded = np.zeros((length - 1) * HOP + WINDOW, np.float32)
    kept = samples[: len(padded) - WINDOW // 2]
    padded[WINDOW // 2 : WINDOW // 2 + len(kept)] = kept
    power = np.abs(np.fft.rfft(frames(padded, WINDOW, HOP) * np.hanning(WINDOW + 1)[:-1])) ** 2
    # Not a matrix product, which would wake BLAS threads that then spin against the recogniser's own.
    level = np.log10(np.einsum("bf,tf->bt", filters(bands, WINDOW), power).clip(1e-10))
    return np.ascontiguousarray((level.clip(level.max() - 8) + 4) / 4, np.float32)


@cache
def filters(bands: int, transform: int) -> Samples:
    """Triangles of equal area on Slaney's scale: linear to 1 kHz (15 mel), logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SPEECH_RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hz = np.fft.rfftfreq(transform, 1 / SPEECH_RATE)
    triangles = [np.interp(hz, edges[i : i + 3], [0, 2 / (edges[i + 2] - edges[i]), 0]) for i in range(bands)]
    return np.array(triangles, np.float32)
