"""The saved games that can still be resumed."""

from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from voiceref.problem import Problem
from voiceref.storage import journal
from voiceref.storage.game_files import journals
from voiceref.storage.home import lock_of
from voiceref.storage.summaries import Summary


def unfinished_games() -> dict[Path, Summary]:
    """Last played first. Any that can't be read is left out."""
    listed = journal.summaries(journals())
    return {path: past for path, past in listed if isinstance(past, Summary) and not past.is_finished}


def discard(path: Path) -> None:
    """Delete a saved game. Raises Problem if it is in play, or the disk refuses."""
    lock = Path(f"{path}.lock")
    try:
        with lock_of(path):
            path.unlink(missing_ok=True)
    except Timeout as error:
        raise Problem("game_in_play") from error
    except OSError as error:
        raise Problem("game_undeletable", cause=error.strerror) from error
    with suppress(OSError):
        lock.unlink()
