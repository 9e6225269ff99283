"""The saved game: a header, then one move a line. Everything else is a fold over those."""

import logging
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from filelock import Timeout

from voiceref.game import rules
from voiceref.game.card import Card
from voiceref.game.hands import cards_needed
from voiceref.game.moves import Draw, Move, Suggest
from voiceref.game.records import Phase
from voiceref.game.setup import EDITION, MOST_PLAYERS, Setup
from voiceref.game.undo import Game
from voiceref.game.variants import CHOICES, VARIANTS
from voiceref.problem import Message, Problem
from voiceref.storage import migrations
from voiceref.storage.game_files import date_after, games_folder, journals, latest_play_ns
from voiceref.storage.home import cure_for, lock_of, refuse_newer, spare_name, write_whole
from voiceref.storage.home import move as move_file
from voiceref.storage.summaries import Summary, load_index, save_index, summarise

VERSION = 3
MAX_BYTES = 50_000_000  # An evening takes about 50 kB.

_DAMAGE = (msgspec.MsgspecError, ValueError, LookupError, TypeError, RecursionError, Problem)

log = logging.getLogger(__name__)


class _Versioned(msgspec.Struct):
    version: int


class _Header(_Versioned):
    started: datetime
    setup: Setup
    deck: tuple[Card, ...] = ()  # the host's own, so that the game outlives its file


class Damaged(Problem):
    """Not even the header of a journal can be read."""


@dataclass(frozen=True)
class SavedGame:
    path: Path
    started: datetime
    deck: tuple[Card, ...]
    game: Game
    whole_bytes: int  # up to the end of the last good line
    damaged: bool  # by more than a torn last line

    @property
    def is_finished(self) -> bool:
        return self.game.state.phase is Phase.OVER


def read_game(path: Path) -> SavedGame:
    """Replay a journal, changing nothing on disk. Raises Problem if it is unreadable, newer or Damaged."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem("file_unreadable", path=path, cause=error.strerror) from error
    if len(data) > MAX_BYTES:
        raise Problem("game_too_large", path=path, megabytes=MAX_BYTES // 10**6)
    *lines, _torn = data.split(b"\n")
    header = _read_header(path, lines[0] if lines else b"")
    setup = migrations.setup(header.version, header.setup)
    game, whole = Game(rules.start(setup)[0]), len(lines[0]) + 1
    for line in lines[1:]:
        try:
            game = _replay(game, _decode(line)) if line.strip() else game
        except _DAMAGE:
            return SavedGame(path, header.started, header.deck, game, whole, damaged=True)
        whole += len(line) + 1
    return SavedGame(path, header.started, header.deck, game, whole, damaged=False)


def _read_header(path: Path, line: bytes) -> _Header:
    line = line.removeprefix(b"\xef\xbb\xbf")
    with suppress(msgspec.MsgspecError, ValueError, RecursionError):
        refuse_newer(path, msgspec.json.decode(line, type=_Versioned).version, VERSION)
    try:
        return msgspec.json.decode(line, type=_Header)
    except _DAMAGE as error:
        raise Damaged("game_damaged", path=path, cause=error) from error


def _decode(line: bytes) -> Move:
    return _move_from(msgspec.json.decode(line, type=dict[str, Any]))


def _fields_of(move: Move) -> dict[str, Any]:
    """Those that are not None, which is the default of any that may be."""
    fields = {name: value for name, value in vars(move).items() if value is not None}
    return {
        "move": type(move).__name__,
        **({"guess": _fields_of(move.guess)} if isinstance(move, Suggest) else fields),
    }


def _move_from(fields: dict[str, Any]) -> Move:
    if fields["move"] == "Suggest":
        return Suggest(_move_from(fields["guess"]))
    move: Move = msgspec.convert(fields, _kind_of_move(fields["move"]))
    return move


@cache
def _kind_of_move(name: str) -> type[Move]:
    """Raises KeyError."""
    return {kind.__name__: kind for kind in Move.__subclasses__()}[name]


def _replay(game: Game, move: Move) -> Game:
    """Raises ValueError for a draw that the app can't have made. The rules take its draws on trust."""
    if isinstance(move, Draw) and not move.cards and game.state.variant.counts_cards:
        raise ValueError("a draw without a card")
    return game.play(move)[0]


def past_games() -> Iterator[SavedGame]:
    """Every game replayed, last played first. One that can't be read is reported, and left alone."""
    for path in journals():
        try:
            yield read_game(path)
        except Problem as problem:
            log.warning(problem)


def summaries(paths: Iterable[Path]) -> Iterator[tuple[Path, Summary | Problem]]:
    """Each journal with its summary, or why it can't be read. Replays only the new and the changed."""
    index, changed = load_index(), False
    try:
        for path in paths:
            try:
                status = path.stat()
                stamp = (status.st_size, status.st_mtime_ns)
                if path.name not in index or index[path.name][0] != stamp:
                    saved = read_game(path)
                    index[path.name], changed = (stamp, summarise(saved.started, saved.game.state)), True
            except Problem as problem:
                yield path, problem
            except OSError as error:
                yield path, Problem("game_unreadable", path=path, cause=error.strerror)
            else:
                yield path, index[path.name][1]
    finally:
        if changed:
            save_index(index)


def listed_games() -> Iterator[tuple[int, Summary]]:
    """Summaries by their place in `journals()`, from 1. A game that can't be read is reported instead."""
    for number, (_, summary) in enumerate(summaries(journals()), 1):
        if isinstance(summary, Problem):
            log.warning(summary)
        else:
            yield number, summary


def last_unfinished() -> SavedGame | None:
    """Sets aside games without a header on the way. Raises Problem at one that is newer or unreadable."""
    for path, summary in summaries(journals()):
        if isinstance(summary, Damaged):
            with suppress(OSError), lock_of(path):
                kept = move_file(path, spare_name(path))
                log.warning(Message("damaged_game_kept", problem=summary, kept=kept.name))
        elif isinstance(summary, Problem):
            raise summary
        elif not summary.is_finished:
            return read_game(path)
    return None


class Journal:
    """A game being played. It holds the file's lock until it is closed or the process ends."""

    def __init__(self, path: Path | None, game: Game, deck: Sequence[Card], resumed: bool = False) -> None:
        """Without a path, nothing is saved."""
        self.path, self.game, self.deck, self.resumed = path, game, tuple(deck), resumed
        self._lock = lock_of(path or Path())
        self._latest_play_ns = latest_play_ns() if path else 0
        self.failure: Message | None = None  # why the last save failed
        self.cure: Message | None = None
        self._content = bytearray()  # all that the file should hold
        self._written = 0
        self._in_play = False

    @classmethod
    def create(cls, setup: Setup, deck: Sequence[Card] = ()) -> "Journal":
        """The file appears when play begins, so a game that fails to start leaves nothing behind."""
        if len(deck) == 1:
            raise Problem("one_card_deck")
        # A game with the bell may go on to any variant that has hands.
        size = max(VARIANTS[name].hand_size for name in CHOICES) if VARIANTS[setup.game].uses_bell else 0
        most_players = MOST_PLAYERS
        if setup.hands and deck and size:
            if len(deck) < (needed := cards_needed(size, len(setup.players))):
                raise Problem("deck_too_small_for_hands", count=len(deck), needed=needed)
            most_players = min(MOST_PLAYERS, (len(deck) - 1) // size)  # One is left to turn over.
        setup = replace(setup, most_players=most_players, edition=EDITION)
        started = datetime.now().astimezone().replace(microsecond=0)
        path = games_folder() / f"{started:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
        journal = cls(path, Game(rules.start(setup)[0]), deck)
        journal._content += msgspec.json.encode(_Header(VERSION, started, setup, tuple(deck))) + b"\n"
        return journal

    @classmethod
    def reopen(cls, path: Path) -> "Journal":
        """Take up a saved game after its last good move. Raises Problem if it is in play or unreadable."""
        lock = lock_of(path)
        try:
            lock.acquire()
            saved = read_game(path)
            if saved.damaged:
                kept = spare_name(path)
                write_whole(kept, path.read_bytes())
                log.warning(Message("damaged_game_resumed", path=path, kept=kept.name))
            os.truncate(path, saved.whole_bytes)
            content = path.read_bytes()
        except Timeout as error:
            raise Problem("game_in_play") from error
        except Problem:
            lock.release()
            raise
        except OSError as error:
            lock.release()
            raise Problem("game_unresumable", path=path, cause=error.strerror) from error
        journal = cls(path, saved.game, saved.deck, resumed=True)
        journal._lock, journal._content, journal._written = lock, bytearray(content), len(content)
        return journal

    def append(self, move: Move) -> None:
        self._content += msgspec.json.encode(_fields_of(move)) + b"\n"
        self.save()

    def save(self) -> None:
        """Write all that the file lacks. If that fails, warn and set `failure`: play goes on."""
        if self.path is None:
            self._content.clear()
            return
        self._in_play = True
        try:
            self._write(self.path)
        except OSError as error:
            if error.strerror:
                failure = Message("game_unsaved", folder=self.path.parent, cause=error.strerror)
            else:
                failure = Message("game_file_taken", folder=self.path.parent)
            self.cure = cure_for(error)
            if not self.failure:
                log.warning(Message("play_goes_on", failure=failure, cure=self.cure))
            self.failure = failure
        else:
            self.failure = None

    def _write(self, path: Path) -> None:
        if not path.exists():  # It is new, or was erased along with its lock.
            self._written = 0
            self._lock.release()
            write_whole(path, bytes(self._content))  # A full disk then leaves no stub.
        if not self._lock.is_locked:
            self._lock.acquire()
        with path.open("ab", buffering=0) as file:
            if file.tell() != self._written:
                if not self._content.startswith(path.read_bytes()):
                    raise OSError
                self._written = file.tell()
            while self._written < len(self._content):
                self._written += file.write(self._content[self._written :])
            os.fsync(file.fileno())
        date_after(path, self._latest_play_ns)

    @property
    def loss(self) -> Message | None:
        """What stopping now would lose, and why."""
        if not self.failure:
            return None
        if b"\n" not in self._content[: self._written]:
            return Message("whole_game_lost", failure=self.failure)
        moves = self._content.count(b"\n", self._written)
        if moves > 1:
            return Message("last_moves_lost", failure=self.failure, moves=moves)
        return Message("last_move_lost" if moves else "moves_maybe_lost", failure=self.failure)

    def close(self) -> None:
        """Write what waits and release the file. It may be called again, to try again after a failure."""
        if self.path and (self._in_play or self.failure):
            self.save()
            if not self.failure:
                list(summaries([self.path]))
        self._in_play = False
        self._lock.release()


def close_all(played: Sequence[Journal]) -> None:
    """Close the journals for the last time. Raises Problem, saying what is lost, unless all is saved."""
    for journal in played:
        journal.close()
    if lost := [journal for journal in played if journal.loss]:
        raise Problem("games_lost", losses=[journal.loss for journal in lost], cure=lost[-1].cure)
