"""How a model gets into its folder, whole or not at all."""

import shutil
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock, Timeout

from voiceref.problem import Message, Problem
from voiceref.storage.home import move

Progress: TypeAlias = Callable[[Message, int, int], None]
"""Told what is being done, the bytes so far and those in all (0 if unknown). Raising Problem cancels."""

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
LOCK_POLL_S = 0.2


@dataclass(frozen=True)
class Recipe:
    """How to make the model whose files pins.toml lists under the folder's name."""

    folder: Path
    is_whole: Callable[[], object]
    convert: Callable[[Path, Path], None]  # from the folder of downloads into an empty one
    downloading: Message
    converting: Message


def install(recipe: Recipe, progress: Progress) -> None:
    """Download and convert the model, unless another process does so meanwhile.

    Raises Problem. What a failed download brought is kept for the next; a failed conversion leaves nothing.
    """
    from voiceref.storage.download import download, writing_into  # The client is slow to import.

    folder = recipe.folder
    workshop = folder.with_name(f".{folder.name}.download")
    with writing_into(folder.parent), _locked(folder, progress):
        if recipe.is_whole():
            return
        progress(recipe.downloading, 0, 0)
        (weights, checksum), *small_files = PINS[folder.name]["files"].items()
        report = partial(progress, recipe.downloading)
        download(url_of(folder.name, weights), workshop / weights, checksum, report)
        for name, checksum in small_files:
            download(url_of(folder.name, name), workshop / name, checksum)
        progress(recipe.converting, 0, 0)
        _convert(recipe, workshop)


def url_of(pinned: str, file: str) -> str:
    """Where a file of something in pins.toml is."""
    from huggingface_hub import hf_hub_url

    pin = PINS[pinned]
    if "site" in pin:
        return f"{pin['site']}/{file}"
    return hf_hub_url(pin["repository"], file, revision=pin["revision"])


def is_intact(file: Path) -> bool:
    """Whether it is there and is no web page, such as version 0.1.0 could save in a small file's place."""
    try:
        with file.open("rb") as opened:
            return not opened.read(100).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    except OSError:
        return False


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    waiting = Message("waiting_for_model", model=folder.name)
    while not lock.is_locked:
        try:
            lock.acquire(LOCK_POLL_S)
        except Timeout:
            progress(waiting, 0, 0)
    try:
        yield
    finally:
        lock.release()


def _convert(recipe: Recipe, workshop: Path) -> None:
    draft = workshop / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        recipe.convert(workshop, draft)
        shutil.rmtree(recipe.folder, ignore_errors=True)
        move(draft, recipe.folder)
    except Exception as error:  # The converters' libraries share no other class.
        shutil.rmtree(workshop, ignore_errors=True)
        if isinstance(error, OSError) and error.errno:
            raise
        cause = " ".join(str(error).split()) or type(error).__name__
        raise Problem("conversion_failed", model=recipe.folder.name, cause=cause) from error
    shutil.rmtree(workshop, ignore_errors=True)
