"""One utterance into ranked words, or into nothing if it was only a noise."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.ranking import (
    is_doubtful,
    may_be_half_heard,
    may_hide_answer,
    name_in,
    pooled,
    rank,
    sharpened,
)
from voiceref.asr.recognizer import Recognizer
from voiceref.audio.foreground import foreground, halves
from voiceref.audio.segments import SPEECH_RATE
from voiceref.audio.sound import Samples, resample
from voiceref.audio.tones import without_tones
from voiceref.audio.voicing import Voicing

SPEECH_CHANCE = 0.6
SLOW_S = 2.0
SPEEDS = (0.9, 1.1)  # Each is another voice saying the same.
LONGEST_RETRIED_S = 3.0
FAINTEST_HALF = 0.3


@dataclass(frozen=True)
class Transcript:
    samples: Samples  # without the bell
    hypotheses: tuple[Hypothesis, ...]
    spoken: bool = False  # The engine took it for speech, though it may have made out no words.


class Transcriber:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._trust: float = getattr(recognizer, "trust", 1)
        self._sharpness: float = getattr(recognizer, "sharpness", 1)
        self._speeds = () if getattr(recognizer, "looks_twice", False) else SPEEDS
        self._voicing = Voicing()
        self._took: deque[float] = deque(maxlen=3)

    @property
    def slow(self) -> bool:
        """Each of the last few utterances kept the table waiting."""
        return len(self._took) == self._took.maxlen and min(self._took) > SLOW_S

    def transcribe(
        self,
        samples: Samples,
        expectation: Expectation,
        answering: bool = False,
        outdated: Callable[[], bool] = lambda: False,
    ) -> Transcript:
        """`answering` is for speech after a ring, whose loudest part may be a shout amid other talk.

        Once `outdated()`, no further look is taken.
        """
        cleaned = without_tones(samples)
        if self._voicing.chance(cleaned) < SPEECH_CHANCE:
            return Transcript(cleaned, ())
        began = time.monotonic()
        heard = self._recognizer.transcribe(cleaned, expectation)
        self._took.append(time.monotonic() - began)
        looks = [heard]
        if answering and not outdated() and (apart := self._heard_apart(cleaned, heard, expectation)):
            looks.append(apart)
        for other in _second_looks(looks, cleaned, expectation, answering, self._speeds):
            if outdated():
                break
            looks.append(self._recognizer.transcribe(other, expectation))
        heard = pooled(*looks)
        ranked = sharpened(rank(heard, expectation), self._sharpness)
        trusted = (replace(each, confidence=each.confidence * self._trust) for each in ranked)
        return Transcript(cleaned, tuple(trusted), spoken=bool(heard))

    def _heard_apart(
        self, samples: Samples, whole: tuple[Hypothesis, ...], expectation: Expectation
    ) -> tuple[Hypothesis, ...]:
        """A name and then an object, each heard alone. Of the two together, an engine often drops one."""
        players, language = expectation.players, expectation.language
        if not (players and whole and may_be_half_heard(whole, expectation) and (both := halves(samples))):
            return ()
        if not (name := name_in(self._recognizer.transcribe(both[0], expectation), expectation)):
            return ()
        nameless = replace(expectation, players=())
        things = self._recognizer.transcribe(both[1], nameless)
        best = rank(things, nameless)
        if not (best and best[0].proposed((), language).object and best[0].confidence >= FAINTEST_HALF):
            return ()
        return tuple(Hypothesis(f"{name}, {each.text}", each.confidence) for each in things)


def _second_looks(
    looks: list[tuple[Hypothesis, ...]],
    samples: Samples,
    expectation: Expectation,
    answering: bool,
    speeds: tuple[float, ...],
) -> Iterator[Samples]:
    """Other forms of the sound, while the growing `looks` leave doubt. A right word outlasts the change."""
    if answering and may_hide_answer(looks[0], expectation) and (shout := foreground(samples)) is not None:
        samples = shout
        yield samples
    for speed in speeds:
        if len(samples) <= LONGEST_RETRIED_S * SPEECH_RATE and is_doubtful(pooled(*looks), expectation):
            yield resample(samples, SPEECH_RATE * speed, SPEECH_RATE)
