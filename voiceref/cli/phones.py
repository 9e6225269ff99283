"""Turning the phones on and off as the settings say. Until they are on, none of their code is loaded."""

import logging
import sys
import threading
from contextlib import ExitStack
from dataclasses import replace

from voiceref.cli.output import Output
from voiceref.evening.evening import Evening
from voiceref.evening.phones import SEATS_FILE
from voiceref.problem import Message, Problem
from voiceref.storage.home import home
from voiceref.table.feed import EveningReport
from voiceref.table.table import Table

log = logging.getLogger(__name__)


class PhoneSwitch:
    def __init__(
        self, evening: Evening, out: Output, table: Table | None = None, *, qr_in_terminal: bool = False
    ) -> None:
        """`table` is the game to come, if any. Raises Problem if wanted phones can't be served."""
        self._evening, self._out, self._qr_in_terminal = evening, out, qr_in_terminal
        self._listener, self._lock = ExitStack(), threading.Lock()
        self._asked: tuple[bool, str | None] = (False, None)
        evening.followers.append(self._follow)
        evening.watch(self._note)
        self._follow(table)

    def link(self) -> str:
        """The address for joining, or nothing while the phones are off."""
        phones = self._evening.phones
        return phones.status.link if phones else ""

    def close(self) -> None:
        self._evening.phones = None
        self._listener.close()

    def _follow(self, table: Table | None = None) -> None:
        evening = self._evening
        with self._lock:
            asked = (evening.settings.phones, evening.settings.phone_address)
            if asked == self._asked:
                return
            self.close()
            self._asked = asked
            try:
                if evening.settings.phones:
                    self._open(table)
            except Problem:
                evening.settings = replace(evening.settings, phones=False, phone_address=None)
                self._asked = (False, None)
                raise

    def _open(self, table: Table | None) -> None:
        from voiceref.phones.server import serving_phones

        room = self._listener.enter_context(serving_phones(self._evening, table.journal if table else None))
        self._evening.phones = room
        self._out.aside("phones_address", link=room.link)
        if self._qr_in_terminal and sys.stderr.isatty():
            room.qr.terminal(sys.stderr, compact=True)

    def _note(self, report: EveningReport) -> None:
        table = self._evening.table
        if report["event"] == "opened" and table and table.journal.resumed and not self._evening.phones:
            try:
                self._bring_back(table)
            except Problem as problem:
                log.warning(problem)

    def _bring_back(self, table: Table) -> None:
        """A game that had phones gets them again, but only at its own address: not on a stranger's Wi-Fi."""
        if (home() / SEATS_FILE).exists():
            from voiceref.phones.seats import address_of_game

            if address := address_of_game(table.journal):
                self._evening.settings = replace(self._evening.settings, phones=True, phone_address=address)
                self._follow(table)
        if table.state.setup.hands and not self._evening.phones:
            log.warning(Message("resume_needs_phones"))
