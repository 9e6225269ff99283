"""Which phone has which seat. It is on disk, with the port and the code, so that it outlives the app."""

import hashlib
import logging
import secrets
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from filelock import Timeout
from msgspec import Meta

from voiceref.evening.phones import SEATS_FILE
from voiceref.phones import adapters
from voiceref.problem import Problem
from voiceref.storage.home import Stored, lock_of
from voiceref.storage.journal import Journal

CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6  # None looks like another.
EVENING_S = 12 * 3_600

log = logging.getLogger(__name__)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Seating:
    address: str = ""
    port: Annotated[int, Meta(ge=0, le=65_535)] = 0
    code: Annotated[str, Meta(pattern=rf"\A[A-Z0-9]{{{CODE_LENGTH}}}\Z")] = field(default_factory=_new_code)
    seats: Mapping[str, str] = field(default_factory=dict)  # each player's token, as its SHA-256
    game: str | None = None  # the file name of the last game that had phones
    used: float = 0  # when, in seconds since 1970

    def is_of(self, journal: Journal) -> bool:
        return journal.path is not None and journal.path.name == self.game


STORED = Stored(SEATS_FILE, 1, Seating)


def address_of_game(journal: Journal) -> str | None:
    """Where this game's phones were served, if it was the last to have any and that is still our address."""
    seating = STORED.load()
    if seating and seating.is_of(journal):
        return next((a.address for a in adapters.listed() if a.address == seating.address), None)
    return None


class Seats:
    """The evening's owner changes it, and any thread may read it.

    A disk that refuses is reported once, and the seats then last until exit.
    """

    def __init__(self, journal: Journal | None = None) -> None:
        """Those of this evening or of this game are kept; any others give way to a new code.

        The file is one copy of voiceref's until `close`. Another has a code and seats of its own, unstored.
        """
        self._file, self._is_stored = lock_of(STORED.path), True
        try:
            self._file.acquire()
        except OSError as error:  # If the disk refuses, saving says so.
            self._is_stored = not isinstance(error, Timeout)
        kept = (self._is_stored and STORED.load()) or Seating()
        is_current = time.time() - kept.used < EVENING_S or (journal and kept.is_of(journal))
        self.seating = kept if is_current else Seating()
        self._warned = False

    def close(self) -> None:
        self._file.release()

    def admits(self, code: str) -> bool:
        return secrets.compare_digest(code.upper().encode(), self.seating.code.encode())

    def player_with(self, token: str) -> str | None:
        digest = _digest(token)
        return next((player for player, known in self.seating.seats.items() if known == digest), None)

    def take(self, player: str, present: Collection[str]) -> str | None:
        """A new token for the seat, or None if it is taken. The seats of those not `present` lapse."""
        if player in self.seating.seats:
            return None
        token = secrets.token_urlsafe(24)
        others = {other: digest for other, digest in self.seating.seats.items() if other in present}
        self.note(seats=others | {player: _digest(token)})
        return token

    def free(self, player: str) -> None:
        self.note(seats={other: d for other, d in self.seating.seats.items() if other != player})

    def move(self, address: str, port: int) -> None:
        """A browser keeps its token for one address and port, so anywhere else the seats are free again."""
        is_the_same = (address, port) == (self.seating.address, self.seating.port)
        self.note(address=address, port=port, seats=self.seating.seats if is_the_same else {})

    def rename(self, player: str, name: str) -> None:
        """Any token that an earlier player of that name left behind lapses."""
        others = {other: d for other, d in self.seating.seats.items() if other not in (player, name)}
        digest = self.seating.seats.get(player)
        self.note(seats=others | ({name: digest} if digest else {}))

    def note(self, **changes: Any) -> None:
        """Change these fields of the seating, and store it."""
        self.seating = replace(self.seating, used=round(time.time()), **changes)
        try:
            if self._is_stored:
                STORED.save(self.seating)
        except Problem as problem:
            if not self._warned:
                log.warning(problem)
            self._warned = True


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
