"""What the commands print, in the chosen language."""

import logging
import os
import sys
from contextlib import suppress

from voiceref.evening.settings import Settings, load_settings
from voiceref.game.setup import Setup
from voiceref.languages import find_language
from voiceref.problem import Message, Problem, worded_record


class _StandardError(logging.Handler):
    """Prints warnings and problems. It looks the stream up each time, since the board takes it over."""

    language = find_language(Setup.language)  # until a command has chosen

    def emit(self, record: logging.LogRecord) -> None:
        print(f"voiceref: {worded_record(record, self.language.folder)}", file=sys.stderr)


STANDARD_ERROR = _StandardError()


class Output:
    def __init__(self, code: str | None = None) -> None:
        """In this language, else VOICEREF_LANGUAGE, else the page's last choice. Raises Problem."""
        code = code or os.environ.get("VOICEREF_LANGUAGE") or remembered_settings().language
        self.language = STANDARD_ERROR.language = find_language(code)

    def text(self, key: str, /, **facts: object) -> str:
        return Message(key, **facts).worded(self.language.folder)

    def say(self, key: str, /, **facts: object) -> None:
        print(self.text(key, **facts), flush=True)

    def aside(self, key: str, /, **facts: object) -> None:
        """Print on standard error."""
        print(self.text(key, **facts), file=sys.stderr, flush=True)


def remembered_settings() -> Settings:
    with suppress(Problem):  # Settings that can't be read must not stop a game, `doctor` or `erase`.
        return load_settings()
    return Settings()
