"""The ear: a source of sound in, and rings, speech and the passing of time out, in order."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from voiceref.asr.backlog import Backlog
from voiceref.asr.heard import Expectation, Noticed, Ring, Speech, Tick, Trouble, Unclear
from voiceref.asr.listener import Cue, Listener
from voiceref.asr.recognizer import Recognizer
from voiceref.asr.transcriber import Transcriber, Transcript
from voiceref.asr.voices import Voices
from voiceref.audio.bell.detector import Bell, BellDetector, save_bell
from voiceref.audio.recording import Recording
from voiceref.audio.sound import Samples, Source
from voiceref.audio.speech.segments import Utterance
from voiceref.judging.judge import CLEAR
from voiceref.parsing.summons import mentions_referee

THINKING_S = 1.5  # "Anna, ... a knife"
AFTERTHOUGHT_S = 0.5  # "A knife ... Anna"
MURMUR_S = 1.0  # for a shout to follow a doubtful murmur
GARBLED = 0.2  # Talk that was heard better is passed on at once.
WHOLE_PAUSE_S = 0.2  # after a sure name and object
LONGEST_JOINED_S = 7.0
LONGEST_OPENING = 5  # words; a longer sentence that trails off is chatter
MISHEARD_NAME = 2  # words
ANSWER_S = 6.0  # after a ring


@dataclass(frozen=True)
class _Heard:
    utterance: Utterance
    speech: Speech
    samples: Samples  # without the bell
    ring: float | None  # the latest one before it


class Ear:
    def __init__(
        self,
        source: Source,
        recognizer: Recognizer,
        *,
        bell: Bell | None = None,
        voices: Voices | None = None,
        on_ring: Callable[[], object] | None = None,
    ) -> None:
        """`on_ring` is called as soon as a ring is detected."""
        self._source, self._bell, self._voices = source, bell, voices
        self._detector = BellDetector(bell)
        self._listener = Listener(self._detector, on_ring or (lambda: None))
        self._transcriber = Transcriber(recognizer)
        self._expectation = Expectation()
        self._early: tuple[object, Transcript] | None = None
        self._hastened: tuple[float, float] | None = None  # the speech delivered before it settled
        self._held: _Heard | None = None
        self._held_until = 0.0
        self._ring: float | None = None
        self._latest: _Heard | None = None

    @property
    def now(self) -> float:
        """Seconds of sound so far."""
        return self._listener.now

    @property
    def latency_s(self) -> float:
        return self._source.latency_s

    @property
    def level(self) -> float:
        return self._listener.level

    @property
    def replays_voice(self) -> bool:
        return isinstance(self._source, Recording) and self._source.app_speaks

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation

    def __iter__(self) -> Iterator[Noticed]:
        cues = self._listener.cues(self._source)
        t, warned = 0.0, not self._source.live
        for noticed in self._notice(Backlog(cues) if self._source.live else cues):
            t = max(t, noticed.t)  # Speech that began just before a ring is that ring's answer.
            yield replace(noticed, t=t)
            if self._transcriber.slow and not warned:
                warned = True
                yield Trouble(t, "slow")
        self._source.close()

    def answered(self, speech: Speech, player: str | None) -> None:
        """`speech` answered a ring, so that was the bell; and if a player is given, this is their voice.

        It is called before the next thing is asked for.
        """
        heard = self._latest
        if heard and heard.speech.end == speech.end:
            if heard.ring is not None:
                self._listener.confirm_ring(heard.ring)
            if self._voices is not None and player:
                self._voices.teach(player, heard.samples)

    def close(self) -> None:
        """Stop listening, and save the bell if it was learnt. A recording closes when it ends."""
        if self._source.live:
            self._source.close()
        if (bell := self._detector.bell) and bell != self._bell:
            save_bell(bell)
            self._bell = bell

    def _notice(self, cues: Iterable[Cue]) -> Iterator[Noticed]:
        for cue in cues:
            if isinstance(cue, Utterance):
                yield from self._hear(cue)
            elif not isinstance(cue, Tick) or cue.t >= self._held_until:
                yield from self._release()
                self._ring = cue.t if isinstance(cue, Ring) else self._ring
                yield cue
        yield from self._release()

    def _hear(self, utterance: Utterance) -> Iterator[Speech | Unclear]:
        if (utterance.t, utterance.end) == self._hastened:
            return
        if not utterance.settled:
            if not (self._source.live and self._is_whole_answer(utterance)):
                return
            self._hastened = utterance.t, utterance.end
        if self._held and utterance.prominent and self._is_murmur(self._held):
            self._held = None
        if self._held and not self._goes_on(self._held, utterance):
            yield from self._release()
        utterance = self._joined(utterance)
        transcript = self._transcribe(utterance)
        if not transcript.hypotheses:
            if transcript.spoken and utterance.prominent and self._answers(utterance) and not self._held:
                yield Unclear(utterance.t, utterance.end)
            return
        speech = Speech(utterance.t, utterance.end, transcript.hypotheses, self._whose(transcript.samples))
        self._held = _Heard(utterance, speech, transcript.samples, self._ring)
        wait = MURMUR_S if self._is_murmur(self._held) else _wait_for_more(speech, self._expectation)
        if wait:
            self._held_until = speech.end + wait
        else:
            yield from self._release()

    def _is_whole_answer(self, utterance: Utterance) -> bool:
        """Decode at a short pause, which may be the end: a sure name and object need no longer one."""
        if self._listener.segmenter.last_heard > utterance.end:
            return False
        heard = self._transcribe(self._joined(utterance)).hypotheses
        if not heard or heard[0].confidence < CLEAR or self._expectation.wants != "answer":
            return False
        said = heard[0].proposed(self._expectation.parser)
        if not (said.player and said.object):
            return False
        # On a quick processor the words are known before that pause is over.
        patience = time.monotonic() + WHOLE_PAUSE_S
        while self.now - utterance.end < WHOLE_PAUSE_S and time.monotonic() < patience:
            time.sleep(0.005)
        is_quiet = self._listener.segmenter.last_heard <= utterance.end
        return is_quiet and self.now - utterance.end >= WHOLE_PAUSE_S

    def _is_outdated(self, utterance: Utterance) -> bool:
        """Whether the speech has gone on since this early cut of it."""
        segmenter = self._listener.segmenter
        since = segmenter.speaking_since
        return not utterance.settled and since is not None and since < utterance.end < segmenter.last_heard

    def _is_murmur(self, heard: _Heard) -> bool:
        """Whether these doubtful words may be a neighbour's talk, with the real answer still to come."""
        best = heard.speech.hypotheses[0]
        if heard.utterance.prominent or best.confidence >= CLEAR or not self._answers(heard.utterance):
            return False
        said = best.proposed(self._expectation.parser)
        is_doubtful = bool(said.object) or best.confidence < GARBLED
        return self._expectation.wants == "answer" and is_doubtful and not said.player

    def _goes_on(self, held: _Heard, utterance: Utterance) -> bool:
        """Whether this is the rest of what is held, and not other talk that would bury its object."""
        if utterance.end - held.utterance.t > LONGEST_JOINED_S:
            return False
        is_unfinished = not held.speech.hypotheses[0].proposed(self._expectation.parser).object
        if is_unfinished and not _may_be_misheard_name(held.speech, self._expectation):
            return bool(_wait_for_more(held.speech, self._expectation))  # If not, it was held as a murmur.
        whole = self._transcribe(self._joined(utterance)).hypotheses
        return bool(whole and whole[0].proposed(self._expectation.parser).object)

    def _joined(self, utterance: Utterance) -> Utterance:
        if not self._held:
            return utterance
        before = self._held.utterance
        return replace(utterance, t=before.t, samples=np.concatenate([before.samples, utterance.samples]))

    def _transcribe(self, utterance: Utterance) -> Transcript:
        key = (utterance.t, utterance.end, self._expectation)
        if not self._early or self._early[0] != key:
            self._early = (
                key,
                self._transcriber.transcribe(
                    utterance.samples, key[2], self._answers(utterance), partial(self._is_outdated, utterance)
                ),
            )
        return self._early[1]

    def _answers(self, utterance: Utterance) -> bool:
        """Whether it may be the answer to a ring."""
        return self._expectation.buzzed or (self._ring is not None and utterance.t - self._ring < ANSWER_S)

    def _whose(self, samples: Samples) -> str | None:
        return None if self._voices is None else self._voices.who(samples, self._expectation.players)

    def _release(self) -> Iterator[Speech]:
        heard, self._held, self._held_until = self._held, None, 0.0
        if heard:
            self._latest = heard
            yield heard.speech


def _wait_for_more(speech: Speech, expectation: Expectation) -> float:
    """How long a pause may last before this is taken to be all."""
    words = expectation.language.spelling(speech.text).split()
    if words[-1] in expectation.language.ear.dangling and len(words) <= LONGEST_OPENING:
        return THINKING_S
    if mentions_referee(words[0], expectation.language):
        return AFTERTHOUGHT_S  # "Referee, three for, ... two against"
    if expectation.wants != "answer" or not expectation.players:
        return 0
    proposal = speech.hypotheses[0].proposed(expectation.parser)
    if proposal.player:
        return 0 if proposal.object else THINKING_S
    if proposal.object:
        return 0 if speech.voice and speech.hypotheses[0].confidence >= CLEAR else AFTERTHOUGHT_S
    return MURMUR_S if _may_be_misheard_name(speech, expectation) else 0


def _may_be_misheard_name(speech: Speech, expectation: Expectation) -> bool:
    """Whether an answer is wanted, and this is a word or two that name nobody and ask for nothing."""
    language = expectation.language
    words = language.spelling(speech.text).split()
    if expectation.wants != "answer" or len(words) > MISHEARD_NAME or mentions_referee(speech.text, language):
        return False
    said = speech.hypotheses[0].proposed(expectation.parser)
    return not said.player and words[-1] not in language.ear.dangling
