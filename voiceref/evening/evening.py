"""An evening at the table screen: set-up, a game, and set-up again."""

import logging
import secrets
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

from voiceref import journal as journals
from voiceref.cards.card import Card
from voiceref.cards.reading import parse_deck
from voiceref.evening.outfit import Outfit
from voiceref.game.state import Phase
from voiceref.host import Host
from voiceref.journal import Journal, SavedGame
from voiceref.problem import Problem
from voiceref.screen.ports import Check, Lobby, OwnDeck, PastGame, Report
from voiceref.screen.settings import STORED, Settings
from voiceref.summaries import Summary
from voiceref.table import Table

GLANCE_S = 0.2  # On Windows, Ctrl-C can't break an endless wait.

NewGame = Callable[[bool], Journal]  # told whether there will be a microphone

log = logging.getLogger(__name__)


class Evening:
    """`run` plays the games in the main thread, where Ctrl-C arrives. The page calls the rest from others."""

    def __init__(self, host: Host, settings: Settings, **tonight: object) -> None:
        """`tonight` changes the settings for this evening alone."""
        self.table: Table | None = None
        self._host, self._remembered = host, settings
        self._outfit = Outfit(host, settings.changed(tonight), self._report)
        self._watchers: list[Callable[[Report], None]] = []
        self._next: SimpleQueue[NewGame | None] = SimpleQueue()  # None is set-up
        self._starting = False
        self._unfinished: SavedGame | None = None
        self._deck: OwnDeck | None = None
        self._cards: tuple[Card, ...] = ()
        self._unsaved = False
        self._played: list[Journal] = []  # the current game, and those with moves still to be written

    @property
    def lobby(self) -> Lobby:
        outfit, saved = self._outfit, self._unfinished
        unfinished = _past(saved) if saved else None
        return Lobby(
            outfit.settings,
            outfit.microphone,
            outfit.model,
            outfit.voice,
            self._deck,
            unfinished,
            self._starting,
            unsaved=any(journal.failure for journal in self._played),
        )

    @property
    def level(self) -> float | None:
        if table := self.table:
            return table.level if self._host.equipment.listens else None
        return self._outfit.level

    @property
    def goes_on(self) -> bool:
        """The page has asked for a rematch or for set-up."""
        return not self._next.empty()

    def watch(self, watcher: Callable[[Report], None]) -> None:
        self._watchers.append(watcher)

    def warn(self, text: str) -> None:
        self._report({"event": "problem", "text": text})

    def adopt(self, table: Table) -> None:
        """Show a table that somebody else runs. The host's equipment stays for the next game."""
        self._outfit.adopt()
        self._played = [table.journal]
        self.choose(replace(self._outfit.settings, players=table.state.players))
        self._starting = True
        table.watch(partial(self._relay, table))

    def run(self) -> None:
        if self._next.empty():
            self._next.put(None)
        while True:
            try:
                new_game = self._next.get(timeout=GLANCE_S)
            except Empty:
                continue
            self._save_earlier_games()
            try:
                self._play(new_game) if new_game else self._open_lobby()
            except Problem as problem:
                log.warning("%s", problem)
            if new_game and self._next.empty():
                self._next.put(None)

    def close(self) -> None:
        """Raises Problem if moves are lost."""
        with closing(self._host), closing(self._outfit):
            journals.close_all(self._played)

    def choose(self, settings: Settings) -> None:
        """Only what changes is remembered, so that one evening's flags don't outlive it."""
        was = vars(self._outfit.settings)
        self._outfit.choose(settings)
        changes = {name: value for name, value in vars(settings).items() if value != was[name]}
        self._remembered = replace(self._remembered, **changes)
        try:
            STORED.save(self._remembered)
        except Problem as problem:
            if not self._unsaved:
                log.warning("%s", problem)
            self._unsaved = True

    def use_deck(self, name: str, data: bytes) -> None:
        deck = parse_deck(data, name)
        Journal.create(self._outfit.settings.setup(), deck.cards)  # It refuses a deck too small to play.
        self._cards, self._deck = deck.cards, OwnDeck(name, tuple(c.text for c in deck.cards), deck.notes)

    def use_built_in_deck(self) -> None:
        self._cards, self._deck = (), None

    def check(self, what: Check | None) -> None:
        self._outfit.check(what)

    def start(self) -> None:
        settings, cards = self._outfit.settings, self._cards
        if not self.table:
            self._begin(lambda listens: Journal.create(settings.setup(secrets.randbits(32), listens), cards))

    def resume(self) -> None:
        if (saved := self._unfinished) and not self.table:
            self._begin(lambda _: Journal.reopen(saved.path))

    def rematch(self) -> None:
        table = self.table
        if table and table.state.phase is Phase.OVER:
            setup = replace(table.state.setup, players=table.state.players, seed=secrets.randbits(32))
            self._begin(lambda _: Journal.create(setup, table.journal.deck))
            self._stop(table)

    def stop_waiting(self) -> None:
        self._outfit.impatience = "deaf"

    def leave(self) -> None:
        if table := self.table:
            self._next.put(None)
            self._stop(table)
        else:
            self._outfit.impatience = "cancelled"

    def past_games(self) -> list[PastGame]:
        return [_past(saved) for saved in journals.past_games()]

    def summaries(self) -> list[Summary]:
        return [summary for _, summary in journals.listed_games()]

    def _save_earlier_games(self) -> None:
        for journal in self._played:
            journal.close()
        self._played = [journal for journal in self._played if journal.failure]

    def _begin(self, new_game: NewGame) -> None:
        if not self._starting:
            self._starting, self._outfit.impatience = True, None
            self._next.put(new_game)

    def _stop(self, table: Table) -> None:
        table.stop()
        self.table = None
        if table.state.players != table.state.setup.players:  # Somebody came or went.
            self.choose(replace(self._outfit.settings, players=table.state.players))

    def _open_lobby(self) -> None:
        self._outfit.open()
        self._unfinished = None if self._starting else journals.last_unfinished()

    def _play(self, new_game: NewGame) -> None:
        try:
            if not self._outfit.get_ready():
                return
            with closing(new_game(self._host.equipment.listens)) as journal:
                self._played.append(journal)
                table = self._host.open_table(journal)
                table.watch(partial(self._relay, table))
                self._host.run(table, self._outfit.open_ear(table))
        finally:
            self.table, self._unfinished = None, None
            self._starting = self._starting and not self._next.empty()

    def _relay(self, table: Table, report: Report) -> None:
        """A table is shown from its first event on, so that no key reaches it before it is open."""
        if self._starting and self._next.empty() and report["event"] == "state":
            self.table, self._starting = table, False
            self._report({"event": "opened"})
        self._report(report)

    def _report(self, report: Report) -> None:
        for watcher in self._watchers:
            watcher(report)


def _past(saved: SavedGame) -> PastGame:
    return PastGame(saved.started, saved.game.state)
