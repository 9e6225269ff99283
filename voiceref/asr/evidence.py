"""What the engines make of one utterance, before anything is weighed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from voiceref.asr.heard import Hypothesis
from voiceref.audio.sound import Samples, decibels, frames
from voiceref.audio.speech.room import HOP, SPEECH_RATE, WINDOW


@dataclass(frozen=True)
class Evidence:
    """Every confidence in it is an engine's own chance for that exact text."""

    seconds: float
    contrast_db: float  # between its loud and its quiet moments: little in a crowd's murmur
    found: tuple[Hypothesis, ...]  # by the first engine's own search, best first
    noise: float = 0  # its chance that this was no speech
    tried: tuple[Hypothesis, ...] = ()  # other texts that sound alike, scored by it outright
    second: Mapping[str, float] | None = None  # another engine's chances, by spelling
    suggested: tuple[Hypothesis, ...] = ()  # that engine's best, scored by the first

    @property
    def engines(self) -> str:
        """Which set of weights it needs."""
        return "both" if self.second is not None else "candidates" if self.tried else "search"

    @classmethod
    def of(cls, samples: Samples, found: tuple[Hypothesis, ...], noise: float = 0) -> "Evidence":
        powers = frames(np.pad(samples, (0, WINDOW), "wrap"), WINDOW, HOP).var(axis=1)
        quiet, loud = np.percentile(decibels(powers), [10, 95])
        return cls(len(samples) / SPEECH_RATE, float(loud - quiet), found, noise)
