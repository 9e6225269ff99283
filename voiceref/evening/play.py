"""One game of the evening while it is played: its table, its ear's thread, and the phones' race."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voiceref.asr.heard import Noticed, Ring
from voiceref.dialogue.commands import Command
from voiceref.evening.captions import Captions
from voiceref.evening.inbox import Inbox, Task
from voiceref.game import rules
from voiceref.game.player_view import player_view
from voiceref.game.records import Phase
from voiceref.table.feed import Report
from voiceref.table.guards import is_allowed
from voiceref.table.hearing import Hearing
from voiceref.table.race import COLLECTING_S, Press, Race, is_ring, may_race
from voiceref.table.table import Table

TYPING_S = 30  # for which typing holds an answer's clock


class Play:
    """It belongs to the inbox's owner. Only `on_ring` may be called by another thread."""

    def __init__(self, table: Table, inbox: Inbox) -> None:
        self.table, self.captions = table, Captions()
        self._inbox, self._race = inbox, Race()
        self._ear: Hearing | None = None
        self._rang = self._changed = time.monotonic()
        self._has_phones = False
        table.watch(self._note)

    @property
    def level(self) -> float:
        return self._ear.level if self._ear else 0

    @property
    def _latency_s(self) -> float:
        """It matters only against a phone's press."""
        return self._ear.latency_s if self._ear and self._has_phones else 0

    def begin(self, ear: Hearing, *, live: bool, has_phones: bool) -> Task[None]:
        """Returns the task that hears, which ends when the input does."""
        self._ear, self._has_phones = ear, has_phones
        return Task("hearing", partial(self._hear, ear, self.table.open(ear, live=live)))

    def has_lingered(self, seconds: float) -> bool:
        """Whether the game is over, and nothing has been said or changed for so long."""
        return self.table.state.phase is Phase.OVER and time.monotonic() > self._changed + seconds

    def on_ring(self) -> None:
        """The ear has just detected a strike."""
        if self.table.state.setup.bell:
            self.table.cut_voice()
            self._inbox.post(self.table.flash)
            self._inbox.post(partial(self._race.hear_bell, time.monotonic(), self._latency_s))

    def press(self, command: Command, pressed: float, believed: float) -> None:
        """Do a phone's command. A ring or a card is raced first; times are `time.monotonic()`.

        Raises Problem if play has moved on from what the phone showed.
        """
        if not is_ring(command, self.table.state):
            self.table.do(command)
        elif is_allowed(command, self.table.state):
            self.table.refuse_if_stale(command)
            if self._race.enter(replace(command, at=None), pressed, believed):
                self.table.cut_voice()  # The answer may follow at once.

    def typing(self, player: str) -> None:
        """Typing holds the time to answer, as speech does."""
        is_in_time = time.monotonic() < self._rang + TYPING_S
        if is_in_time and "answer" in player_view(self.table.state, player).actions:
            self.table.hold_clock()

    def advance(self) -> None:
        """Do what has fallen due."""
        self._play_first(self._race.settled(time.monotonic(), self._latency_s))
        if self.table.is_speaking:
            self._changed = time.monotonic()

    def _hear(self, ear: Hearing, heard: Iterator[Noticed], task: Task[None]) -> None:
        """In its own thread, with the recogniser. Each thing is dealt with before the next is heard."""
        for noticed in heard:
            happened = self._ears_zero(ear) + noticed.t
            if isinstance(noticed, Ring) and self._has_phones:  # An earlier press may be on its way.
                time.sleep(max(0, happened + COLLECTING_S - time.monotonic()))
            self._inbox.post(partial(self._notice, noticed, happened, task)).result()
            if task.stop.is_set():
                return

    def _ears_zero(self, ear: Hearing) -> float:
        """When, by `time.monotonic()`, the room made the sound that the ear's clock counts from."""
        return time.monotonic() - ear.now - self._latency_s

    def _notice(self, noticed: Noticed, happened: float, task: Task[None]) -> None:
        if task.stop.is_set():
            return
        if isinstance(noticed, Ring) and self.table.state.setup.bell:
            self._play_first(self._race.before(happened))  # The strike is then the same ring.
        self.table.notice(noticed)

    def _play_first(self, presses: list[Press]) -> None:
        before = self.table.state
        for at, command in presses:
            if self._ear and may_race(before, command.by):
                self.table.do(replace(command, t=max(0, at - self._ears_zero(self._ear))))
                if self.table.state is not before:
                    return

    def _note(self, report: Report) -> None:
        self.captions.note(report, rules.moment(self.table.state))
        if report["event"] == "bell":
            self._rang = time.monotonic()
        elif report["event"] == "state":
            self._changed = time.monotonic()
            self._race.follow(self.table.state, self._changed)
