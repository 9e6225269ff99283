"""The page's own words, which are the [screen] table of the language file."""

from typing import Any

from voiceref.languages import ENGLISH


def labels() -> dict[str, Any]:
    return ENGLISH.toml("screen")
