"""Sentences as vectors, so that two wordings of one meaning lie close, in any of the languages."""

import logging
import threading
from pathlib import Path

from voiceref.embedding.embedder import Embedder
from voiceref.embedding.store import DOWNLOAD_MB, NAME, fetch_embedder, is_installed, model_folder
from voiceref.problem import Message

__all__ = ["DOWNLOAD_MB", "NAME", "Embedder", "embedder", "fetch_embedder", "is_installed", "model_folder"]

log = logging.getLogger(__name__)
_loading = threading.Lock()
_loaded: dict[Path, Embedder] = {}


def embedder() -> Embedder | None:
    """The model, loaded once; None while it is missing or damaged. Never downloads and never raises."""
    folder = model_folder()
    with _loading:
        if folder not in _loaded and is_installed():
            try:
                _loaded[folder] = Embedder(folder)
            except Exception as error:  # The two libraries' errors have no common class.
                log.warning("%s", Message("embedder_damaged", folder=folder, cause=error))
        return _loaded.get(folder)
