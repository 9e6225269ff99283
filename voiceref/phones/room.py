"""The evening as its phones meet it: the way in, the seats, and what a seated phone may do."""

import time
import unicodedata
from collections.abc import Callable
from typing import Any

import segno

from voiceref.dialogue.commands import SEAT_KEYS
from voiceref.evening.evening import Evening
from voiceref.evening.phones import Adapter, PhonesStatus
from voiceref.game.player_view import player_view
from voiceref.game.setup import LONGEST_NAME, MOST_PLAYERS, is_name, same_name, tidy_name
from voiceref.game.state import State
from voiceref.phones.clock import PhoneClock
from voiceref.phones.limits import Allowances
from voiceref.phones.messages import LONGEST_ANSWER, Act, move_for
from voiceref.phones.race import Race
from voiceref.phones.seats import Seats
from voiceref.phones.view import own_view, public_view
from voiceref.problem import Problem
from voiceref.table.feed import EveningReport

PATIENCE_S = 30  # before the screen says why no phone may have come
TYPING_S = 30  # for which typing holds an answer's clock


class Room:
    """A method that may wait for the table or the disk says so; the others never do."""

    def __init__(self, evening: Evening, seats: Seats, adapters: tuple[Adapter, ...]) -> None:
        self.evening, self.seats, self._adapters = evening, seats, adapters
        seating = seats.seating
        self.link = f"http://{seating.address}:{seating.port}/{seating.code}"
        self.qr = segno.make_qr(self.link, error="m")
        self.guesses = Allowances(burst=5, per_s=1 / 12)
        self.connected: dict[str, object] = {}  # the one connection that has each seat
        self.listeners: set[Callable[[], object]] = set()
        self.reached = False
        self._qr_rows = tuple("".join(map(str, row)) for row in self.qr.matrix)
        self._opened = self._rang = time.monotonic()
        self._race: Race | None = None
        self._public: tuple[State, dict[str, Any]] | None = None
        self._closed = False
        evening.watch(self._note)
        self._join_table()

    @property
    def players(self) -> tuple[str, ...]:
        table = self.evening.table
        return table.state.players if table else self.evening.settings.players

    @property
    def status(self) -> PhonesStatus:
        seating = self.seats.seating
        seats = tuple(
            (player, "connected" if player in self.connected else "away") for player in seating.seats
        )
        unreached = not self.reached and time.monotonic() > self._opened + PATIENCE_S
        return PhonesStatus(seating.address, self.link, self._qr_rows, self._adapters, seats, unreached)

    @property
    def may_stand(self) -> bool:
        """Whether a phone may give its seat up. With hands dealt, it could then look at another."""
        table = self.evening.table
        return not (table and table.state.setup.hands)

    def view(self, player: str | None) -> dict[str, Any]:
        """All that a phone which knows the code is told, with this seat or with none."""
        table, players, taken = self.evening.table, self.players, self.seats.seating.seats
        state = table.state if table and player else None
        if state and not (self._public and self._public[0] is state):
            self._public = state, public_view(state)
        return {
            "language": self.evening.language.code,
            "theme": self.evening.settings.theme,
            "seats": [{"name": name, "taken": name in taken} for name in players],
            "may_add": not table and len(players) < MOST_PLAYERS,
            "may_stand": self.may_stand,
            "longest": {"name": LONGEST_NAME, "answer": LONGEST_ANSWER},
            "seat_keys": SEAT_KEYS,
            "player": player,
            "game": state and self._public and self._public[1],
            "own": state and player and own_view(state, player),
        }

    def sit(self, name: str) -> str:
        """Returns the seat's token. At set-up a new name makes a new seat. Waits, and raises Problem."""
        name = tidy_name(name)
        player = next((player for player in self.players if same_name(player, name)), None)
        if player is None:
            if self.evening.table or len(self.players) >= MOST_PLAYERS:
                raise Problem("no_such_seat")
            if not is_name(name):
                raise Problem("unfit_name", name=name[:LONGEST_NAME], longest=LONGEST_NAME)
            self.seats.free(player := name)  # Someone of that name may have left earlier.
            self.evening.choose(players=(*self.players, name))
        if not (token := self.seats.take(player, self.players)):
            raise Problem("seat_is_taken", player=player)
        self.wake()
        return token

    def free(self, player: str) -> None:
        """Waits."""
        self.seats.free(player)
        self.wake()

    def is_race(self, act: Act) -> bool:
        table = self.evening.table
        return act.action == "ring" or (
            act.action == "play" and bool(table and table.state.variant.uses_bell)
        )

    def press(self, player: str, act: Act, clock: PhoneClock, arrived: float) -> None:
        """Enter the race, if this seat may."""
        table, race = self.evening.table, self._race
        move = table and move_for(act, player, player_view(table.state, player))
        if move and race:
            race.press(move, act.at, clock, arrived)

    def act(self, player: str, act: Act) -> None:
        """Do what needs no race, or nothing if this seat may not. Waits."""
        if not (table := self.evening.table):
            return
        with table.lock:
            view = player_view(table.state, player)
            if move := move_for(act, player, view):
                table.play_quietly(move)
            elif act.action == "answer" and "answer" in view.actions and (text := _plain(act.text)):
                table.answer(text[:LONGEST_ANSWER], player)

    def hold_clock(self, player: str) -> None:
        """Typing holds the time to answer, as speech does. Waits."""
        table, in_time = self.evening.table, time.monotonic() < self._rang + TYPING_S
        if table and in_time and "answer" in player_view(table.state, player).actions:
            table.restart_clock()

    def wake(self) -> None:
        for wake in tuple(self.listeners):
            wake()

    def close(self) -> None:
        self._closed = True
        if table := self.evening.table:
            table.buzzers = None

    def _note(self, report: EveningReport) -> None:
        if report["event"] == "opened" and not self._closed:
            self._join_table()
        elif report["event"] == "bell":
            self._rang = time.monotonic()
        elif report["event"] == "state":
            self.wake()

    def _join_table(self) -> None:
        if table := self.evening.table:
            table.buzzers = self._race = Race(table)
            self.seats.note(game=table.journal.path and table.journal.path.name)


def _plain(text: str) -> str:
    """On one line, and with nothing that would steer a terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
