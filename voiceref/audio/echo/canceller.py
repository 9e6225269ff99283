"""Take the app's own voice out of what the microphone hears, or say that it could not be done.

An adaptive filter subtracts most of the echo and leaves a player's words whole. What it leaves of the
voice could still be made out, so a gate says which frames may be listened to.
"""

from collections.abc import Iterator

import numpy as np
import soxr

from voiceref.audio.echo.delay import LONGEST, find_delay
from voiceref.audio.echo.gate import FRAME, Gate
from voiceref.audio.echo.path import EchoPath
from voiceref.audio.sound import RATE, UNKNOWN, Samples
from voiceref.audio.speech.room import SPEECH_RATE

# In samples.
COMPARED, SINCE_SHIFT = 75 * FRAME, 35 * FRAME
SAME_DELAY = FRAME // 4

# In frames.
MEASURE_EVERY = 12
ROOM_RING = 12
ANY_DELAY = LONGEST // FRAME
USUAL_DELAY, SLOW_SPEAKER = 10, 25
CUT = 15  # from a ring until the voice has stopped
UNHEARD = 2 * ANY_DELAY + 10  # of speech with no echo found, before it may be taken to have none
LONGEST_RING = 125

SOUNDING = 1e-3  # of full scale


class Canceller:
    """The speech path of a source that knows what the app played."""

    def __init__(self) -> None:
        self.delay: int | None = None  # in samples at SPEECH_RATE, once it is measured
        self._resampler = soxr.ResampleStream(RATE, SPEECH_RATE, 2)
        self._waiting = np.zeros((0, 2), np.float32)
        self._heard = np.zeros(COMPARED, np.float32)
        self._played = np.zeros(COMPARED + LONGEST, np.float32)
        self._path, self._gate = EchoPath(), Gate()
        self._frame = 0
        self._measured: int | None = None  # at the last try
        self._sounded = self._blind_until = self._rang = -2 * ANY_DELAY

    @property
    def doubts(self) -> bool:
        return self._gate.doubts

    def feed(self, heard: Samples, played: Samples) -> Iterator[tuple[Samples, bool]]:
        """From equal blocks at RATE, frames at SPEECH_RATE, each with whether to be deaf to it.

        While the app is silent, the frames are what was heard.
        """
        if played.min(initial=0) <= UNKNOWN:
            lag = SLOW_SPEAKER if self.delay is None else self.delay // FRAME
            self._blind_until = self._frame + (0 if self._frame < self._rang + ANY_DELAY else lag) + ROOM_RING
            played = np.zeros_like(played)
        pairs = self._resampler.resample_chunk(np.stack([heard, played], axis=1))
        self._waiting = np.concatenate([self._waiting, pairs])
        while len(self._waiting) >= FRAME:
            frame, self._waiting = self._waiting[:FRAME].T, self._waiting[FRAME:]
            samples, deaf = self._cancel(frame[0], frame[1])
            yield samples, deaf or self._frame <= self._blind_until

    def ring(self) -> None:
        """An answer is on its way, so stop allowing for a slow speaker that was never measured."""
        self._rang = self._frame
        if self.delay is None:
            self._blind_until = min(self._blind_until, self._frame + ROOM_RING)

    def _cancel(self, heard: Samples, played: Samples) -> tuple[Samples, bool]:
        self._frame += 1
        self._heard = np.concatenate([self._heard[FRAME:], heard])
        self._played = np.concatenate([self._played[FRAME:], played])
        if np.abs(played).max() > SOUNDING:
            self._sounded = self._frame
        # After a ring has cut the voice, a lost answer is likelier than a late echo.
        is_cut = self._rang <= self._frame < self._rang + LONGEST_RING and self._sounded < self._rang + CUT
        lag = USUAL_DELAY if self.delay is None else self.delay // FRAME
        if (self.delay is None or self._gate.doubts) and not is_cut:
            lag = ANY_DELAY
        since_echo = self._frame - self._sounded - lag
        if since_echo > ROOM_RING:
            return heard, self._gate.still_rings(heard, may=since_echo < LONGEST_RING and not is_cut)
        if self._frame % MEASURE_EVERY == 0:
            self._measure()
        if self.delay is None:
            return heard, self._gate.is_deaf(heard, heard, self._loudest_played(), 0, UNHEARD)
        voice = self._aligned(self.delay)[-FRAME:]
        if self._gate.doubts:
            self._path.unsettle()
            self._gate.forget()
        rest = self._path.subtract(heard, voice)
        return rest, self._gate.is_deaf(heard, rest, voice, self._path.unsure)

    def _loudest_played(self) -> Samples:
        recent = self._played[-LONGEST:].reshape(-1, FRAME)
        return np.asarray(recent[np.square(recent).sum(axis=1).argmax()])

    def _aligned(self, delay: int) -> Samples:
        """What was played, a frame ahead of its echo in `_heard`, since the filter can't look ahead."""
        start = LONGEST - max(0, delay - FRAME)
        return self._played[start : start + COMPARED]

    def _measure(self) -> None:
        """A delay counts once it is found twice running. It shifts whenever a buffer runs dry."""
        before, found = self._measured, find_delay(self._heard, self._played)
        self._measured = found
        if found is None or before is None or abs(found - before) > SAME_DELAY:
            return
        if self.delay is None:
            self._align(found, COMPARED)
        elif abs(found - self.delay) > SAME_DELAY and (self._gate.doubts or not self._gate.works):
            self._align(found, SINCE_SHIFT)

    def _align(self, delay: int, missed: int) -> None:
        """A new filter first goes over the samples that it has missed."""
        self.delay, self._path = delay, EchoPath()
        self._gate.forget()
        past = [each[-missed:-FRAME].reshape(-1, FRAME) for each in (self._heard, self._aligned(delay))]
        for heard, voice in zip(*past, strict=True):
            self._path.subtract(heard, voice)
