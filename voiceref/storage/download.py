"""Fetching a file with Hugging Face's client. The only use of the network."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from filelock import FileLock

from voiceref.problem import Problem
from voiceref.storage.home import move

Report: TypeAlias = Callable[[int, int], None]
"""Told the bytes so far and the bytes in all (0 if unknown). It cancels by raising Problem."""

Progress: TypeAlias = Callable[[str, int, int], None]
"""Like Report, but first told what is being done."""

CHUNK_BYTES = 2**16  # The client's 10 MB is too coarse for progress, cancelling and a line that drops.


def from_hub(repository: str, name: str, folder: Path, report: Report = lambda *_: None) -> Path:
    """Return `folder / name`, fetched from a Hugging Face repository if it is missing. As `download`."""
    path = folder / name
    if not path.exists():
        from huggingface_hub import get_hf_file_metadata, hf_hub_url

        url = hf_hub_url(repository, name)
        with _explained(url, path):
            found = get_hf_file_metadata(url, token=False)
        is_checksum = re.fullmatch("[0-9a-f]{64}", found.etag or "")  # as on the hub's large files
        download(url, path, report, found.size, found.etag if is_checksum else None)
    return path


def download(
    url: str, path: Path, report: Report, size: int | None = None, sha256: str | None = None
) -> None:
    """Make `path` the whole file, going on from where an earlier run stopped.

    Raises Problem if the network, the server or the disk fails, or the checksum differs.
    """
    # `hf_hub_download` wraps `http_get`, but drops a partial file on leaving and checks no checksum.
    from huggingface_hub import constants, file_download, logging

    constants.DOWNLOAD_CHUNK_SIZE = CHUNK_BYTES
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    part = path.with_name(f"{path.name}.part")
    with _explained(url, part), FileLock(f"{part}.lock"):
        if path.exists():
            return
        with part.open("a+b") as file:
            file_download.http_get(
                url,
                file,
                resume_size=file.tell(),
                headers={"Accept-Encoding": "identity"},
                expected_size=size,
                tqdm_class=_bar(report),
            )
            file.seek(0)
            damaged = sha256 and hashlib.file_digest(file, "sha256").hexdigest() != sha256
        if damaged:
            part.unlink()
            raise Problem("download_damaged", file=path.name)
        move(part, path)


def _bar(report: Report) -> Any:
    """As much of a tqdm class as the client uses."""

    class Bar(AbstractContextManager["Bar"]):
        def __init__(self, initial: int, total: int | None, **_: object) -> None:
            self.done, self.total = initial, total or 0

        def update(self, more: int) -> None:
            self.done += more
            report(self.done, self.total)

        def __exit__(self, *_: object) -> None:
            pass

    return Bar


@contextmanager
def _explained(url: str, path: Path) -> Iterator[None]:
    """Turn any failure into a Problem. The client's errors have no common class."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            path.unlink(missing_ok=True)
        if status:
            raise Problem("download_refused", url=url, status=status) from error
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise Problem("download_unwritable", folder=path.parent, cause=error.strerror) from error
        raise Problem("download_unreachable", host=urlsplit(url).hostname) from error
