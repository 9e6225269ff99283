"""An offline voice referee for table games. docs/python.md describes the names that are exported here."""

import os
from importlib import import_module
from typing import Any

# Nothing leaves the laptop. These libraries report on their use unless told not to before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

# Each is imported when first used, since worker processes and quick commands load this module too.
_EXPORTS = {
    "game.setup": ("Setup",),
    "game": ("moves",),
    "table.table": ("Table", "new_table"),
    "judging.verdicts": ("judge", "Verdict"),
    "languages": ("find_language",),
    "cards.reading": ("read_deck",),
    "asr.recognizer": ("Recognizer",),
    "asr.heard": ("Hypothesis",),
    "asr.ear": ("Ear",),
    "audio.recording": ("Recording",),
    "problem": ("Problem",),
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
