"""Where speech starts and stops: sound that stands out from the room, whatever the bell is doing.

Loudness finds the edges. A voice detector left running over a crowd misses most short words.
"""

from collections import deque
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from voiceref.audio.sound import Samples, decibels, frames
from voiceref.audio.speech.room import FRAMES_PER_S, HOP, SPEECH_RATE, WINDOW, Powers, Room, band_powers

__all__ = ["SPEECH_RATE", "Segmenter", "Utterance"]

# Ratios of power.
ONSET_OVER_ROOM = 6
HOLD_OVER_ROOM = 4
BURST_RISE = 2.5
FADING = 0.7

BODY_DB = 10  # What is this near the utterance's peak is always part of it.
TAIL_DB = 20  # below the utterance's peak, where its echo in the room no longer counts
BURST_DB = 35  # The release of a last p, t or k is weaker still, but it rises.
OVER_CHATTER_DB = 5  # An answer this far above the chatter ends when it falls back to it.
OVER_ROOM_DB = 15  # A peak below this is a murmur.

# In frames.
ONSET = 4
SHORTEST = 8
PAUSE, LONG_PAUSE = 12, 20
MASKED_PAUSE = 25  # Noise may hide a weak last syllable, which the recogniser can still make out.
SETTLED = 30
LEAD = 28
LEAD_INTO_ECHO = 12
CLICK = 3  # A strike reaches into the frames before its own.
STRIKE = 10
UNDER_STRIKE = 22  # Speech first heard this soon after a strike may have begun under it.
EAGER = 60  # Speech begun this little before a ring, and not yet over, belongs to it.
OWN_START = 35  # What came this little before a ring may be its answer, and is no measure of the chatter.
LONGEST = 500
LONGEST_ANSWER = 350

Pause = Literal["short", "long", "final", "ring"]


@dataclass(frozen=True)
class Utterance:
    t: float
    end: float
    samples: Samples  # at SPEECH_RATE, with a little sound from before and after
    # What follows it. After a short or a long pause the speech may go on, and a longer utterance replaces it.
    pause: Pause = "final"
    prominent: bool = True  # It stands out from the room's murmur.
    lead_s: float = 0  # of sound before `t`

    @property
    def settled(self) -> bool:
        return self.pause in ("final", "ring")

    def after(self, t: float) -> "Utterance":
        """Without what was said up to `t`."""
        if t <= self.t:
            return self
        start = round((t - self.t + self.lead_s) * SPEECH_RATE) + WINDOW
        return replace(self, t=t, samples=self.samples[start:], lead_s=0)

    def then(self, later: "Utterance") -> "Utterance":
        samples = np.concatenate([self.samples, later.samples])
        return replace(later, t=self.t, samples=samples, lead_s=self.lead_s)


class Segmenter:
    def __init__(self) -> None:
        self._room = Room()
        self._sound = np.zeros(0, np.float32)
        self._first = 0  # the frame at which _sound begins
        self._frame = 0  # the next one to judge
        self._recent: deque[Powers] = deque([self._room.floor] * 9, maxlen=9)
        self._rising = 0
        self._levels: list[float] = []  # of the utterance under way, one a frame
        self._last_loud = 0
        self._clean_from = 0  # No utterance borrows sound from before this frame.
        self._ring = self._answer_until = -LONGEST
        self._chatter_db = -np.inf  # before that ring

    @property
    def speaking_since(self) -> float | None:
        return self._start / FRAMES_PER_S if self._levels else None

    def feed(self, samples: Samples, deaf: bool = False) -> list[Utterance]:
        """`samples` are at SPEECH_RATE. While `deaf`, they count as silence."""
        self._sound = np.concatenate([self._sound, samples])
        found = []
        for power in band_powers(frames(self._sound[(self._frame - self._first) * HOP :], WINDOW, HOP)):
            self._frame += 1
            self._recent.append(power)
            if not deaf:
                self._room.learn(power)
            elif not self._levels:
                self._clean_from = max(self._clean_from, self._frame - LEAD_INTO_ECHO)
            heard = power * (not deaf)
            if not self._levels:
                self._await_onset(heard)
            elif utterance := self._follow(heard):
                found.append(utterance)
        keep_from = max(self._first, self._start - LEAD - ONSET)
        self._sound, self._first = self._sound[(keep_from - self._first) * HOP :], keep_from
        return found

    def ring(self, t: float, answer_s: float) -> Utterance | None:
        """Split the speech at a ring, unless the strike fell inside a word; returns what came before it."""
        ring = round(t * FRAMES_PER_S)
        unstruck = self._levels[: max(0, ring - CLICK - self._start)]
        before = None
        if unstruck:
            struck, self._levels = (
                self._levels[len(unstruck) :],
                unstruck + [-np.inf] * (len(self._levels) - len(unstruck)),
            )
            loud = np.flatnonzero(np.array(unstruck) > self._threshold(TAIL_DB))
            end = self._start + int(loud.max(initial=0)) + 1
            if self._start >= ring - EAGER and end > ring - PAUSE:
                self._levels[len(unstruck) :] = np.minimum(struck, max(unstruck)).tolist()
            else:
                self._last_loud = end
                before = self._cut("ring", until=ring)
                self._clean_from = min(end + PAUSE, ring)
                unstruck = []
        if not unstruck:
            self._levels, self._rising = [], 0
        self._ring, self._chatter_db = ring, self._room.chatter_db(skipped=self._frame - ring + OWN_START)
        self._answer_until = ring + round(answer_s * FRAMES_PER_S)
        return before

    def retract(self) -> None:
        """Drop speech that has only just begun."""
        if len(self._levels) < SETTLED:
            self._levels = []

    def finish(self) -> Utterance | None:
        """End the utterance under way, if there is one."""
        utterance = self._cut("final") if self._levels else None
        self._levels, self._rising = [], 0
        return utterance

    @property
    def _start(self) -> int:
        return self._frame - len(self._levels)

    @property
    def _answering(self) -> bool:
        return self._start < self._answer_until

    def _await_onset(self, power: Powers) -> None:
        clear = self._frame > max(self._clean_from, self._ring + STRIKE // 2)
        voiced = clear and power[0] > self._room.floor[0] * ONSET_OVER_ROOM
        self._rising = self._rising + 1 if voiced else 0
        # What only fades is an echo: of the bell, or of the app's last word.
        if self._rising >= ONSET and power[0] > self._recent[0][0] * FADING:
            self._levels, self._last_loud = [self._level(power)] * ONSET, self._frame

    def _follow(self, power: Powers) -> Utterance | None:
        level = self._level(power)
        self._levels.append(level)
        if level > self._threshold(TAIL_DB) or (level > self._threshold(BURST_DB) and self._bursts()):
            self._last_loud = self._frame
        quiet = self._frame - self._last_loud
        if quiet >= SETTLED or len(self._levels) >= (LONGEST_ANSWER if self._answering else LONGEST):
            return self.finish()
        if quiet == max(self._pause(), LONG_PAUSE):
            return self._cut("long")
        return self._cut("short") if quiet == self._pause() else None

    def _level(self, power: Powers) -> float:
        return float(decibels(power[power > self._room.floor * HOLD_OVER_ROOM].sum(keepdims=True))[0])

    def _threshold(self, below_peak_db: float) -> float:
        peak = max(self._levels)
        stands_out = self._answering and peak > self._chatter_db + OVER_CHATTER_DB
        return max(peak - below_peak_db, min(self._chatter_db, peak - BODY_DB) if stands_out else -np.inf)

    def _pause(self) -> int:
        if not self._levels:
            return PAUSE
        noise_db = max(self._threshold(TAIL_DB), decibels(self._room.floor[:1] * ONSET_OVER_ROOM)[0])
        return MASKED_PAUSE if noise_db > max(self._levels) - TAIL_DB else PAUSE

    def _bursts(self) -> bool:
        hiss = np.maximum(self._recent, self._room.floor * 2)[:, 2:].sum(axis=1)
        return bool(hiss[-1] > hiss[-6:-3].max() * BURST_RISE)

    def _cut(self, pause: Pause, until: float = np.inf) -> Utterance | None:
        start = self._start + int(np.argmax(np.array(self._levels) > self._threshold(TAIL_DB)))
        if self._last_loud - start < SHORTEST:
            return None
        first = max(start - LEAD, self._first, min(self._clean_from, start))
        if start > self._ring + UNDER_STRIKE:
            first = max(first, self._ring + STRIKE)
        last = int(min(self._last_loud + self._pause(), until - 1))
        samples = self._sound[(first - self._first) * HOP : (last - self._first - 1) * HOP + WINDOW]
        murmur_db = float(decibels(self._room.floor).max()) + OVER_ROOM_DB
        prominent = max(self._levels) > max(murmur_db, self._chatter_db + OVER_CHATTER_DB)
        t, end, lead_s = (count / FRAMES_PER_S for count in (start, self._last_loud, start - first))
        return Utterance(t, end, samples, pause, prominent, lead_s)
