"""Every label and message of English is in each other language, with the same facts."""

from string import Formatter

import pytest
from support.language_files import toml

from voiceref.languages import ENGLISH, find_language

PLURALS = {"fr": {"one", "other"}, "pl": {"one", "few", "many", "other"}}
MESSAGES = [f"messages/{path.stem}" for path in sorted(ENGLISH.folder.glob("messages/*.toml"))]


def facts(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def shape(value, plurals):
    """The keys, lengths and facts of a file, with one entry for a label that has these plural forms."""
    if isinstance(value, str):
        return facts(value)
    if isinstance(value, list):
        return [shape(item, plurals) for item in value]
    if value.keys() == plurals:
        return (
            "plural",
            facts(value["other"]),
            all(facts(form) <= facts(value["other"]) for form in value.values()),
        )
    return {key: shape(item, plurals) for key, item in value.items()}


@pytest.mark.parametrize("code", PLURALS)
@pytest.mark.parametrize("name", ["screen", "terminal", "guide", *MESSAGES])
def test_no_line_is_missing(code, name):
    assert shape(toml(find_language(code).folder, name), PLURALS[code]) == shape(
        toml(ENGLISH.folder, name), {"one", "other"}
    )
