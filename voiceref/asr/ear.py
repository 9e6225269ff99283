"""The ear: a source of sound in, and rings, speech and the passing of time out, in order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from voiceref.asr.backlog import Backlog
from voiceref.asr.endpointer import Endpointer, Heard
from voiceref.asr.heard import Expectation, Noticed, Speech, Trouble, Unclear
from voiceref.asr.listener import Cue, Listener
from voiceref.asr.recognizer import Recognizer
from voiceref.asr.rehearing import Rehearing
from voiceref.asr.transcriber import Transcriber
from voiceref.asr.voices import Voices
from voiceref.audio.bell.detector import Bell, BellDetector, save_bell
from voiceref.audio.recording import Recording
from voiceref.audio.sound import Source
from voiceref.audio.speech.segments import Utterance
from voiceref.audio.speech.tones import without_tones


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
        self._endpointer, self._rehearing = Endpointer(), Rehearing(self._transcriber.transcribe)
        self._early: tuple[object, Speech | Unclear | None] = None, None  # heard before it had settled
        self._latest: Heard | None = None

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
        self._expectation, self._listener.answer_s = expectation, expectation.answer_s

    def __iter__(self) -> Iterator[Noticed]:
        cues = self._listener.cues(self._source)
        t, warned = 0.0, not self._source.live
        for noticed in self._notice(Backlog(cues) if self._source.live else cues):
            if isinstance(noticed, Heard):
                self._latest, noticed = noticed, noticed.speech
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
                self._voices.teach(player, without_tones(heard.utterance.samples))

    def close(self) -> None:
        """Stop listening, and save the bell if it was learnt. A recording closes when it ends."""
        if self._source.live:
            self._source.close()
        if (bell := self._detector.bell) and bell != self._bell:
            save_bell(bell)
            self._bell = bell

    def _notice(self, cues: Iterable[Cue]) -> Iterator[Noticed | Heard]:
        for cue in cues:
            expectation = self._expectation
            if not isinstance(cue, Utterance):
                yield from self._endpointer.follow(cue)
            elif sound := self._endpointer.to_hear(cue, expectation):
                if cue.pause == "ring" and expectation.wants == "command":  # The table has yet to hear of it.
                    expectation = replace(expectation, wants="answer")
                yield from self._endpointer.hear(sound, self._words(sound, expectation), expectation)
        yield from self._endpointer.release()

    def _words(self, utterance: Utterance, expectation: Expectation) -> Speech | Unclear | None:
        key = utterance.t, utterance.end, expectation
        if key != self._early[0]:
            self._early = key, self._transcribe(utterance, expectation)
        return self._early[1]

    def _transcribe(self, utterance: Utterance, expectation: Expectation) -> Speech | Unclear | None:
        samples = without_tones(utterance.samples)
        heard = self._transcriber.transcribe(samples, expectation)
        if not heard:
            return None if heard is None else Unclear(utterance.t, utterance.end)
        voice = None if self._voices is None else self._voices.who(samples, expectation.players)
        speech = Speech(utterance.t, utterance.end, heard, voice)
        return (
            self._rehearing.checked(speech, samples, expectation)
            if self._transcriber.is_calibrated
            else speech
        )
