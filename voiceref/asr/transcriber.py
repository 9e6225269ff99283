"""One utterance into ranked words, or into nothing if it was only a noise."""

import time
from collections import deque
from dataclasses import dataclass, replace

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.ranking import rank
from voiceref.asr.recognizer import Recognizer
from voiceref.audio.sound import Samples
from voiceref.audio.tones import without_tones
from voiceref.audio.voicing import Voicing

SPEECH_CHANCE = 0.6
SLOW_S = 2.0


@dataclass(frozen=True)
class Transcript:
    samples: Samples  # without the bell
    hypotheses: tuple[Hypothesis, ...]


class Transcriber:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._trust: float = getattr(recognizer, "trust", 1)
        self._voicing = Voicing()
        self._took: deque[float] = deque(maxlen=3)

    @property
    def slow(self) -> bool:
        """Each of the last few utterances kept the table waiting."""
        return len(self._took) == self._took.maxlen and min(self._took) > SLOW_S

    def transcribe(self, samples: Samples, expectation: Expectation) -> Transcript:
        cleaned = without_tones(samples)
        if self._voicing.chance(cleaned) < SPEECH_CHANCE:
            return Transcript(cleaned, ())
        began = time.monotonic()
        hypotheses = self._recognizer.transcribe(cleaned, expectation)
        self._took.append(time.monotonic() - began)
        ranked = rank(hypotheses, expectation)
        trusted = (replace(each, confidence=each.confidence * self._trust) for each in ranked)
        return Transcript(cleaned, tuple(trusted))
