"""Each language has what English has, in the files that test_translations.py leaves out."""

import re
from functools import cached_property
from string import Formatter

import pytest
from support.language_files import toml

from voiceref.languages import ENGLISH, Language, find_language

FILES = ["spoken", "heard", "requests", "voice", "ear", "words"]
# These are about English's own words.
OWN_WORDS = {
    "heard": ("spellings", "contractions", "joined_to_names", "numbers"),
    "requests": ("cues.negation.",),
    "words": ("forms",),
}

pytestmark = pytest.mark.parametrize("code", ["fr", "pl"])


def entries(table, path=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from entries(value, f"{path}{key}.")
        else:
            yield f"{path}{key}", value


def placeholders(value):
    if isinstance(value, str):
        return {name for _, name, _, _ in Formatter().parse(value) if name}
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {name for part in parts for name in placeholders(part)}


@pytest.mark.parametrize("file", FILES)
def test_no_key_is_missing(code, file):
    own = dict(entries(toml(find_language(code).folder, file)))
    wanted = (
        key for key, _ in entries(toml(ENGLISH.folder, file)) if not key.startswith(OWN_WORDS.get(file, ()))
    )
    assert [key for key in wanted if key not in own] == []


def test_each_line_has_the_placeholders_of_the_english_one(code):
    def used(value):
        """A spoken count may be said with its noun."""
        return {"count" if name == "cards" else name for name in placeholders(value)}

    own = dict(entries(toml(find_language(code).folder, "spoken")))
    english = {key: used(value) for key, value in entries(toml(ENGLISH.folder, "spoken")) if key in own}
    assert {key: used(own[key]) for key in english} == english


def test_each_wording_has_the_slots_that_its_command_needs(code):
    def always(templates):
        return set.intersection(*(set(re.findall(r"\{(\w+)\}", template)) for template in templates))

    for name, templates in ENGLISH.heard.commands.items():
        assert always(templates) <= always(find_language(code).heard.commands[name]), name


def test_each_file_has_its_shape(code):
    files = [name for name, value in vars(Language).items() if isinstance(value, cached_property)]
    assert {"ear", "grammar", "voices"} <= set(files)
    for language in (ENGLISH, find_language(code)):
        assert all(getattr(language, name) for name in files)
