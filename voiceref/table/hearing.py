"""What a table needs of whatever listens for it: the ear, or typed lines."""

from collections.abc import Iterator
from typing import Protocol

from voiceref.asr.heard import Expectation, Noticed, Speech


class Hearing(Protocol):
    @property
    def now(self) -> float: ...

    @property
    def latency_s(self) -> float:
        """By how much `now` lags behind the room."""

    @property
    def level(self) -> float: ...

    @property
    def replays_voice(self) -> bool:
        """Whether this is a recording, in which the app itself is speaking just now."""

    def __iter__(self) -> Iterator[Noticed]: ...

    def expect(self, expectation: Expectation) -> None: ...

    def answered(self, speech: Speech, player: str | None) -> None: ...

    def close(self) -> None: ...
