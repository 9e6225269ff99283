"""The quick half of the ear: sound into rings and utterances, never waiting for a recogniser."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

import soxr

from voiceref.asr.heard import Expectation, Ring, Tick, Trouble
from voiceref.audio.bell.detector import BellDetector
from voiceref.audio.echo.canceller import Canceller
from voiceref.audio.sound import RATE, Fault, Recovered, Samples, Source, TwoWay, level
from voiceref.audio.speech.segments import SPEECH_RATE, Segmenter, Utterance

TICK_S = 0.05
DETECTION_S = 0.2  # A ring, or the start of speech, is known within this long.

Cue = Ring | Utterance | Tick | Trouble


class Listener:
    def __init__(self, detector: BellDetector, on_ring: Callable[[], object]) -> None:
        self.now = 0.0
        self.level = 0.0
        self.answer_s = Expectation().answer_s
        self._segmenter = Segmenter()
        self._detector, self._on_ring = detector, on_ring
        self._detecting = threading.Lock()
        self._resampler = soxr.ResampleStream(RATE, SPEECH_RATE, 1)
        self._canceller = Canceller()
        self._samples = 0
        self._ticked = 0.0

    def cues(self, source: Source) -> Iterator[Cue]:
        two_way = source if isinstance(source, TwoWay) else None
        for block in source.blocks():
            if isinstance(block, Fault | Recovered):
                yield from self._finish()
                yield Trouble(self.now, block.kind if isinstance(block, Fault) else None)
            else:
                yield from self._hear(block, two_way.played if two_way else None)
        yield from self._finish()
        yield Tick(self.now)

    def confirm_ring(self, t: float) -> None:
        with self._detecting:
            self._detector.confirm(t)

    def _hear(self, block: Samples, played: Samples | None) -> Iterator[Cue]:
        self._samples += len(block)
        self.now = self._samples / RATE
        self.level = level(block)
        with self._detecting:
            rings = self._detector.feed(block)
        for t in rings:
            self._on_ring()
            self._canceller.ring()
            if before := self._segmenter.ring(t, self.answer_s):
                yield replace(before, end=min(before.end, t))
            yield Ring(t)
        if played is None:
            yield from self._segmenter.feed(self._resampler.resample_chunk(block), False)
        else:
            for samples, deaf in self._canceller.feed(block, played):
                if deaf and self._canceller.doubts:  # A changed echo passes for a player at first.
                    self._segmenter.retract()
                yield from self._segmenter.feed(samples, deaf)
        since = self._segmenter.speaking_since
        known = min(self.now - DETECTION_S, self.now if since is None else since)
        if known >= self._ticked + TICK_S:
            self._ticked = known
            yield Tick(known)

    def _finish(self) -> Iterator[Utterance]:
        if utterance := self._segmenter.finish():
            yield utterance
