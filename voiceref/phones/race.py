"""Who was first: presses and the bell are ordered by when they happened, not by when they were known."""

import math
import threading
import time
from typing import NamedTuple

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.player_view import player_view
from voiceref.game.state import State
from voiceref.phones.clock import FURTHEST_BACK_S, PhoneClock
from voiceref.table.feed import Report
from voiceref.table.table import Table

COLLECTING_S = FURTHEST_BACK_S + 0.02  # after a press, by when any earlier one has arrived
BELL_NOTICED_S = 0.2  # A strike is detected within this long.
BELL_DELIVERED_S = 3  # It reaches the table in its turn, after any words before it.


class _Press(NamedTuple):
    at: float
    move: m.Move


def may_race(state: State, player: str | None) -> bool:
    """Whether this player's buzzer is armed, or their cards are."""
    return state.variant.uses_bell and not player_view(state, player).actions.isdisjoint({"ring", "play"})


class Race:
    """One table's. Times are `time.monotonic()`. `press` and `hear_bell` never wait for the table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()  # never held while the table's is awaited
        self._deal: object = None  # what is being raced for
        self._opened = math.inf
        self._presses: dict[str | None, _Press] = {}
        self._bell = math.inf  # a strike that has yet to reach the table
        self._follow()
        table.watch(self._note)

    def press(self, move: m.Move, stamp: float, clock: PhoneClock, arrived: float) -> None:
        """Enter a player's ring or card, unless it came before the cards did, or is their second."""
        pressed = clock.when(stamp, arrived)
        with self._lock:
            if pressed < self._opened or move.by in self._presses:
                return
            at = pressed if clock.explains(arrived - pressed) else arrived
            self._presses[move.by] = _Press(at, move)
        self._table.hush()  # The answer may follow at once.
        self._settle_at(at + COLLECTING_S)

    def hear_bell(self) -> None:
        if m.Ring in rules.legal_moves(self._table.state):
            with self._lock:
                self._bell = min(self._bell, time.monotonic() - BELL_NOTICED_S)

    def beat_bell(self, ago: float) -> bool:
        """Wait for any press from before the bell, and play it. Whether there was one."""
        if self._deal is None or m.Ring not in rules.legal_moves(self._table.state):
            return False
        struck = time.monotonic() - ago
        time.sleep(max(0, COLLECTING_S - ago))
        return self._play_first(before=struck)

    def _note(self, report: Report) -> None:
        if report["event"] == "state":
            self._follow()

    def _follow(self) -> None:
        state = self._table.state
        is_open = any(may_race(state, player) for player in state.players)
        deal = (state.round, state.deal.number) if is_open else None
        with self._lock:
            if deal != self._deal:
                self._deal, self._presses, self._bell = deal, {}, math.inf
                self._opened = time.monotonic() if is_open else math.inf

    def _settle_at(self, due: float) -> None:
        timer = threading.Timer(due - time.monotonic(), self._settle)
        timer.name, timer.daemon = "race", True
        timer.start()

    def _settle(self) -> None:
        with self._table.lock:
            with self._lock:
                first, bell = min((p.at for p in self._presses.values()), default=math.inf), self._bell
            now = time.monotonic()
            if now < first + FURTHEST_BACK_S:
                return  # This timer's press is gone, and the next has its own.
            if bell < first and now < bell + BELL_DELIVERED_S:
                self._settle_at(bell + BELL_DELIVERED_S)  # `beat_bell` will know just when it rang.
            else:
                self._play_first()

    def _play_first(self, before: float = math.inf) -> bool:
        with self._lock:
            presses = sorted(self._presses.values(), key=lambda press: press.at)
            self._presses, self._bell = {}, math.inf
        for at, move in presses:
            if at < before and may_race(self._table.state, move.by):
                self._table.press(move, time.monotonic() - at)
                return True
        return False
