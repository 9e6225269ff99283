"""What an evening knows of its guests' phones. The `phones` package provides them, once they are wanted."""

from dataclasses import dataclass
from typing import Protocol

SEATS_FILE = "phones.json"


@dataclass(frozen=True)
class Adapter:
    address: str
    name: str


@dataclass(frozen=True)
class PhonesStatus:
    address: str
    link: str  # with the code that joining needs
    qr: tuple[str, ...]  # the link's rows of "0" and "1"
    adapters: tuple[Adapter, ...]  # the likeliest first
    seats: tuple[tuple[str, str], ...]  # each that a phone has taken, and "connected" or "away"
    unreached: bool  # No phone has got through, though there has been time.


class Phones(Protocol):
    @property
    def status(self) -> PhonesStatus: ...

    def free(self, player: str) -> None:
        """Send away the phone that has this seat, so that another can take it."""
