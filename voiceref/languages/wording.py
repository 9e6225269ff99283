"""The shapes of a language's heard.toml and spoken.toml."""

import msgspec


class HeardWording(msgspec.Struct, frozen=True):
    summons: str
    other_summons: frozenset[str]
    not_before_summons: frozenset[str]
    signs: dict[str, str]
    padding: frozenset[str]
    talked_about: frozenset[str]
    contractions: dict[str, str]
    not_names: frozenset[str]
    object_frames: tuple[str, ...]
    restating: tuple[str, ...]
    citing: tuple[str, ...]
    lead_ins: tuple[str, ...]
    claims: tuple[str, ...]
    spellings: dict[str, frozenset[str]]
    numbers: dict[int, tuple[str, ...]]
    variants: dict[str, tuple[str, ...]]
    replies: dict[str, tuple[str, ...]]
    commands: dict[str, tuple[str, ...]]
    vocatives: frozenset[str] = frozenset()
    joined_to_names: str = ""
    nominatives: tuple[tuple[str, str], ...] = ()


class SpokenWording(msgspec.Struct, frozen=True):
    numbers: tuple[str, ...]
    minus: str
    zero: str
    and_: str = msgspec.field(name="and")
    cards: tuple[str, ...]  # for none, for one, ..., and the last for any more
    yes_or_no: tuple[str, ...]
    vote_results: tuple[str, ...]
    same_again: str
    titles: dict[str, str]
    summaries: dict[str, str]
    rules: dict[str, str]
    lines: dict[str, str | tuple[str, ...]]
    decimal_mark: str = "."
    one_letter_words: frozenset[str] = frozenset()
    plurals: tuple[str, ...] = ()
    forms: dict[str, dict[int, str]] = {}
    counted: dict[str, tuple[str, ...]] = {}
