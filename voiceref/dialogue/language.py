"""The dialogue's part of the language file."""

from functools import cache

import msgspec

from voiceref.languages import language_file


class Heard(msgspec.Struct, frozen=True):
    summons: str
    typed_bell: str
    typed_wait: str
    signs: dict[str, str]
    padding: frozenset[str]
    talked_about: frozenset[str]
    contractions: dict[str, str]
    not_names: frozenset[str]
    unfinished: tuple[str, ...]
    framed_object: tuple[str, ...]
    restating: tuple[str, ...]
    citing: tuple[str, ...]
    lead_ins: tuple[str, ...]
    shouts: tuple[str, ...]
    spellings: dict[str, frozenset[str]]
    keys: dict[str, str]
    numbers: dict[int, frozenset[str]]
    variants: dict[str, tuple[str, ...]]
    replies: dict[str, tuple[str, ...]]
    commands: dict[str, tuple[str, ...]]


class Spoken(msgspec.Struct, frozen=True):
    numbers: tuple[str, ...]
    minus: str
    zero: str
    and_: str = msgspec.field(name="and")
    cards: tuple[str, ...]  # for none, for one, ..., and the last for any more
    yes_or_no: tuple[str, ...]
    same_again: str
    terminal: dict[str, str]
    titles: dict[str, str]
    summaries: dict[str, str]
    rules: dict[str, str]
    lines: dict[str, str | tuple[str, ...]]


@cache
def heard() -> Heard:
    return msgspec.convert(language_file()["heard"], Heard, str_keys=True)


@cache
def spoken() -> Spoken:
    return msgspec.convert(language_file()["spoken"], Spoken)
