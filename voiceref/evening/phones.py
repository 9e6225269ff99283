"""What an evening knows of its guests' phones. The `phones` package provides them, once they are wanted."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from voiceref.storage.journal import Journal

if TYPE_CHECKING:
    from voiceref.evening.evening import Evening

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

    def has_lost_its_network(self) -> bool:
        """Whether the laptop has left this address for another that phones could reach."""

    def free(self, player: str) -> None:
        """Send away the phone that has this seat, so that another can take it."""

    def rename(self, player: str, name: str) -> None:
        """The phone that has this seat keeps it under its new name."""

    def follow(self, journal: Journal) -> None:
        """This game begins."""


class PhoneService(Protocol):
    def serve(self, evening: "Evening", journal: Journal | None) -> AbstractContextManager[Phones]:
        """Listen as the evening's settings say, for this game if there is one. Raises Problem."""

    def address_of(self, journal: Journal) -> str | None:
        """Where this game's phones were served, if they can be again."""
