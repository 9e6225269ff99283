"""What a live listener has noticed and the recogniser has yet to get to."""

import threading
from collections import deque
from collections.abc import Iterator

from voiceref.asr.heard import Ring, Tick
from voiceref.asr.listener import Cue
from voiceref.audio.speech.segments import Utterance

MOST_WAITING = 2  # utterances, besides the first after each ring


class Backlog:
    """Runs `cues` in a thread of its own. When the reader falls behind, the oldest chatter is dropped."""

    def __init__(self, cues: Iterator[Cue]) -> None:
        self._waiting: deque[Cue] = deque()
        self._chatter: deque[Utterance] = deque()
        self._answer_due = False
        self._change = threading.Condition()
        self._ended = False
        self._failure: Exception | None = None
        threading.Thread(target=self._gather, args=(cues,), name="ear", daemon=True).start()

    def __iter__(self) -> Iterator[Cue]:
        while cue := self._next():
            yield cue
        if self._failure:
            raise self._failure

    def _next(self) -> Cue | None:
        with self._change:
            # A timeout, because on Windows Ctrl-C can't break an endless wait.
            while not self._change.wait_for(lambda: self._waiting or self._ended, 0.5):
                pass
            cue = self._waiting.popleft() if self._waiting else None
            if self._chatter and self._chatter[0] is cue:
                self._chatter.popleft()
            return cue

    def _gather(self, cues: Iterator[Cue]) -> None:
        try:
            for cue in cues:
                with self._change:
                    self._add(cue)
                    self._change.notify()
        except Exception as error:  # It is raised again in the reader's thread.
            self._failure = error
        with self._change:
            self._ended = True
            self._change.notify()

    def _add(self, cue: Cue) -> None:
        if isinstance(cue, Tick) and self._waiting and isinstance(self._waiting[-1], Tick):
            self._waiting.pop()
        elif isinstance(cue, Ring):
            self._answer_due = True
            self._keep_chatter(1)
        elif isinstance(cue, Utterance):
            self._waiting = deque(c for c in self._waiting if not isinstance(c, Utterance) or c.settled)
            if cue.settled:
                if not self._answer_due:
                    self._chatter.append(cue)
                self._answer_due = False
                self._keep_chatter(MOST_WAITING)
        self._waiting.append(cue)

    def _keep_chatter(self, most: int) -> None:
        while len(self._chatter) > most:
            oldest = self._chatter.popleft()
            self._waiting = deque(cue for cue in self._waiting if cue is not oldest)
