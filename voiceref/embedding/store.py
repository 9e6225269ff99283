"""Where the sentence model is kept, and how it gets there whole or not at all."""

import os
import shutil
from functools import partial
from pathlib import Path

from filelock import FileLock

from voiceref.problem import Message, Problem
from voiceref.storage.download import Progress, from_hub
from voiceref.storage.home import cache, move

NAME = "paraphrase-multilingual-MiniLM-L12-v2"
REPOSITORY = f"sentence-transformers/{NAME}"
DOWNLOAD_MB = 480


def model_folder() -> Path:
    return cache() / "embedding" / NAME


def is_installed() -> bool:
    files = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")
    return all(os.path.isfile(model_folder() / name) for name in files)  # noqa: PTH113 - it never raises


def fetch_embedder(progress: Progress = lambda *_: None) -> Path:
    """The model's folder, downloaded and converted unless it is there.

    Raises Problem if the network or the disk fails; the next call goes on with the download.
    """
    folder = model_folder()
    if is_installed():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{NAME}.lock")):
            if not is_installed():
                _install(folder, progress)
    except OSError as error:
        cause = error.strerror or error
        raise Problem("embedder_unwritable", folder=folder.parent, cause=cause, mb=DOWNLOAD_MB * 2) from error
    return folder


def _install(folder: Path, progress: Progress) -> None:
    from voiceref.embedding.convert import convert

    workshop = folder.with_name(f".{NAME}.download")
    draft = workshop / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    report = partial(progress, str(Message("embedder_downloading", mb=DOWNLOAD_MB)))
    report(0, 0)
    from_hub(REPOSITORY, "config.json", workshop)
    from_hub(REPOSITORY, "tokenizer.json", workshop)
    from_hub(REPOSITORY, "model.safetensors", workshop, report)
    progress(str(Message("embedder_converting")), 0, 0)
    convert(workshop, draft)
    shutil.rmtree(folder, ignore_errors=True)
    move(draft, folder)
    shutil.rmtree(workshop, ignore_errors=True)
