"""The one error that reaches the host, and the messages that it and other notices are worded from."""

import sys
import tomllib
import traceback
from functools import cache
from logging import LogRecord
from pathlib import Path

_ENGLISH = Path(__file__).parent / "languages" / "en"


class Message:
    """A key into a language's messages/ folder, with its arguments. As a string it is in English.

    An argument may be another message, or a list of them to be strung together.
    """

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key, self.arguments = key, arguments

    def worded(self, language_folder: Path) -> str:
        """The text in that language, or in English if the language lacks it. An unknown key is a KeyError."""
        template = _templates(language_folder).get(self.key) or _templates(_ENGLISH)[self.key]
        facts = {name: _worded(value, language_folder) for name, value in self.arguments.items()}
        return template.format(**facts)

    def __str__(self) -> str:
        return self.worded(_ENGLISH)


class Problem(Message, Exception):
    """Something the host can put right. The message names the cause, then the cure."""


def has_message(key: str) -> bool:
    return key in _templates(_ENGLISH)


class Cancelled(Problem):
    """Slow work was stopped, since nobody wants its result any more."""


def import_failure(error: Exception) -> Problem | None:
    """The cause and the cure, or None if `error` did not come from importing something."""
    # A library that loads its DLLs by hand raises OSError instead.
    importing = any(frame.name == "<module>" for frame in traceback.extract_tb(error.__traceback__))
    if not (isinstance(error, ImportError) or (importing and isinstance(error, OSError))):
        return None
    lacks_runtime = sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
    key = "library_lacks_runtime" if lacks_runtime else "library_broken"
    return Problem(key, cause=" ".join(str(error).split()))


def worded_record(record: LogRecord, language_folder: Path) -> str:
    """The record's text, with each `Message` in it worded in that language."""
    text, *facts = (
        part.worded(language_folder) if isinstance(part, Message) else part
        for part in (record.msg, *(record.args if isinstance(record.args, tuple) else [record.args]))
    )
    return str(text) % tuple(facts) if record.args else str(text)


def _worded(value: object, language_folder: Path) -> object:
    if isinstance(value, list) and all(isinstance(item, Message) for item in value):
        return " ".join(message.worded(language_folder) for message in value)
    return value.worded(language_folder) if isinstance(value, Message) else value


@cache
def _templates(language_folder: Path) -> dict[str, str]:
    files = language_folder.glob("messages/*.toml")
    return {key: text for file in files for key, text in tomllib.loads(file.read_text("utf-8")).items()}
