"""How long the app's voice takes from the speaker's buffer to the microphone's."""

import numpy as np

from voiceref.audio.sound import Samples
from voiceref.audio.speech.room import SPEECH_RATE

LONGEST = SPEECH_RATE  # samples: half a second in a speaker, and the buffers of both devices
LOWEST_HZ, HIGHEST_HZ = 200, 5_000
STANDS_OUT = 12  # times the spread of the other lags


def find_delay(heard: Samples, played: Samples) -> int | None:
    """The samples by which `heard` trails `played`, or None if it holds no clear echo of it.

    Both end at the same instant, and `played` begins LONGEST earlier.
    """
    size = 1 << (len(played) - 1).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard * np.hanning(len(heard)), size).conj()
    hz = np.fft.rfftfreq(size, 1 / SPEECH_RATE)
    # By phase alone, or the peak would be as wide as a vowel's pitch is steady.
    phases = cross / (np.abs(cross) + 1e-9) * ((hz > LOWEST_HZ) & (hz < HIGHEST_HZ))
    match = np.abs(np.fft.irfft(phases)[LONGEST::-1])
    return int(match.argmax()) if match.max() > STANDS_OUT * np.sqrt(np.mean(match**2)) else None
