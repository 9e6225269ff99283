"""An evening: set-up, a game, and set-up again."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal

from voiceref.cards.reading import parse_deck
from voiceref.evening import unfinished
from voiceref.evening.host import Host
from voiceref.evening.lobby import Lobby
from voiceref.evening.own_deck import OwnDeck, read_as
from voiceref.evening.phones import Phones
from voiceref.evening.settings import STORED, Settings
from voiceref.evening.sound_check import SoundCheck
from voiceref.game.setup import new_seed
from voiceref.game.state import Phase
from voiceref.languages import Language, find_language
from voiceref.problem import Problem
from voiceref.storage import journal as journals
from voiceref.storage.journal import Journal
from voiceref.storage.summaries import Summary
from voiceref.table.feed import EveningReport, Report
from voiceref.table.table import Hearing, Table

POLL_S = 0.1  # On Windows, Ctrl-C can't break an endless wait.

log = logging.getLogger(__name__)


class Evening:
    """`run` plays the games in the main thread, where Ctrl-C arrives. Views call the rest from others.

    The properties never block. A method may block, and may raise Problem.
    """

    def __init__(self, host: Host, remembered: Settings, tonight: Settings | None = None) -> None:
        """`tonight` stands in for the remembered settings, for this evening alone."""
        self.host, self.settings, self._remembered = host, tonight or remembered, remembered
        self.table: Table | None = None
        self.deck: OwnDeck | None = None
        self.phones: Phones | None = None
        self.followers: list[Callable[[], None]] = []  # of the settings; one may raise Problem
        self.sound_check = SoundCheck(host, self._report)
        self._watchers: list[Callable[[EveningReport], None]] = []
        self._next: SimpleQueue[Callable[[], Journal] | None] = SimpleQueue()  # None is set-up
        self._opened: tuple[Table, Hearing] | None = None
        self._starting = self._settings_unsaved = False
        self._wait_ended: Literal["deaf", "cancelled"] | None = None  # the wait for the model
        self._unfinished: dict[Path, Summary] = {}
        self._played: list[Journal] = []  # the current game, and those with moves still to be written

    @property
    def lobby(self) -> Lobby:
        sound, phones = self.sound_check, self.phones
        return Lobby(
            self.settings,
            replace(sound.microphone, problem=None) if self.settings.deaf else sound.microphone,
            self.host.model,
            sound.models,
            sound.voice,
            self.deck,
            tuple((path.name, past) for path, past in self._unfinished.items()),
            self._starting,
            unsaved=any(journal.failure for journal in self._played),
            phones=phones.status if phones else None,
        )

    @property
    def language(self) -> Language:
        """The game's own while one is shown, else the chosen one."""
        table = self.table
        return table.language if table else find_language(self.settings.language)

    @property
    def level(self) -> float | None:
        """The microphone's, 0..1, or None without one."""
        if table := self.table:
            return table.level if self.host.equipment.listens else None
        return self.sound_check.level

    def watch(self, watcher: Callable[[EveningReport], None]) -> None:
        """Follow every table of the evening, as `Table.watch` follows one."""
        self._watchers.append(watcher)

    def open(self, table: Table, ear: Hearing | None = None) -> Table:
        """Make this the game that `run` plays next, on the host's equipment as it is."""
        self._opened, self._starting = (table, ear or self.host.open_ear(table)), True
        self._played.append(table.journal)
        table.watch(partial(self._relay, table))
        return table

    def run(self, linger_s: float = math.inf) -> None:
        """Play the opened game, and return unless a view asked for more. With none, begin at set-up."""
        if self._opened:
            self._play_opened(linger_s)
            if self._next.empty():
                return
        elif self._next.empty():
            self._next.put(None)
        while True:
            try:
                new_game = self._next.get(timeout=POLL_S)
            except Empty:
                continue
            for journal in self._played:
                journal.close()
            self._played = [journal for journal in self._played if journal.failure]
            try:
                if new_game:
                    self._play(new_game)
                else:
                    self.sound_check.begin(self.settings)
                    self._find_unfinished()
            except Problem as problem:
                log.warning("%s", problem)
            if new_game and self._next.empty():
                self._next.put(None)

    def close(self) -> None:
        """Let the equipment and the journals go. Raises Problem if moves are lost."""
        with closing(self.host), closing(self.sound_check):
            journals.close_all(self._played)

    def choose(self, /, **changes: object) -> None:
        """Change the settings. Only what changes is remembered, so one evening's flags don't outlive it."""
        was, self.settings = self.settings.remembered(), self.settings.changed(changes)
        self.sound_check.follow(self.settings)
        for follow in self.followers:
            follow()
        new = {name: value for name, value in self.settings.remembered().items() if value != was[name]}
        self._remembered = replace(self._remembered, **new)
        try:
            STORED.save(self._remembered)
        except Problem as problem:
            if not self._settings_unsaved:
                log.warning("%s", problem)
            self._settings_unsaved = True

    def use_deck(self, name: str, data: bytes) -> None:
        deck = parse_deck(data, name, self.language)
        Journal.create(self.settings.setup(), deck.cards)  # It refuses a deck too small to play.
        self.deck = OwnDeck(name, deck, read_as(self.settings))

    def strike_card(self, place: int, struck: bool) -> None:
        """Leave a card of the host's deck out of play, or bring it back."""
        if self.deck and place < len(self.deck.deck.cards):
            deck = replace(self.deck, struck=self.deck.struck - {place} | ({place} if struck else set()))
            if len(deck.cards) < 2:
                raise Problem("deck_struck_out")
            self.deck = deck

    def start(self) -> None:
        settings, cards, seed = self.settings, self.deck.cards if self.deck else (), new_seed()
        if not self.table:
            self._queue(lambda: Journal.create(settings.setup(seed, self.host.equipment.listens), cards))

    def resume(self, name: str | None = None) -> None:
        """Go on with the unfinished game that has this file name, or with the last played."""
        if (name or self._unfinished) and not self.table:
            self._queue(partial(Journal.reopen, self._unfinished_path(name)))

    def discard(self, name: str) -> None:
        """Delete the unfinished game that has this file name."""
        unfinished.discard(self._unfinished_path(name))
        self._unfinished = unfinished.unfinished_games()

    def rematch(self) -> None:
        table = self.table
        if table and table.state.phase is Phase.OVER:
            setup = replace(table.state.setup, players=table.state.players, seed=new_seed())
            self._queue(partial(Journal.create, setup, table.journal.deck))
            self._stop(table)

    def stop_waiting(self) -> None:
        """Start without the microphone, since its model is not ready."""
        self._wait_ended = "deaf"

    def leave(self) -> None:
        """Go back to set-up."""
        if table := self.table:
            self._next.put(None)
            self._stop(table)
        else:
            self._wait_ended = "cancelled"

    def summaries(self) -> list[Summary]:
        """The past games, last played first."""
        return [summary for _, summary in journals.listed_games()]

    def _find_unfinished(self) -> None:
        if not self._starting:
            self._unfinished = unfinished.unfinished_games()
            journals.last_unfinished()  # It tells of a game that is damaged or too new.

    def _unfinished_path(self, name: str | None) -> Path:
        for path in self._unfinished:
            if name in (None, path.name):
                return path
        raise Problem("game_not_listed")

    def _queue(self, new_game: Callable[[], Journal]) -> None:
        if not self._starting:
            self._starting, self._wait_ended = True, None
            self._next.put(new_game)

    def _stop(self, table: Table) -> None:
        table.stop()
        self.table = None
        if table.state.players != table.state.setup.players:  # Somebody came or went.
            self.choose(players=table.state.players)

    def _play(self, new_game: Callable[[], Journal]) -> None:
        """Play a game that a view asked for, without whatever equipment fails."""
        try:
            if not self._equip():
                return
            with closing(new_game()) as journal:
                table = self.host.open_table(journal)
                try:
                    self.open(table)
                except Problem as problem:
                    log.warning("%s", problem)
                    self.host.change(replace(self.host.equipment, deaf=True))
                    self.open(table)
                self._play_opened()
        finally:
            self.table, self._unfinished = None, {}
            self._starting = self._starting and not self._next.empty()

    def _equip(self) -> bool:
        """Equip the host for a game, once the model is there. False if a view went back instead."""
        host, settings = self.host, self.settings
        self.sound_check.end()
        host.change(settings)
        listens = settings.listens and self.sound_check.find_microphone(settings.device)
        if listens:
            host.load_model()
        while listens and not (host.model.ready or self._wait_ended):
            time.sleep(POLL_S)
        if self._wait_ended == "cancelled":
            return False
        deaf = not (listens and host.model.ready)
        host.change(replace(settings, device=self.sound_check.device, deaf=deaf))
        if not self.sound_check.silent_voice(settings.language):
            host.change(replace(host.equipment, mute=True))
        return True

    def _play_opened(self, linger_s: float = math.inf) -> None:
        opened, self._opened = self._opened, None
        if opened:
            self.host.run(*opened, linger_s)

    def _relay(self, table: Table, report: Report) -> None:
        """Pass a report on. A table is shown from its first state on, so that no key reaches it earlier."""
        if self._starting and self._next.empty() and report["event"] == "state":
            self.table, self._starting = table, False
            self._report({"event": "opened"})
        self._report(report)

    def _report(self, report: EveningReport) -> None:
        for watcher in self._watchers:
            watcher(report)
