"""A second hearing, only where it could decide a repeat.

It changes how sure a word is, either way, and never which word was heard: the named list favours none.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voiceref.asr.heard import Expectation, Hypothesis, Reheard, Speech
from voiceref.asr.meanings import key_of
from voiceref.asr.scoring import reheard, weights_for
from voiceref.audio.sound import Samples, resample
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.judging.judge import CLEAR
from voiceref.judging.verdicts import Verdict, judge

SPEEDS = (0.9, 1.1)  # Each is another voice saying the same.
HOPELESS = 0.5  # No second hearing makes a word clear that was less sure.
MOST_KEPT = 100  # doubtful words, with their sound

Transcribe = Callable[[Samples, Expectation], Sequence[Hypothesis] | None]


@dataclass(frozen=True)
class _Word:
    thing: str
    best: Hypothesis
    samples: Samples
    expectation: Expectation  # with the cards of its time


class Rehearing:
    def __init__(self, transcribe: Transcribe) -> None:
        self._transcribe = transcribe
        self._doubtful: deque[_Word] = deque(maxlen=MOST_KEPT)

    def checked(self, speech: Speech, samples: Samples, expectation: Expectation) -> Speech:
        """If it would be a repeat but for a doubt about either word, with that word heard again."""
        best, *rivals = speech.hypotheses
        thing = best.proposed(expectation.parser).object
        if not thing or best.confidence < HOPELESS or expectation.wants not in ("answer", "talk"):
            return speech
        word, raised = _Word(thing, best, samples, expectation), None
        for name, confidence in expectation.named:
            earlier = None if confidence >= CLEAR else self._sound_of(name, confidence, expectation)
            could_be_clear = confidence >= CLEAR or earlier
            if could_be_clear and _is_same(name, thing, expectation):
                best = replace(best, confidence=self._confidence(word))
                if earlier and best.confidence >= CLEAR:
                    raised = Reheard(name, confidence, self._confidence(earlier))
                return replace(speech, hypotheses=(best, *rivals), reheard=raised)
        if best.confidence < CLEAR:
            self._doubtful.append(word)
        return speech

    def _sound_of(self, name: str, confidence: float, expectation: Expectation) -> _Word | None:
        """A named object whose confidence is no longer the ear's was doubted for more than its sound."""
        alike = (each for each in self._doubtful if round(each.best.confidence, 3) == confidence)
        return next((each for each in alike if _is_same(name, each.thing, expectation)), None)

    def _confidence(self, word: _Word) -> float:
        """By all its hearings. A clear word needs no other."""
        best, expectation = word.best, word.expectation
        if best.confidence >= CLEAR:
            return best.confidence
        again = (self._transcribe(each, expectation) or () for each in other_voices(word.samples))
        chances = [chance_of(best, heard, expectation) for heard in again]
        return reheard(best.confidence, chances, weights_for("again", expectation.language))


def chance_of(word: Hypothesis, heard: Sequence[Hypothesis], expectation: Expectation) -> float:
    """How sure another hearing is of the same thing."""

    def thing_in(each: Hypothesis) -> str:
        return key_of(each.text, each.proposed(expectation.parser), expectation.language)[1]

    return max((each.confidence for each in heard if thing_in(each) == thing_in(word)), default=0)


def other_voices(samples: Samples) -> list[Samples]:
    return [resample(samples, SPEECH_RATE * speed, SPEECH_RATE) for speed in SPEEDS]


def _is_same(earlier: str, later: str, expectation: Expectation) -> bool:
    return judge(earlier, later, expectation.language).verdict is Verdict.SAME
