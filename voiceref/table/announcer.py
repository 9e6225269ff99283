"""All that goes out from a table: lines to the voice, and reports to whoever watches."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, cast

from voiceref.asr.heard import Noticed
from voiceref.dialogue.lines.announcing import Line
from voiceref.game.state import State
from voiceref.table import feed

if TYPE_CHECKING:
    from voiceref.tts.voice import Voice

ECHO_S = 0.5


class Announcer:
    def __init__(self, voice: "Voice | None") -> None:
        self.voice = voice
        self.watchers: list[Callable[[feed.Report], None]] = []

    @property
    def is_speaking(self) -> bool:
        return self.voice is not None and self.voice.busy

    def say(self, said: Iterable[Line], t: float) -> None:
        for line in said:
            if self.voice and line.text:
                self.voice.say(line.text, line.slow)
            elif self.voice:
                self.voice.tick()
            if line.text:
                self.report({"t": t, "event": "say", "text": line.text})
            if line.asks:
                self.report({"t": t, "event": "ask", "kind": line.asks.value})

    def cut(self) -> None:
        if self.voice:
            self.voice.cut()

    def in_silences(self, heard: Iterable[Noticed]) -> Iterator[Noticed]:
        """Each thing once the voice has finished: off line, the app's speech takes no table time."""
        for noticed in chain(heard, [None]):
            while self.is_speaking:
                time.sleep(0.02)
            if noticed:
                yield noticed

    def said_at(self, ago_s: float) -> list[str]:
        """The sentences that could be heard so many seconds ago."""
        then = time.monotonic() - ago_s
        return self.voice.said_between(then - ECHO_S, then) if self.voice else []

    def show(self, state: State, t: float) -> None:
        self.report(cast(feed.StateReport, {"t": t, "event": "state", **feed.state_fields(state)}))

    def report(self, report: feed.Report) -> None:
        report["t"] = round(report["t"], 3)
        for watcher in self.watchers:
            watcher(report)
