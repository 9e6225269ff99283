"""An evening: set-up, a game, and set-up again."""

import logging
import math
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from voiceref.cards.reading import Deck
from voiceref.dialogue.referee import referee_for
from voiceref.evening.equipment import Equipment, without_sound
from voiceref.evening.inbox import Inbox, Task
from voiceref.evening.microphone_check import plugged_in
from voiceref.evening.own_deck import new_game
from voiceref.evening.phones import Phones, PhoneService
from voiceref.evening.play import Play
from voiceref.evening.set_up import SetUp
from voiceref.evening.settings import Settings
from voiceref.evening.snapshot import Lobby, Snapshot
from voiceref.evening.sound_check import SoundCheck
from voiceref.game.records import Phase
from voiceref.game.setup import new_seed
from voiceref.languages import find_language
from voiceref.problem import Message, Problem
from voiceref.storage.journal import Journal, close_all, listed_games
from voiceref.storage.summaries import Summary
from voiceref.table.feed import Report
from voiceref.table.hearing import Hearing
from voiceref.table.table import Table

log = logging.getLogger(__name__)


@dataclass
class _Coming:
    """A game that a view has asked for."""

    journal: Journal | None  # None: a new one, as the settings say
    goes_deaf: bool = False  # The host won't wait for the speech model.


class Evening:
    """The thread that calls `run` owns it. Any other only reads `snapshot`, and posts to `inbox`.

    A method that a view posts never waits, and may raise Problem.
    """

    def __init__(
        self, tonight: Settings, remembered: Settings | None = None, phones: PhoneService | None = None
    ) -> None:
        self.inbox, self.set_up = Inbox(self._advance), SetUp(tonight, remembered or tonight)
        self.equipment = Equipment(tonight.record)
        self.sound_check = SoundCheck(self.equipment, lambda: self.inbox.post(self._flash))
        self.play: Play | None = None
        self.phones: Phones | None = None
        self.listeners: set[Callable[[], object]] = (
            set()
        )  # called when the snapshot has news; any may add one
        self._phone_service, self._phone_listener = phones, ExitStack()
        self._watchers: list[Callable[[Report], None]] = []
        self._seated: tuple[Play, Hearing, Settings] | None = None  # the game that `run` begins with
        self._coming: _Coming | None = None
        self._played: list[Journal] = []  # the current game, and those with moves still to be written
        self._goes_on, self._listens, self._flashes = True, False, 0
        self.snapshot = self._take_snapshot()

    @property
    def settings(self) -> Settings:
        return self.set_up.settings

    @property
    def table(self) -> Table | None:
        return self.play.table if self.play else None

    def watch(self, watcher: Callable[[Report], None]) -> None:
        """Follow every table of the evening, as `Table.watch` follows one."""
        self._watchers.append(watcher)

    def open(self, journal: Journal) -> Table:
        """Make this the first game, on just the equipment that the settings name. Raises Problem."""
        settings = replace(self.settings, language=journal.game.state.setup.language)
        play = self._new_play(journal, settings, strict=True)
        self.seat(play, self._open_ear(play, settings), settings)
        return play.table

    def seat(self, play: Play, ear: Hearing, settings: Settings) -> None:
        """Make this the game that `run` begins with, and ends with unless a view asks for more."""
        self._seated, self._goes_on = (play, ear, settings), False

    def run(self, linger_s: float = math.inf) -> None:
        """A finished first game is left once it has been quiet for `linger_s`."""
        if self._seated:
            self.set_up.settings = self.settings.after_first_game()
            self._play(*self._seated, linger_s)
        while self._goes_on:
            for journal in self._played:
                journal.close()
            self._played = [journal for journal in self._played if journal.failure]
            try:
                self._begin(self._coming) if self._coming else self._wait_in_set_up()
            except Problem as problem:
                log.warning("%s", problem)
                self._coming = None

    def close(self) -> None:
        """Let the phones, the equipment and the journals go. Raises Problem if moves are lost."""
        self.sound_check.end()
        with closing(self.equipment), self._phone_listener:
            close_all(self._played)

    def choose(self, /, **changes: object) -> None:
        was = self.settings
        self.set_up.settings = now = was.changed(changes)
        self.sound_check.follow(now)
        if (was.phones, was.phone_address) != (now.phones, now.phone_address):
            self.switch_phones(self.table.journal if self.table else None)
        self.set_up.remember(was)

    def start(self) -> None:
        if not (self.play or self._coming):
            self._coming = _Coming(None)

    def resume(self, name: str | None = None) -> None:
        """Go on with the unfinished game that has this file name, or with the last played."""
        if not (self.play or self._coming) and (name or self.set_up.unfinished):
            self._coming = _Coming(Journal.reopen(self.set_up.unfinished_path(name)))

    def rematch(self) -> None:
        if (table := self.table) and table.state.phase is Phase.OVER:
            setup = replace(table.state.setup, players=table.state.players, seed=new_seed())
            journal = new_game(setup, Deck(table.journal.deck, objects=setup.objects))
            self.leave()
            self._coming = _Coming(journal)

    def stop_waiting(self) -> None:
        """Start without the microphone, since its model is not ready."""
        if self._coming:
            self._coming.goes_deaf = True

    def retry_model(self) -> None:
        self.equipment.load_model(self._settings_for(self._coming), retry=True)

    def leave(self) -> None:
        """Go back to set-up."""
        table = self.table
        if table and not table.journal.resumed and table.state.players != table.state.setup.players:
            self.choose(players=table.state.players)  # Somebody came or went tonight.
        self.play, self._coming, self._goes_on = None, None, True

    def end(self) -> None:
        """Make `run` return."""
        self.play, self._coming, self._goes_on = None, None, False

    @staticmethod
    def past_games() -> list[Summary]:
        """Last played first. They are read from disk, by any thread."""
        return [summary for _, summary in listed_games()]

    def _wait_in_set_up(self) -> None:
        self.sound_check.begin(self.settings)
        self.set_up.list_shelf()
        self.set_up.find_unfinished()
        self.inbox.serve_until(lambda: self._coming or not self._goes_on)

    def _settings_for(self, coming: _Coming | None) -> Settings:
        """A resumed game keeps its own language."""
        journal = coming and coming.journal
        return (
            replace(self.settings, language=journal.game.state.setup.language) if journal else self.settings
        )

    def _begin(self, coming: _Coming) -> None:
        """Play a game that a view asked for, without whatever equipment fails."""
        self._played += filter(None, [coming.journal])
        settings, deck = self._equipped(coming), self.set_up.deck
        if self._coming is not coming:
            return
        journal = coming.journal or new_game(settings.playable.setup(), deck.deck if deck else None)
        play = self._new_play(journal, settings, strict=False)
        try:
            ear = self._open_ear(play, settings)
        except Problem as problem:
            log.warning("%s", problem)
            settings = replace(settings, deaf=True)
            ear = without_sound(settings)
        if self._coming is coming:
            self._play(play, ear, settings)
        else:
            ear.close()

    def _equipped(self, coming: _Coming) -> Settings:
        """The game's settings, once its model is there or a view has given up on it."""
        settings, equipment = self._settings_for(coming), self.equipment
        self.sound_check.end()
        self.inbox.serve_until(lambda: self.sound_check.is_over)
        if not settings.listens:
            return settings
        try:
            _, device = self.inbox.wait_for(Task("microphones", lambda _: plugged_in(settings.device)))
        except Problem:
            return replace(settings, deaf=True)
        equipment.load_model(settings, retry=True)
        self.inbox.serve_until(
            lambda: equipment.load_model(settings).result or coming.goes_deaf or self._coming is not coming
        )
        return replace(settings, device=device, deaf=not equipment.load_model(settings).result)

    def _new_play(self, journal: Journal, settings: Settings, *, strict: bool) -> Play:
        referee = referee_for(journal.game.state.setup, journal.deck)
        voice = self.inbox.wait_for(self.equipment.load_voice(settings, strict=strict))
        return Play(Table(journal, referee, voice), self.inbox)

    def _open_ear(self, play: Play, settings: Settings) -> Hearing:
        if not settings.listens:
            return without_sound(settings)
        with ExitStack() as on_failure:
            source = self.inbox.wait_for(Task("microphone", lambda _: self.equipment.open_source(settings)))
            on_failure.callback(source.close)
            recognizer = self.inbox.wait_for(self.equipment.load_model(settings))
            ear = self.equipment.open_ear(source, recognizer, play.on_ring)
            on_failure.pop_all()
        return ear

    def _play(self, play: Play, ear: Hearing, settings: Settings, linger_s: float = math.inf) -> None:
        journal = play.table.journal
        self._played += [journal] * (journal not in self._played)
        self._bring_phones_back(journal)
        for watcher in (self._count_flash, *self._watchers):
            play.table.watch(watcher)
        self.play, self._coming, self._listens, self.set_up.unfinished = play, None, settings.listens, {}
        hearing = play.begin(ear, live=settings.is_live, has_phones=self.phones is not None)
        try:
            if self.phones:
                self.phones.follow(journal)
            self.equipment.load_extras(settings)
            self.inbox.serve_until(
                lambda: self.play is not play or hearing.future.done() or play.has_lingered(linger_s)
            )
            self._advance()
            hearing.stop.set()
            if hearing.failure or not settings.typed:  # The next game needs the recogniser to itself.
                self.inbox.wait_for(hearing)
        finally:
            self.play = None
            self._keep_what_was_learnt(ear, settings)

    def _keep_what_was_learnt(self, ear: Hearing, settings: Settings) -> None:
        try:
            ear.close()
            if settings.listens and self.settings.remember_voices:
                self.equipment.players_voices.save()
        except Problem as problem:
            log.warning("%s", problem)

    def switch_phones(self, journal: Journal | None = None) -> None:
        """On or off, as the settings say. Raises Problem if wanted phones can't be served."""
        self.phones = None
        self._phone_listener.close()
        try:
            if self.settings.phones and self._phone_service:
                self.phones = self._phone_listener.enter_context(self._phone_service.serve(self, journal))
        except Problem:
            self.set_up.settings = replace(self.settings, phones=False, phone_address=None)
            raise

    def _follow_the_network(self) -> None:
        if self.phones and self.phones.has_lost_its_network():
            try:
                self.set_up.settings = replace(self.settings, phone_address=None)
                self.switch_phones(self.table.journal if self.table else None)
                log.warning("%s", Message("phones_moved"))
            except Problem as problem:
                log.warning("%s", problem)

    def _bring_phones_back(self, journal: Journal) -> None:
        """A game that had phones gets them again, but only at its own address: not on a stranger's Wi-Fi."""
        if self.phones or not (journal.resumed and self._phone_service):
            return
        try:
            if address := self._phone_service.address_of(journal):
                self.set_up.settings = replace(self.settings, phones=True, phone_address=address)
                self.switch_phones(journal)
        except Problem as problem:
            log.warning("%s", problem)
        if journal.game.state.setup.hands and not self.phones:
            log.warning("%s", Message("resume_needs_phones"))

    def _count_flash(self, report: Report) -> None:
        if report["event"] == "flash":
            self._flash()

    def _flash(self) -> None:
        self._flashes += 1

    def _advance(self) -> None:
        """Do what has fallen due, and publish the snapshot."""
        self.sound_check.advance()
        self._follow_the_network()
        if self.play:
            phones = self.snapshot.lobby.phones
            self.play.table.on_phones = frozenset(dict(phones.seats)) if phones else None
            self.play.advance()
        was, self.snapshot = self.snapshot, self._take_snapshot()
        if replace(was, level=self.snapshot.level, seconds_left=self.snapshot.seconds_left) != self.snapshot:
            for wake in tuple(self.listeners):
                wake()

    def _take_snapshot(self) -> Snapshot:
        sound, play = self.sound_check, self.play
        lobby = Lobby(
            self.settings,
            sound.microphone,
            self.equipment.model_status,
            sound.models,
            sound.voice,
            self.set_up.deck,
            tuple((path.name, past) for path, past in self.set_up.unfinished.items()),
            starting=self._coming is not None or not (play or self._goes_on),
            unsaved=any(journal.failure for journal in self._played),
            phones=self.phones.status if self.phones else None,
            deck_notes=self.set_up.deck_notes,
            shelf=self.set_up.shelf,
        )
        if not play:
            return Snapshot(
                find_language(self.settings.language), lobby, flashes=self._flashes, level=sound.level
            )
        table, level = play.table, play.level if self._listens else None
        return Snapshot(
            table.language,
            lobby,
            table.state,
            table.stamp,
            play.captions.words,
            self._flashes,
            level,
            table.seconds_left,
            self._listens and self.equipment.is_recording,
        )
