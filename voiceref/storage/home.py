"""Where user data lives, and how its small versioned files are read and written."""

import errno
import logging
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import platformdirs
from filelock import FileLock

from voiceref.problem import Message, Problem
from voiceref.storage.text import decode

T = TypeVar("T")
MAX_STORED_BYTES = 20_000_000
OWNER_ONLY = 0o600
HELD_ON_WINDOWS = (5, 32, 33)  # access denied, sharing violation, lock violation
MOVE_WAITS_S = (0.01, 0.05, 0.2, 0.5, 1, 2, 4)

log = logging.getLogger(__name__)


def home() -> Path:
    """The folder of games, bell, voices, rulings and settings."""
    return Path(os.environ.get("VOICEREF_HOME") or platformdirs.user_data_dir("voiceref", False)).expanduser()


def cache() -> Path:
    """The folder of models and rendered speech, which can always be made again."""
    folder = os.environ.get("VOICEREF_CACHE") or platformdirs.user_cache_dir("voiceref", False)
    return Path(folder).expanduser()


def move(source: Path, target: Path) -> Path:
    """Rename over `target` and return it. Waits some seconds while a Windows virus scanner holds a file."""
    for wait in MOVE_WAITS_S:
        try:
            return source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in HELD_ON_WINDOWS:
                raise
        time.sleep(wait)
    return source.replace(target)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves the old one or the new one, never half of either.

    The file, and its folder if that is new, are the owner's alone.
    """
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".draft")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def lock_of(path: Path) -> FileLock:
    """The lock that keeps other processes from a file. Acquiring it raises filelock's Timeout at once."""
    return FileLock(f"{path}.lock", timeout=0, mode=OWNER_ONLY, thread_local=False)


def cure_for(error: OSError) -> Message:
    """What a host can do about a failure to write in the home folder."""
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return Message("cure_full_disk" if is_full else "cure_unwritable")


def spare_name(path: Path) -> Path:
    """An unused name beside a damaged file, to keep it under."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


def refuse_newer(path: Path, found: int, known: int) -> None:
    """Raise Problem if the format version found in a file is above the one known."""
    if found > known:
        raise Problem("file_too_new", path=path, found=found, known=known)


class _Envelope(msgspec.Struct):
    version: int
    data: msgspec.Raw = msgspec.Raw(b"null")


@dataclass(frozen=True)
class Stored(Generic[T]):
    """One JSON file in the home folder. `shape` is checked on reading, its `__post_init__` included."""

    name: str
    version: int
    shape: type[T]
    migrate: Callable[[int, Any], Any] | None = None  # given the file's version, and its data in that shape

    @property
    def path(self) -> Path:
        return home() / self.name

    def load(self) -> T | None:
        """What was saved, or None. A damaged file is set aside, so that saving never overwrites it."""
        try:
            with self.path.open("rb") as file:
                text = decode(file.read(MAX_STORED_BYTES), ("cp1252", "cp1250")).text  # It may be edited.
            envelope = msgspec.json.decode(text, type=_Envelope)
            refuse_newer(self.path, envelope.version, self.version)
            data = msgspec.json.decode(envelope.data, type=self.shape)
            return self.migrate(envelope.version, data) if self.migrate else data
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise Problem("file_unreadable", path=self.path, cause=error.strerror) from error
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            self._set_aside(error)
            return None

    def save(self, value: T) -> None:
        self.load()  # Refuses a newer file and sets a damaged one aside.
        try:
            write_whole(self.path, msgspec.json.encode({"version": self.version, "data": value}) + b"\n")
        except OSError as error:
            raise Problem(
                "file_unwritable", path=self.path, cause=error.strerror, cure=cure_for(error)
            ) from error

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)

    def _set_aside(self, cause: Exception) -> None:
        try:
            kept = move(self.path, spare_name(self.path))
        except OSError as error:
            raise Problem("damaged_file_stuck", path=self.path) from error
        log.warning(Message("damaged_file_kept", path=self.path, cause=cause, kept=kept.name))
