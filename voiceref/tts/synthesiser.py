"""One sentence into samples, by a worker that is replaced when it hangs."""

import re
import tempfile
import textwrap
import unicodedata
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE, Samples
from voiceref.audio.worker import Gone, Worker
from voiceref.languages import find_language
from voiceref.problem import Problem

STARTING_S = 20.0
SENTENCE_S, CHARACTER_S = 4.0, 0.04  # Beyond these a synthesiser has hung.
LONGEST_SENTENCE = 300  # characters; a longer one is spoken in pieces
LONGEST_SOUND_S = 300
PEAK = 0.8
EDGE_LEVEL = 0.01  # of the peak
EDGE_MARGIN = round(0.01 * RATE)
MARKUP = "<>[]\\"  # SAPI reads XML; macOS, eSpeak and Piper read [[commands]].


def sentences(text: str, language: str = "en") -> list[str]:
    """The text as plain sentences, each of which has something to say."""
    plain = "".join(" " if c in MARKUP or unicodedata.category(c)[0] == "C" else c for c in text)
    titles = "".join(rf"(?<!\b{re.escape(title)})" for title in find_language(language).voices.titles)
    parts = re.split(rf"(?<=[.!?])(?<!\b[A-Z]\.){titles}\s+|…", plain)
    pieces = (piece for part in parts for piece in textwrap.wrap(" ".join(part.split()), LONGEST_SENTENCE))
    return [piece for piece in pieces if any(c.isalnum() for c in piece)]


@dataclass(frozen=True)
class Engine:
    """A worker replies with its voice's identity, then with None for each (text, rate, path) written."""

    module: str
    voice: str | None
    speaks_once: bool
    options: tuple[object, ...] = ()  # for the worker, after the voice


class Synthesiser:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._closed = False
        self._workers: deque[Worker] = deque()
        self._add_worker()
        try:
            self.identity: str = self._workers[0].receive(STARTING_S)
        except (TimeoutError, Gone) as error:
            self.close()
            raise Problem("synthesiser_hangs") from error
        self._ready = True  # The first worker has given its identity.
        if engine.speaks_once:  # A verdict's second sentence then waits no longer than its first.
            self._add_worker()

    def render(self, sentence: str, rate: float = 1.0) -> Samples:
        """The sentence at RATE, with no silence around it. One thread at a time; raises Problem."""
        worker, spent = self._workers[0], True
        try:
            with tempfile.TemporaryDirectory(prefix="voiceref-", ignore_cleanup_errors=True) as folder:
                path = Path(folder) / "sentence.wav"
                if not self._ready:
                    worker.receive(STARTING_S)
                    self._ready = True
                worker.send((sentence, rate, str(path)))
                worker.receive(SENTENCE_S + CHARACTER_S * len(sentence))
                spent = self._engine.speaks_once
                return _trimmed(read_whole(path, LONGEST_SOUND_S))
        except (Gone, OSError, Problem) as error:  # A timeout is an OSError.
            raise Problem("synthesiser_failed", sentence=sentence) from error
        finally:
            if spent:
                self._add_worker()
                self._workers.popleft().stop()
                self._ready = False

    def close(self) -> None:
        self._closed = True
        for worker in tuple(self._workers):
            worker.stop()

    def _add_worker(self) -> None:
        """It warms up while it is not yet needed."""
        self._workers.append(Worker(self._engine.module, self._engine.voice, *self._engine.options))
        if self._closed:
            self.close()


def _trimmed(samples: Samples) -> Samples:
    peak = np.abs(samples).max(initial=0)
    if peak < EDGE_LEVEL:
        raise Problem("sound_empty")
    loud = np.flatnonzero(np.abs(samples) > EDGE_LEVEL * peak)
    return np.asarray(
        samples[max(0, loud[0] - EDGE_MARGIN) : loud[-1] + EDGE_MARGIN] * (PEAK / peak), np.float32
    )
