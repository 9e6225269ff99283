"""The way from the speaker to the microphone, learnt by a Kalman filter over each frame's spectrum.

It learns in proportion to how unsure it is against what else is sounding, so a shout does not upset it.
"""

import numpy as np

from voiceref.audio.echo.gate import FRAME, TAPER, VOWELS
from voiceref.audio.sound import Samples

FRAMES = 16  # of a room's ring that are subtracted
DRIFT = 5e-4  # of the path's power that may change in a frame


class EchoPath:
    def __init__(self) -> None:
        self._voice = np.zeros(2 * FRAME, np.float32)
        self._spectra = np.zeros((FRAMES, FRAME + 1), np.complex64)  # of the voice, the latest first
        self._path = np.zeros_like(self._spectra)
        self._doubt = (
            np.ones(self._path.shape, np.float32) / np.arange(1, FRAMES + 1, dtype=np.float32)[:, None] ** 2
        )
        self._other = np.zeros(FRAME + 1, np.float32)  # the power of all that is no echo
        self.unsure = 0.0  # the echo that it may have left in the latest frame, as the gate measures it

    def subtract(self, heard: Samples, voice: Samples) -> Samples:
        """A frame without the echo of the voice, which must be given a little ahead of its echo."""
        self._voice = np.concatenate([self._voice[FRAME:], voice])
        self._spectra = np.vstack([np.fft.rfft(self._voice), self._spectra[:-1]])
        echo = np.fft.irfft((self._path * self._spectra).sum(axis=0))[FRAME:]
        rest = np.asarray(heard - echo, np.float32)
        self._learn(rest)
        return rest

    def unsettle(self) -> None:
        """The path has changed: learn it quickly again."""
        self._doubt = np.maximum(self._doubt, np.abs(self._path) ** 2)

    def _learn(self, rest: Samples) -> None:
        error, power = np.fft.rfft(np.pad(rest, (FRAME, 0))), np.abs(self._spectra) ** 2
        self._other = (self._other + np.abs(error) ** 2) / 2
        unsure = (self._doubt * power).sum(axis=0)
        self.unsure = float(unsure[::2][VOWELS].sum() * (TAPER @ TAPER) / (2 * FRAME))
        gain = self._doubt / (unsure + 2 * self._other + 1e-9)
        change = np.fft.irfft(gain * self._spectra.conj() * error)
        self._path += np.fft.rfft(change[:, :FRAME], 2 * FRAME)
        self._doubt = self._doubt * (1 - gain * power / 2) + DRIFT * np.abs(self._path) ** 2
