"""The evening as its phones meet it: the way in, the seats, and what a seated phone may do."""

import time
from typing import Any

import segno

from voiceref.dialogue.commands import SEAT_KEYS
from voiceref.evening.evening import Evening
from voiceref.evening.phones import Adapter, PhonesStatus
from voiceref.evening.snapshot import Snapshot
from voiceref.game.setup import LONGEST_NAME, MOST_PLAYERS, is_name, same_name, tidy
from voiceref.game.state import State
from voiceref.phones import adapters
from voiceref.phones.limits import Allowances
from voiceref.phones.messages import LONGEST_ANSWER
from voiceref.phones.seats import Seats
from voiceref.phones.view import own_view, public_view
from voiceref.problem import Problem
from voiceref.storage.journal import Journal

PATIENCE_S = 30  # before the screen says why no phone may have come
LOOK_EVERY_S = 2


class Room:
    """The listener's thread reads the snapshot here. Only the evening's owner calls what changes a seat."""

    def __init__(self, evening: Evening, seats: Seats, known: tuple[Adapter, ...]) -> None:
        self.evening, self.seats, self._adapters = evening, seats, known
        seating = seats.seating
        self.link = f"http://{seating.address}:{seating.port}/{seating.code}"
        self.qr = segno.make_qr(self.link, error="m")
        self.guesses = Allowances(burst=5, per_s=1 / 12)
        self.connected: dict[str, object] = {}  # the one connection that has each token
        self._named_by_guests: set[str] = set()
        self.reached = False
        self._qr_rows = tuple("".join(map(str, row)) for row in self.qr.matrix)
        self._opened = self._looked = time.monotonic()
        self._public: tuple[State, dict[str, Any]] | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return _players(self.evening.snapshot)

    @property
    def status(self) -> PhonesStatus:
        seating = self.seats.seating
        here = set(map(self.seats.player_with, tuple(self.connected)))
        seats = tuple((player, "connected" if player in here else "away") for player in seating.seats)
        unreached = not self.reached and time.monotonic() > self._opened + PATIENCE_S
        return PhonesStatus(seating.address, self.link, self._qr_rows, self._adapters, seats, unreached)

    def has_lost_its_network(self) -> bool:
        """Whether the laptop has left this address for another that phones could reach."""
        if time.monotonic() < self._looked + LOOK_EVERY_S:
            return False
        known, self._looked = adapters.listed(), time.monotonic()
        self._adapters = adapters.ranked(known)
        is_gone = all(adapter.address != self.seats.seating.address for adapter in known)
        return is_gone and adapters.likeliest(known) is not None

    def view(self, player: str | None) -> dict[str, Any]:
        """All that a phone which knows the code is told, with this seat or with none."""
        now, taken = self.evening.snapshot, self.seats.seating.seats
        players, state = _players(now), now.state if player else None
        if state and not (self._public and self._public[0] is state):
            self._public = state, public_view(state)
        return {
            "language": now.language.code,
            "theme": now.lobby.settings.theme,
            "seats": [{"name": name, "taken": name in taken} for name in players],
            "may_add": not now.state and len(players) < MOST_PLAYERS,
            "longest": {"name": LONGEST_NAME, "answer": LONGEST_ANSWER},
            "seat_keys": SEAT_KEYS,
            "player": player,
            "at": state and now.stamp,
            "said": " ".join(line.text for line in now.words.said) if state else "",
            "game": state and self._public and self._public[1],
            "own": state and player and own_view(state, player),
        }

    def sit(self, name: str) -> str:
        """Returns the seat's token. At set-up a new name makes a new seat. Raises Problem."""
        name, players = tidy(name), self.players
        player = next((player for player in players if same_name(player, name)), None)
        if player is None:
            if self.evening.play or len(players) >= MOST_PLAYERS:
                raise Problem("no_such_seat")
            if not is_name(name):
                raise Problem("unfit_name", name=name[:LONGEST_NAME], longest=LONGEST_NAME)
            self.seats.free(player := name)  # Someone of that name may have left earlier.
            self.evening.choose(players=(*players, name))
            self._named_by_guests.add(name)
        if not (token := self.seats.take(player, players)):
            raise Problem("seat_is_taken", player=player)
        return token

    def stand(self, player: str) -> None:
        """A guest gives their seat up. At set-up, one that they made by typing a name goes with them."""
        self.free(player)
        if player in self._named_by_guests and not self.evening.play:
            self._named_by_guests.remove(player)
            self.evening.choose(players=tuple(other for other in self.players if other != player))

    def free(self, player: str) -> None:
        self.seats.free(player)

    def rename(self, player: str, name: str) -> None:
        self.seats.rename(player, name)

    def follow(self, journal: Journal) -> None:
        self._named_by_guests.clear()
        self.seats.note(game=journal.path and journal.path.name)


def _players(now: Snapshot) -> tuple[str, ...]:
    return now.state.players if now.state else now.lobby.settings.players
