"""The little that the page needs beside the state: the last words heard and said, rings and problems."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

from voiceref.evening.evening import Evening
from voiceref.game import rules
from voiceref.table.feed import EveningReport

MOST_LINES = 12


@dataclass(frozen=True)
class Caption:
    number: int
    t: float
    text: str


@dataclass(frozen=True)
class Words:
    heard: str | None = None
    said: tuple[Caption, ...] = ()  # in one breath


class Captions(logging.Handler):
    """`note` runs in the ear's and the table's threads, so it only assigns, and wakes the listeners."""

    def __init__(self, evening: Evening) -> None:
        super().__init__(logging.WARNING)
        self._evening = evening
        self._said_at: str | None = None  # the moment that the lines are about
        self.words = Words()
        self.flashes = 0
        self.warning: logging.LogRecord | None = None
        self.listeners: set[Callable[[], object]] = set()
        self._numbers = count()

    def emit(self, record: logging.LogRecord) -> None:
        """Keep a warning for the page: nobody is looking at the terminal when the disk fills up."""
        self.warning = record

    def note(self, report: EveningReport) -> None:
        if report["event"] == "flash":
            self.flashes += 1
        elif report["event"] == "opened":
            self.words = Words()
        elif report["event"] == "bell":
            self.words = replace(self.words, heard=None)
        elif report["event"] == "speech":
            self.words = replace(self.words, heard=report["text"])
        elif report["event"] == "say":
            breath = [line for line in self.words.said if line.t == report["t"]]
            said = (*breath, Caption(next(self._numbers), report["t"], report["text"]))
            self.words = replace(self.words, said=said[-MOST_LINES:])
            self._said_at = self._moment()
        elif report["event"] == "state" and self._said_at != self._moment():
            self.words = replace(self.words, said=tuple(c for c in self.words.said if c.t == report["t"]))
        for wake in tuple(self.listeners):
            wake()

    def _moment(self) -> str | None:
        table = self._evening.table
        return rules.moment(table.state) if table else None
