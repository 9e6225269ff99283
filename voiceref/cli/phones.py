"""Serving the phones for an evening. Until they are on, none of their code is loaded."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rich.console import Console

from voiceref.cli.output import Output
from voiceref.evening.evening import Evening
from voiceref.evening.phones import SEATS_FILE, Phones
from voiceref.storage.home import home
from voiceref.storage.journal import Journal


@dataclass(frozen=True)
class PhoneListener:
    out: Output
    qr_in_terminal: bool

    @contextmanager
    def serve(self, evening: Evening, journal: Journal | None) -> Iterator[Phones]:
        from voiceref.phones.server import serving_phones

        with serving_phones(evening, journal) as room:
            self.out.aside("phones_address", link=room.link)
            if self.qr_in_terminal and sys.stderr.isatty():
                room.qr.terminal(blocks := io.StringIO(), compact=True)
                # Its blocks are the light squares, which a light terminal would print dark.
                Console(stderr=True).print(blocks.getvalue().rstrip("\n"), style="#ffffff on #000000")
            yield room

    def address_of(self, journal: Journal) -> str | None:
        if not (home() / SEATS_FILE).exists():
            return None
        from voiceref.phones.seats import address_of_game

        return address_of_game(journal)
