"""The last words that were heard and said, for the views to show beside the state."""

from dataclasses import dataclass, replace

from voiceref.table.feed import Report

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


class Captions:
    def __init__(self) -> None:
        self.words, self._count = Words(), 0
        self._said_at: str | None = None  # the moment that the lines are about

    def note(self, report: Report, moment: str) -> None:
        breath = tuple(line for line in self.words.said if line.t == report["t"])
        if report["event"] == "bell":
            self.words = replace(self.words, heard=None)
        elif report["event"] == "speech":
            self.words = replace(self.words, heard=report["text"])
        elif report["event"] == "say":
            self._count, self._said_at = self._count + 1, moment
            said = (*breath, Caption(self._count, report["t"], report["text"]))
            self.words = replace(self.words, said=said[-MOST_LINES:])
        elif report["event"] == "state" and self._said_at != moment:
            self.words = replace(self.words, said=breath)
