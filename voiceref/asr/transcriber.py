"""One utterance into ranked words, with any recogniser."""

import time
from collections import deque

from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.recognizer import Recognizer
from voiceref.asr.scoring import no_surer
from voiceref.audio.sound import Samples
from voiceref.audio.speech.voicing import Voicing

SLOW_S = 2.0
FAINTEST = 0.02  # Anything less likely is not worth passing on.


class Transcriber:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self.is_calibrated: bool = getattr(recognizer, "is_calibrated", False)
        self._voicing = Voicing()
        self._took: deque[float] = deque(maxlen=3)

    @property
    def slow(self) -> bool:
        """Each of the last few utterances kept the table waiting."""
        return len(self._took) == self._took.maxlen and min(self._took) > SLOW_S

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...] | None:
        """One hypothesis for each meaning, best first; none if no words were made out. None for a noise."""
        if not self._voicing.is_speech(samples):
            return None
        began = time.monotonic()
        heard = self._recognizer.transcribe(samples, expectation)
        self._took.append(time.monotonic() - began)
        if not heard:
            return None
        if not self.is_calibrated:
            heard = no_surer(Evidence.of(samples, tuple(heard)), expectation)
        return tuple(each for each in heard if each.confidence >= FAINTEST)
