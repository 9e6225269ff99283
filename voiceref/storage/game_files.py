"""Which files in the games folder are voiceref's. The folder may hold other people's too."""

import logging
import re
from pathlib import Path

from voiceref.problem import Message
from voiceref.storage.home import home

_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]+\.jsonl")
_HEADER = re.compile(rb'"version":\s*\d+,\s*"started":\s*"[^"]+",\s*"setup":')
_HEADER_BYTES = 200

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
