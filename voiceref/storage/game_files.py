"""Which files in the games folder are voiceref's. The folder may hold other people's too."""

import logging
import os
import re
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from voiceref.problem import Message, Problem
from voiceref.storage.home import OWNER_ONLY, home, lock_of

_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]+\.jsonl")
_HEADER = re.compile(rb'"version":\s*\d+,\s*"started":\s*"[^"]+",\s*"setup":')
_HEADER_BYTES = 200
_COARSEST_TIME_NS = 2 * 10**9  # of any file system

log = logging.getLogger(__name__)


def games_folder() -> Path:
    return home() / "games"


def is_journal(path: Path) -> bool:
    """Whether it is a file with the name that voiceref gives a game, or a game under another name."""
    try:
        if not path.is_file():
            return False
        if _NAME.match(path.name):
            return True
        with path.open("rb") as file:
            return bool(_HEADER.search(file.readline(_HEADER_BYTES)))
    except OSError:
        return False


def journals() -> list[Path]:
    """The saved games, last played first. A link that leads nowhere is reported and left alone."""
    found = []
    for path in games_folder().glob("*.jsonl"):
        try:
            played = path.stat().st_mtime_ns
        except OSError as error:
            log.warning(Message("broken_link", path=path, cause=error.strerror))
            continue
        if is_journal(path):
            found.append((played, path))
    return [path for _, path in sorted(found, reverse=True)]


def delete_game(path: Path) -> None:
    """Raises Problem if it is in play, or the disk refuses."""
    try:
        with lock_of(path) as lock:
            path.unlink(missing_ok=True)
        Path(lock.lock_file).unlink(missing_ok=True)
    except Timeout as error:
        raise Problem("game_in_play") from error
    except OSError as error:
        raise Problem("game_undeletable", cause=error.strerror) from error


def latest_play_ns() -> int:
    """When a game was last played, by the clock as it then stood."""
    times = [0]
    for path in games_folder().glob("*.jsonl"):
        with suppress(OSError):
            times.append(path.stat().st_mtime_ns)
    return max(times)


def date_after(path: Path, latest_ns: int) -> None:
    """Keep a game the last played, though the clock has been set back to before `latest_ns`."""
    with suppress(OSError):
        if path.stat().st_mtime_ns < latest_ns:
            os.utime(path, ns=(latest_ns + _COARSEST_TIME_NS,) * 2)


def make_private() -> None:
    """Close the games that an earlier release left readable by every user of the machine."""
    for path in games_folder().glob("*.jsonl*"):
        with suppress(OSError):
            if path.stat().st_mode & 0o077 and is_journal(path):
                path.chmod(OWNER_ONLY)
