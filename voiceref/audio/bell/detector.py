"""The bell: hearing it, getting to know it in play, and keeping it."""

import logging
from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np

from voiceref.audio import ONE_RING_S
from voiceref.audio.bell.partials import Bell, alike, common_bell, sounds_like_a_desk_bell
from voiceref.audio.bell.strikes import Strike, StrikeFinder
from voiceref.audio.sound import Samples
from voiceref.problem import Message
from voiceref.storage.home import Stored

__all__ = ["Bell", "BellDetector", "load_bell", "save_bell"]

RINGS_TO_LEARN = 3
INSISTING_S = 12.0  # longer than a jingle or a toast
ABOVE = 1.05  # times a bell's highest partial
REMEMBERED = 16  # rings

STORED = Stored("bell.json", 1, Bell)

log = logging.getLogger(__name__)


def load_bell() -> Bell | None:
    return STORED.load()


def save_bell(bell: Bell) -> None:
    STORED.save(bell)


class BellDetector:
    """Hears the learnt bell alone or, until there is one, any desk bell.

    Another desk bell that keeps ringing while the learnt one is silent is heard too, as a guest.
    `bell` becomes whichever bell the answers follow.
    """

    def __init__(self, bell: Bell | None) -> None:
        self.bell = bell
        self._guest: Bell | None = None
        self._finder = StrikeFinder()
        self._rings: deque[Strike] = deque(maxlen=REMEMBERED)
        self._answered: deque[Strike] = deque(maxlen=REMEMBERED)  # rings of a bell not yet learnt
        self._ignored: deque[Strike] = deque(maxlen=REMEMBERED)  # in a row, of one unknown bell

    def feed(self, samples: Samples) -> list[float]:
        """When each new ring began, in seconds of the stream. A ring is known 0.1 s after that."""
        rings = []
        for strike in self._finder.feed(samples):
            if _is_apart(strike, self._rings) and self._is_ring(strike):
                self._rings.append(strike)
                rings.append(strike.t)
        return rings

    def confirm(self, t: float) -> None:
        """An answer followed the ring at `t`, so that was the table's bell."""
        ring = next((ring for ring in tuple(self._rings) if abs(ring.t - t) < ONE_RING_S / 2), None)
        if ring is None or any(ring is known for known in self._answered):
            return
        if self.bell and self.bell.made(ring):
            self._answered.clear()
            return
        self._answered.append(ring)
        same = alike(self._answered, ring)
        if len(same) >= RINGS_TO_LEARN and (bell := common_bell(same)):
            self.bell, self._guest = bell, None

    def _is_ring(self, strike: Strike) -> bool:
        if self.bell is None:
            return sounds_like_a_desk_bell(strike)
        if self.bell.made(strike) or _made_its_lower_tones(self.bell, strike):
            self._guest = None
            self._ignored.clear()
            return True
        if self._guest and self._guest.made(strike):
            return True
        return _is_apart(strike, self._ignored) and sounds_like_a_desk_bell(strike) and self._admits(strike)

    def _admits(self, strike: Strike) -> bool:
        """Whether this unknown bell has now insisted for long enough to be a guest."""
        if not alike([*self._ignored][-1:], strike):  # A tune moves on to other notes.
            self._ignored.clear()
        self._ignored.append(strike)
        if len(self._ignored) < RINGS_TO_LEARN or strike.t - self._ignored[0].t < INSISTING_S:
            return False
        self._guest = common_bell(self._ignored)
        if self._guest:
            log.warning(Message("guest_bell"))
        return self._guest is not None


def _made_its_lower_tones(bell: Bell, strike: Strike) -> bool:
    """A bell learnt through a headset, or from a recording at a low rate, has higher partials unlearnt."""
    lower = strike.hz < ABOVE * max(bell.partials_hz)
    tones: dict[str, Any] = {name: each[lower] for name, each in vars(strike).items() if np.ndim(each)}
    return bell.made(replace(strike, **tones)) and sounds_like_a_desk_bell(strike)


def _is_apart(strike: Strike, earlier: deque[Strike]) -> bool:
    return not earlier or strike.t - earlier[-1].t >= ONE_RING_S
