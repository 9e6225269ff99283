"""The referee's voice: lines go in at once, and sound comes out as soon as it is rendered."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from voiceref.audio.bell.detector import Bell, load_bell
from voiceref.audio.devices.speaker import Speaker
from voiceref.audio.sound import RATE, Samples
from voiceref.problem import Message, Problem
from voiceref.tts.cache import SpeechCache
from voiceref.tts.catalogue import open_synthesiser
from voiceref.tts.damping import damped
from voiceref.tts.synthesiser import Synthesiser, sentences

SLOWEST, FASTEST = 0.5, 2.0
SLOW = 0.8
RATE_STEPS, GAIN_STEPS = {"slower": 0.85, "faster": 1 / 0.85}, {"quieter": 0.6, "louder": 1 / 0.6}
QUIETEST, LOUDEST = 0.1, 3.0
PAUSE_S = 0.2  # between sentences
REST_S = 0.25  # before each sentence rendered ahead, which leaves the processor to the ear
ANSWER_S = 4.0  # After a cut an answer is on its way, and nothing is rendered ahead.
MOST_PREPARED = 1_000
MOST_SAID = 50

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Sentence:
    text: str
    rate: float
    line: object  # shared by the sentences of one line


def open_voice(name: str | None = None, rate: float = 1.0, language: str = "en") -> "Voice":
    """A voice for a language code. Raises Problem without the voice, a synthesiser or a speaker."""
    if not SLOWEST <= rate <= FASTEST:
        raise Problem("rate_out_of_range", rate=rate, slowest=SLOWEST, fastest=FASTEST)
    synthesiser = open_synthesiser(name, language)
    try:
        return Voice(synthesiser, Speaker(), rate, language)
    except Problem:
        synthesiser.close()
        raise


class Voice:
    """Any thread may call any method, and none of them waits."""

    def __init__(
        self, synthesiser: Synthesiser, speaker: Speaker, rate: float = 1.0, language: str = "en"
    ) -> None:
        self._synthesiser, self._speaker, self._rate = synthesiser, speaker, rate
        self._language, self._gain = language, 1.0
        self._cache = SpeechCache(synthesiser)
        self._to_say: deque[_Sentence] = deque()
        self._to_prepare: deque[_Sentence] = deque(maxlen=MOST_PREPARED)
        self._said: deque[tuple[float, float, str]] = deque(maxlen=MOST_SAID)  # from, until, text
        self._change = threading.Condition()
        self._closed = False
        self._cut_at = -np.inf
        threading.Thread(target=self._work, name="voice", daemon=True).start()

    @property
    def busy(self) -> bool:
        """Something is queued or sounding."""
        with self._change:
            return bool(self._to_say) or self._speaker.sounding

    @property
    def audible(self) -> bool:
        """Something is sounding, or its echo may still be."""
        return self._speaker.audible

    @property
    def speaker(self) -> Speaker:
        return self._speaker

    def said_between(self, start: float, end: float) -> list[str]:
        """The sentences that sounded at any time between these two, by `time.monotonic`."""
        with self._change:
            return [text for begins, ends, text in self._said if begins < end and ends > start]

    def say(self, text: str, slow: bool = False) -> None:
        with self._change:
            if not self._closed:
                self._to_say.extend(self._split(text, slow))
                self._change.notify()

    def change(self, how: str) -> None:
        """Go one step "slower", "faster", "louder" or "quieter", from the next line on."""
        self._rate = min(max(self._rate * RATE_STEPS.get(how, 1), SLOWEST), FASTEST)
        self._gain = min(max(self._gain * GAIN_STEPS.get(how, 1), QUIETEST), LOUDEST)

    def prepare(self, texts: Iterable[str], slow: bool = False) -> None:
        """Render ahead while there is nothing to say: these first, then what was asked for earlier."""
        ahead = [sentence for text in texts for sentence in self._split(text, slow)]
        with self._change:
            self._to_prepare.extendleft(reversed(ahead))
            self._change.notify()

    def play(self, samples: Samples) -> None:
        self._speaker.play(samples, PAUSE_S)

    def tick(self) -> None:
        self._speaker.play(_click(), speech=False)

    def cut(self) -> None:
        with self._change:
            self._to_say.clear()
            self._speaker.cut()
            self._cut_at = now = time.monotonic()
            begun = [(begins, min(ends, now), text) for begins, ends, text in self._said if begins < now]
            self._said = deque(begun, MOST_SAID)

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._to_say.clear()
            self._change.notify()
        self._speaker.close()
        self._synthesiser.close()

    def _split(self, text: str, slow: bool) -> list[_Sentence]:
        line, rate = object(), self._rate * (SLOW if slow else 1)
        return [_Sentence(sentence, rate, line) for sentence in sentences(text, self._language)]

    def _work(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._closed or self._to_say or self._to_prepare)
                if self._closed:
                    return
                urgent = bool(self._to_say)
                sentence = self._to_say[0] if urgent else self._to_prepare.popleft()
            if urgent:
                self._speak(sentence)
            elif not self._cache.has(sentence.text, sentence.rate):
                self._render_ahead(sentence)
            self._cache.flush()

    def _speak(self, sentence: _Sentence) -> None:
        try:
            samples = damped(
                _amplified(self._cache.get(sentence.text, sentence.rate), self._gain), _learnt_bell()
            )
        except Problem as problem:
            with self._change:
                self._to_say = deque(other for other in self._to_say if other.line is not sentence.line)
            if not self._closed:
                log.warning(Message("line_not_spoken", problem=problem))
            return
        self._speaker.revive()
        with self._change:
            if self._to_say and self._to_say[0] is sentence:  # else it was cut meanwhile
                begins = self._speaker.play(samples, PAUSE_S)
                self._said.append((begins, begins + len(samples) / RATE, sentence.text))
                self._to_say.popleft()

    def _render_ahead(self, sentence: _Sentence) -> None:
        with self._change:
            needed = self._change.wait_for(lambda: self._closed or self._to_say, REST_S)
            if needed or time.monotonic() < self._cut_at + ANSWER_S:
                self._to_prepare.appendleft(sentence)
                return
        with suppress(Problem):  # It is tried again, and reported, if it is ever said.
            self._cache.get(sentence.text, sentence.rate)


def _learnt_bell() -> Bell | None:
    with suppress(Problem):  # The ear reports it.
        return load_bell()
    return None


def _amplified(samples: Samples, gain: float) -> Samples:
    """Speech is rendered near full scale, so it gets louder only by rounding off its peaks."""
    return np.asarray(np.tanh(samples * gain) if gain > 1 else samples * gain, np.float32)


def _click() -> Samples:
    """A soft wooden tick, pitched below any bell."""
    t = np.arange(round(0.04 * RATE)) / RATE
    return (0.25 * np.sin(2 * np.pi * 700 * t) * np.exp(-t / 0.008)).astype(np.float32)
