"""Where the sentence model is kept, and how it gets there."""

import os
from pathlib import Path

from voiceref.problem import Message
from voiceref.storage.home import cache
from voiceref.storage.install import Progress, Recipe, install

NAME = "paraphrase-multilingual-MiniLM-L12-v2"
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
    if not is_installed():
        downloading = Message("embedder_downloading", mb=DOWNLOAD_MB)
        converting = Message("embedder_converting")
        install(Recipe(model_folder(), is_installed, _convert, downloading, converting), progress)
    return model_folder()


def _convert(source: Path, target: Path) -> None:
    from voiceref.embedding.convert import convert

    convert(source, target)
