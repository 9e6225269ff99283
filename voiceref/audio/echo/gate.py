"""Tell a player's voice from what the echo canceller leaves of the app's."""

from collections import deque
from statistics import median

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.sound import Samples
from voiceref.audio.speech.room import SPEECH_RATE

FRAME = SPEECH_RATE // 50
TAPER = np.hanning(FRAME) / FRAME
VOWELS = slice(120 * FRAME // SPEECH_RATE, 1_100 * FRAME // SPEECH_RATE)  # A bell is weak there.

# In frames.
FEWEST, REMEMBERED = 35, 250  # of the app's voice, by which the cancelling is judged
JUDGE_EVERY = 5
BEFORE, ONSET = 12, 2
CONSONANT = 8  # Listening goes on this long after a vowel.
LATEST = 5
DOUBT = 30

# Ratios of power.
FADING, PEAK_FADING = 0.85, 0.99  # each frame
STRONG = 0.1  # of the voice's recent peak
CANCELLED = 6
OVER_ROOM = 3
OVER_REMAINDER = 10
RISE = 4
WORSE = 1.2  # times what was heard: more than is ever left of a player
ALIKE = 0.5  # a squared correlation that two voices don't reach by chance
STILL_ALIKE = 0.15  # while the filter catches up with a change

Spectrum = NDArray[np.complexfloating]


class Gate:
    def __init__(self) -> None:
        self.works = False  # The echo is much weakened, or can't be heard at all.
        self._quiet: deque[float] = deque(maxlen=REMEMBERED)
        self._judged: deque[tuple[float, float, float]] = deque(maxlen=REMEMBERED)
        self._latest: deque[tuple[complex, float, float]] = deque(maxlen=LATEST)
        self._left = deque([0.0] * (BEFORE + 2 * ONSET), BEFORE + 2 * ONSET)
        self._voice = self._peak = self._leak = self._room = 0.0
        self._frame = self._open_until = self._doubt_until = 0
        self._ringing = False

    @property
    def doubts(self) -> bool:
        """Whether the echo has just changed: the laptop was moved, say, or turned up."""
        return self._frame < self._doubt_until

    def forget(self) -> None:
        self._judged.clear()
        self.works = False

    def is_deaf(
        self, whole: Samples, rest: Samples, voice: Samples, unsure: float, fewest: int = FEWEST
    ) -> bool:
        """Judge a frame, with its echo and without, that was heard while `voice` sounded.

        It is deaf until `fewest` frames have shown that the cancelling works. `unsure` is the power
        that the filter itself expects to have left, which is most for a sound that the voice seldom makes.
        """
        with_echo, without = _vowels(whole), _vowels(rest)
        left, echo = self._take(without), with_echo - without
        self._voice = max(float(voice @ voice), self._voice * FADING)
        self._peak = max(self._voice, self._peak * PEAK_FADING)
        self._latest.append((complex(np.vdot(without, echo)), left, _power(echo)))
        if self._voice > STRONG * self._peak:
            self._judged.append((_power(with_echo), left, left / self._voice))
        if self._frame % JUDGE_EVERY == 0 and len(self._judged) >= fewest:
            before, after, self._leak = map(median, zip(*self._judged, strict=True))
            self.works = after <= max(before / CANCELLED, self._room * OVER_ROOM)
        bar = OVER_REMAINDER * max(self._leak * self._voice, unsure)
        if self.works and left > bar:
            if left > self._room * OVER_ROOM and self._is_echo():
                self._doubt_until = self._frame + DOUBT
            elif self._frame < self._open_until or (self._left[-ONSET] > bar and self._rises()):
                self._open_until = self._frame + CONSONANT
        self._ringing = self.doubts or not self.works or self._frame >= self._open_until
        return self._ringing

    def still_rings(self, heard: Samples, *, may: bool) -> bool:
        """Judge a frame from after the voice. The room `may` ring on, until it is quiet or someone speaks."""
        left = self._take(_vowels(heard))
        self._voice = 0.0
        self._quiet.append(left)
        if self._frame % JUDGE_EVERY == 0:
            self._room = sorted(self._quiet)[len(self._quiet) // 4]
        has_faded = len(self._quiet) > FEWEST and max(left, self._left[-2]) < self._room * OVER_ROOM
        self._ringing &= may and not has_faded and not self._rises()
        return self._ringing

    def _take(self, vowels: Spectrum) -> float:
        self._frame += 1
        self._left.append(_power(vowels))
        return self._left[-1]

    def _rises(self) -> bool:
        left = list(self._left)
        return min(left[-ONSET:]) > RISE * sum(left[:BEFORE]) / BEFORE

    def _is_echo(self) -> bool:
        """Whether subtracting made it louder, or what is left goes with what was subtracted."""
        shared, left, subtracted = map(sum, zip(*self._latest, strict=True))
        heard = left + subtracted + 2 * shared.real
        if left > WORSE * heard:
            return True
        alike = STILL_ALIKE if self.doubts else ALIKE
        return bool(abs(shared) ** 2 > alike * left * subtracted and subtracted > left / OVER_REMAINDER)


def _vowels(frame: Samples) -> Spectrum:
    return np.fft.rfft(frame * TAPER)[VOWELS]


def _power(vowels: Spectrum) -> float:
    return float(np.vdot(vowels, vowels).real) + 1e-14
