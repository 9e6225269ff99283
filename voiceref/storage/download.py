"""Fetching one file, whole and checked, with Hugging Face's client. The only use of the network."""

import errno
import hashlib
import ssl
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from subprocess import list2cmdline
from typing import TypeAlias, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2
from filelock import FileLock
from huggingface_hub import constants, get_hf_file_metadata, get_session, is_offline_mode

from voiceref.problem import Problem
from voiceref.storage.home import move

T = TypeVar("T")
Report: TypeAlias = Callable[[int, int], None]
"""Told the bytes so far and the bytes in all (0 if unknown). It cancels by raising Problem."""

RETRY_WAITS_S = (0.5, 1, 2, 4, 8)
LONGEST_WAIT_S = 30  # whatever a server asks for


def download(url: str, path: Path, checksum: str, report: Report = lambda *_: None) -> None:
    """Make `path` the file with this SHA-256 or Git hash, going on from where an earlier run stopped.

    Raises Problem if the network, the server or the disk fails, or the checksum differs.
    """
    part = path.with_name(f"{path.name}.part")
    with writing_into(path.parent), FileLock(f"{part}.lock"):
        if path.exists() and _matches(path, checksum):
            return
        for _ in range(2 if part.exists() else 1):  # The damage may be in what an earlier run left.
            part.touch()
            _patiently(url, partial(_append, url, part, report), lambda: part.stat().st_size)
            if _matches(part, checksum):
                move(part, path)
                return
            part.unlink()
    raise Problem("download_damaged", file=path.name)


def hub_checksum(url: str) -> str:
    """What the hub says that a file's checksum is. Raises Problem."""
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    return _patiently(url, lambda: get_hf_file_metadata(url, token=False, timeout=timeout)).etag or ""


@contextmanager
def writing_into(folder: Path) -> Iterator[None]:
    """Make the folder, and turn any failure of the disk into a Problem."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Problem("download_disk_full", folder=folder) from error
        raise Problem("download_unwritable", folder=folder, cause=error.strerror or error) from error


def _matches(path: Path, checksum: str) -> bool:
    git = hashlib.sha1(b"blob %d\0" % path.stat().st_size)  # The hub knows its small files only by this.
    digest = git if len(checksum) == 2 * git.digest_size else hashlib.sha256()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == checksum


def _append(url: str, part: Path, report: Report) -> None:
    """One request for the rest of the file. `hf_hub_download` would neither resume nor check it."""
    held = part.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", url, headers=headers, timeout=timeout) as reply:
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        reply.raise_for_status()
        if "text/html" in reply.headers.get("Content-Type", ""):
            raise Problem("download_web_page", host=urlsplit(url).hostname)
        with part.open("ab" if reply.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
            length = reply.headers.get("Content-Length")
            total = file.tell() + int(length) if length else 0
            for chunk in reply.iter_bytes():
                file.write(chunk)
                report(file.tell(), total)


def _patiently(url: str, attempt: Callable[[], T], received: Callable[[], int] = lambda: 0) -> T:
    """Try again after a passing failure, for as long as that brings more bytes. Raises Problem."""
    _check_settings()
    waits, most, reached = iter(RETRY_WAITS_S), received(), False
    while True:
        try:
            return attempt()
        except httpx2.HTTPError as error:
            if received() > most:
                waits, most = iter(RETRY_WAITS_S), received()
            # A host that has never been reached is not waited for, so that no network is found out at once.
            reached |= not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
            reply: httpx2.Response | None = getattr(error, "response", None)
            wait = next(waits, None)
            if wait is None or not reached or (reply and not _is_passing(reply)):
                raise _explained(url, error, reply) from error
            asked = reply.headers.get("Retry-After", "") if reply else ""
            time.sleep(min(int(asked), LONGEST_WAIT_S) if asked.isdecimal() else wait)
        except httpx2.InvalidURL as error:
            raise Problem("download_settings", cause=error) from error


def _check_settings() -> None:
    if is_offline_mode():
        raise Problem("download_offline")
    try:
        get_session()
    except ImportError as error:
        raise Problem("download_socks", python=list2cmdline([sys.executable])) from error
    except (ValueError, OSError, httpx2.InvalidURL) as error:
        raise Problem("download_settings", cause=error) from error


def _is_passing(reply: httpx2.Response) -> bool:
    return reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS


def _explained(url: str, error: BaseException, reply: httpx2.Response | None) -> Problem:
    if reply:
        return Problem("download_refused", url=url, status=reply.status_code)
    if isinstance(error, httpx2.UnsupportedProtocol):
        return Problem("download_settings", cause=error)
    address = urlsplit(url)
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Problem("download_certificate", host=address.hostname)
        cause = cause.__cause__ or cause.__context__
    if getproxies().keys() & {address.scheme, "all"} and not proxy_bypass(address.netloc):
        return Problem("download_proxy", host=address.hostname, cause=error)
    return Problem("download_unreachable", host=address.hostname)
