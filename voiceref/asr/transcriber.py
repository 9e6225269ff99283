"""One utterance into ranked words, or into nothing if it was only a noise."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.ranking import (
    is_doubtful,
    may_be_half_heard,
    may_hide_answer,
    name_in,
    no_surer,
    pooled,
    rank,
    sharpened,
)
from voiceref.asr.recognizer import Recognizer
from voiceref.audio.sound import Samples, resample
from voiceref.audio.speech.foreground import foreground, halves
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.audio.speech.tones import without_tones
from voiceref.audio.speech.voicing import Voicing
from voiceref.languages.folding import fold

SPEECH_CHANCE = 0.6
SLOW_S = 2.0
SPEEDS = (0.9, 1.1)  # Each is another voice saying the same.
LONGEST_RETRIED_S = 3.0
FAINTEST_HALF = 0.25
LIKE_NAME = 55  # % of its letters

Look = tuple[Hypothesis, ...]  # an engine's own chances, for one form of a sound
Outdated = Callable[[], bool]


@dataclass(frozen=True)
class Transcript:
    samples: Samples  # without the bell
    hypotheses: tuple[Hypothesis, ...]
    spoken: bool = False  # The engine took it for speech, though it may have made out no words.


class Transcriber:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._trust: float | None = getattr(recognizer, "trust", None)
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
        outdated: Outdated = lambda: False,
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
        apart = self._apart(cleaned, heard, expectation, outdated) if answering and not outdated() else None
        heard = apart or self._again(cleaned, heard, expectation, outdated, answering)
        ranked = sharpened(rank(heard, expectation), getattr(self._recognizer, "sharpness", 1))
        if self._trust is None:
            return Transcript(cleaned, no_surer(ranked, heard, expectation), spoken=bool(heard))
        trusted = (replace(each, confidence=each.confidence * self._trust) for each in ranked)
        return Transcript(cleaned, tuple(trusted), spoken=bool(heard))

    def _again(
        self,
        samples: Samples,
        first: Look,
        expectation: Expectation,
        outdated: Outdated,
        answering: bool = False,
    ) -> Look:
        """With other forms of the sound, while doubt is left. A right word outlasts the change."""
        looks = [first]
        may_hide = answering and may_hide_answer(first, expectation) and not outdated()
        if may_hide and (shout := foreground(samples)) is not None:
            samples = shout
            looks.append(self._recognizer.transcribe(samples, expectation))
        is_short = len(samples) <= LONGEST_RETRIED_S * SPEECH_RATE
        for speed in SPEEDS if is_short and not getattr(self._recognizer, "looks_twice", False) else ():
            if is_doubtful(pooled(*looks), expectation) and not outdated():
                other = resample(samples, SPEECH_RATE * speed, SPEECH_RATE)
                looks.append(self._recognizer.transcribe(other, expectation))
        return pooled(*looks)

    def _apart(
        self, samples: Samples, whole: Look, expectation: Expectation, outdated: Outdated
    ) -> Look | None:
        """A name and its object, each heard alone. Of the two together, an engine blurs or drops one."""
        players = expectation.players
        is_doubted = players and whole and may_be_half_heard(whole, expectation, len(samples) / SPEECH_RATE)
        if not (is_doubted and (both := halves(samples))):
            return None
        if not (name := name_in(self._recognizer.transcribe(both[0], expectation), expectation)):
            return None

        def named(look: Iterable[Hypothesis]) -> Look:
            said = ((each, each.proposed(expectation.parser)) for each in look)
            return tuple(
                Hypothesis(f"{name}, {each.text}", each.confidence) if it.object and not it.player else each
                for each, it in said
            )

        def is_the_name(each: Hypothesis) -> bool:
            """Perhaps misheard, as a thing: "pied" for Pierre."""
            said = each.proposed(expectation.parser)
            return not (said.player and said.object) and fuzz.ratio(fold(each.text), fold(name)) >= LIKE_NAME

        def best(look: Look) -> tuple[str | None, float]:
            top = rank(look, expectation)[:1]
            return (top[0].proposed(expectation.parser).object, top[0].confidence) if top else (None, 0)

        nameless = replace(expectation, players=())
        rest = self._again(both[1], self._recognizer.transcribe(both[1], nameless), nameless, outdated)
        thing, confidence = best(rest)
        if not thing or confidence < FAINTEST_HALF:
            whole = self._again(samples, whole, expectation, outdated, answering=True)
            return named(
                each for each in whole if not is_the_name(each) or each.proposed(expectation.parser).player
            )
        whole = named(each for each in whole if not is_the_name(each))
        return named(rest) if best(whole)[0] == thing else pooled(whole, named(rest))
