"""Stand-ins for the ear: typed lines, and a table with nothing to listen to."""

import time
from collections.abc import Iterable, Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

from voiceref.asr.heard import Expectation, Hypothesis, Noticed, Ring, Speech, Tick
from voiceref.languages import Language
from voiceref.languages.folding import fold
from voiceref.storage.text import decode

BELL, WAIT = "ding", "wait"  # in every language
LINE_S = 1.0  # that a piped line takes
TICK_S = 0.05
LONGEST_LINE = 4_000  # bytes; the rest is dropped


def lines_of(stream: BinaryIO, language: Language) -> Iterator[str]:
    while line := stream.readline(LONGEST_LINE):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        if text := decode(line, language.writing.code_pages).text.strip():
            yield text


def notice(line: str, t: float) -> Ring | Speech:
    return Ring(t) if fold(line) == BELL else Speech(t, t, (Hypothesis(line, 1.0),))


def _seconds_to_wait(line: str) -> float | None:
    word, _, rest = line.partition(" ")
    try:
        seconds = float(rest)
    except ValueError:
        return None
    return seconds if word.lower() == WAIT and 0 <= seconds < 1e9 else None


class _Deaf:
    level, latency_s, replays_voice = 0.0, 0.0, False

    def expect(self, expectation: Expectation) -> None:
        """Typed words are never in doubt."""

    def answered(self, speech: Speech, player: str | None) -> None:
        """There is no voice or bell to learn."""


class PipedLines(_Deaf):
    """Time is a counter: a second a line, and what `wait` adds."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines
        self.now = 0.0

    def __iter__(self) -> Iterator[Noticed]:
        for line in self._lines:
            seconds = _seconds_to_wait(line)
            if seconds is None:
                yield notice(line, self.now)
            self.now += LINE_S if seconds is None else seconds
            yield Tick(self.now)

    def close(self) -> None:
        self._lines = ()


class WallClock(_Deaf):
    """Time is real. If someone is typing, their last line ends it."""

    def __init__(self, lines: Iterable[str] | None = None) -> None:
        self._zero = time.monotonic()
        self._typed: SimpleQueue[str | None] = SimpleQueue()
        if lines is not None:
            Thread(target=self._read, args=(lines,), name="typing", daemon=True).start()

    @property
    def now(self) -> float:
        return time.monotonic() - self._zero

    def __iter__(self) -> Iterator[Noticed]:
        while True:
            try:
                line = self._typed.get(timeout=TICK_S)
            except Empty:
                yield Tick(self.now)
                continue
            if line is None:
                return
            if (seconds := _seconds_to_wait(line)) is None:
                yield notice(line, self.now)
            else:
                self._zero -= seconds

    def close(self) -> None:
        self._typed.put(None)

    def _read(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._typed.put(line)
        self.close()
