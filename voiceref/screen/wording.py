"""The page's labels, and messages as they are worded on it."""

from copy import copy
from logging import LogRecord
from typing import Any

from voiceref.languages import ENGLISH, Language
from voiceref.problem import Message, has_message, worded_record


def labels(language: Language) -> dict[str, Any]:
    """The language's screen.toml, with English for any label that it lacks, and its words about phones."""
    phones = {"phones": language.phone_labels["screen"]}
    return _merged(ENGLISH.screen_labels, language.screen_labels) | phones


def _merged(usual: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    groups = (name for name in usual.keys() & own if type(usual[name]) is type(own[name]) is dict)
    return usual | own | {name: _merged(usual[name], own[name]) for name in groups}


def worded(message: Message, language: Language) -> str:
    """The message, with the page's own cure where the usual one needs a terminal."""
    return _for_page(message).worded(language.folder)


def worded_warning(record: LogRecord, language: Language) -> str:
    """A logged warning, with each message in it as `worded` gives it."""
    record = copy(record)
    record.msg = _part_for_page(record.msg)
    if isinstance(record.args, tuple):
        record.args = tuple(map(_part_for_page, record.args))
    return worded_record(record, language.folder)


def _for_page(message: Message) -> Message:
    arguments = {name: _part_for_page(value) for name, value in message.arguments.items()}
    own = f"page_{message.key}"
    return Message(own if has_message(own) else message.key, **arguments)


def _part_for_page(part: object) -> object:
    return _for_page(part) if isinstance(part, Message) else part
