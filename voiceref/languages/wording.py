"""The shapes of a language's files of wording: heard, spoken, requests, rulebook, ear and voice."""

import re

import msgspec


class Shape(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file, or a section of one. A misspelt key is an error."""


class Joints(Shape, frozen=True):
    additions: frozenset[str]
    corrections: frozenset[str]
    withdrawals: frozenset[str]
    reasons: frozenset[str]
    openings: frozenset[str]


class HeardWording(Shape, frozen=True):
    summons: str
    other_summons: frozenset[str]
    not_before_summons: frozenset[str]
    describing: frozenset[str]
    reporting: frozenset[str]
    thanks: frozenset[str]
    signs: dict[str, str]
    padding: frozenset[str]
    talked_about: frozenset[str]
    contractions: dict[str, str]
    not_names: frozenset[str]
    further_back: tuple[str, ...]
    object_frames: tuple[str, ...]
    that_object: frozenset[str]
    between_cards: frozenset[str]
    before_reversed: frozenset[str]
    restating: tuple[str, ...]
    citing: tuple[str, ...]
    lead_ins: tuple[str, ...]
    claims: tuple[str, ...]
    joints: Joints
    spellings: dict[str, frozenset[str]]
    numbers: dict[int, tuple[str, ...]]
    variants: dict[str, tuple[str, ...]]
    replies: dict[str, tuple[str, ...]]
    commands: dict[str, tuple[str, ...]]
    vocatives: frozenset[str] = frozenset()
    calling_articles: frozenset[str] = frozenset()
    joined_to_names: str = ""
    nominatives: tuple[tuple[str, str], ...] = ()


class SpokenWording(Shape, frozen=True):
    none: str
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
    reads_sentences: bool = False  # in place of the cards' own words, which would be unclear aloud
    one_letter_words: frozenset[str] = frozenset()
    plurals: tuple[str, ...] = ()
    rulesets: dict[str, str] = {}
    forms: dict[str, dict[int, str]] = {}
    counted: dict[str, tuple[str, ...]] = {}

    @property
    def conjunction(self) -> str:
        """The word before the last item of a list."""
        return self.and_.format(first="", last="").strip()


class Cues(Shape, frozen=True):
    negation: dict[str, str]
    negation_after: frozenset[str]
    excluding: frozenset[str]
    denials: frozenset[str]
    supposing: frozenset[str]
    acts: frozenset[str]
    subjects: frozenset[str]
    asking: frozenset[str]
    asking_within: frozenset[str]
    doubting: frozenset[str]
    polite: frozenset[str]
    wondering: frozenset[str]
    light: frozenset[str]
    hedge: frozenset[str]
    myself: frozenset[str]
    challenger: frozenset[str]
    number: frozenset[str]
    hands_for: frozenset[str]
    hands_against: frozenset[str]
    card: frozenset[str]


class RequestWording(Shape, frozen=True):
    fillers: dict[str, tuple[str, ...]]
    cues: Cues
    examples: dict[str, str]


class Rule(Shape, frozen=True):
    asked: str
    says: dict[str, str]  # by the conditions under which each is true

    @property
    def questions(self) -> list[str]:
        return listed(self.asked)

    @property
    def other_words(self) -> str:
        """Those of all the ways of asking, each once."""
        return " ".join(dict.fromkeys(re.findall(r"\w{3,}", re.sub(r"\{\w+\}", "", self.asked.lower()))))


class Rulebook(Shape, frozen=True):
    elsewhere: str
    within: frozenset[str]
    notions: dict[str, str]
    games: dict[str, tuple[str, ...]]
    rules: dict[str, Rule]
    remarks: dict[str, Rule]

    @property
    def topics(self) -> dict[str, Rule]:
        return self.rules | self.remarks


def listed(examples: str) -> list[str]:
    """Examples are parted by "|" or a line's end."""
    return [line.strip() for line in examples.replace("\n", "|").split("|") if line.strip()]


class Prompts(Shape, frozen=True):
    examples: tuple[str, ...]
    answer: str
    nameless: str
    talk: str
    reply: str = ""
    command: str = ""


class ParakeetWording(Shape, frozen=True):
    articles: tuple[str, ...]
    letters: dict[str, list[str]]


class EarWording(Shape, frozen=True):
    code: str
    dangling: frozenset[str]
    obscene: frozenset[str]
    quick: Prompts
    wide: Prompts
    rereads: bool = False
    tokens_per_s: int = 5
    parakeet: ParakeetWording | None = None


class VoiceNames(Shape, frozen=True):
    piper: list[str]
    system: list[str]
    titles: list[str]
