"""Wording what went wrong: a library that would not load, and logged warnings."""

import sys
import traceback
from logging import LogRecord

from voiceref.languages import Language
from voiceref.problem import Message, Problem


def import_failure(error: Exception) -> Problem | None:
    """The cause and the cure, or None if `error` did not come from importing something."""
    # A library that loads its DLLs by hand raises OSError instead.
    importing = any(frame.name == "<module>" for frame in traceback.extract_tb(error.__traceback__))
    if not (isinstance(error, ImportError) or (importing and isinstance(error, OSError))):
        return None
    lacks_runtime = sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
    key = "library_lacks_runtime" if lacks_runtime else "library_broken"
    return Problem(key, cause=" ".join(str(error).split()))


def worded(record: LogRecord, language: Language) -> str:
    """The record's text, with each `Message` in it worded in this language."""
    text, *facts = (
        part.worded(language.folder) if isinstance(part, Message) else part
        for part in (record.msg, *(record.args if isinstance(record.args, tuple) else [record.args]))
    )
    return str(text) % tuple(facts) if record.args else str(text)
