"""Matching what was said against the wordings of the language file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from voiceref.game.setup import MOST_CARDS
from voiceref.languages import Language
from voiceref.languages.folding import fold
from voiceref.parsing.likeness import SPLIT_WORDS, likeness
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import Word, as_written, words_of

MOST_WORDS = 24  # No wording is longer, with all its padding.
PADDING = 0.6  # what a word of it scores
_SLOTS = {  # and the most words in each
    **dict.fromkeys(("{player}", "{name}", "{count}", "{against}"), SPLIT_WORDS),
    **dict.fromkeys(("{text}", "{other}"), MOST_WORDS),
    "{variant}": 2 * SPLIT_WORDS,
}
_GROUP = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")


@dataclass(frozen=True)
class Match:
    meaning: str
    slots: Mapping[str, str]
    score: float  # about one for each word recognised


@dataclass(eq=False)
class _Node:
    """Wordings that begin alike share their nodes, so a word that fits none of them is tried once."""

    branches: dict[str, "_Node"] = field(default_factory=dict)  # by word or slot
    ends: tuple[int, str] | None = None  # the rank and the meaning of the first wording that ends here


@cache
def _tree(wordings: tuple[tuple[str, tuple[str, ...]], ...], language: Language) -> _Node:
    root = _Node()
    texts = (
        (meaning, text) for meaning, templates in wordings for each in templates for text in wordings_of(each)
    )
    for rank, (meaning, text) in enumerate(texts):
        node = root
        for written in text.split():
            for part in [written] if written[0] == "{" else language.spelling(written).split():
                node = node.branches.setdefault(part, _Node())
        node.ends = node.ends or (-rank, meaning)
    return root


@lru_cache(maxsize=8192)
def _words_like(said: str, node: _Node, language: Language) -> list[tuple[str, float]]:
    words = (part for part in node.branches if part not in _SLOTS)
    return [(word, sure) for word in words if (sure := likeness(said, word, language))]


def words_in(text: str, language: Language) -> tuple[Word, ...]:
    """The words of a text as wordings have them: contractions in parts, and a phrase of padding as one."""
    words = list(words_of(text, language, in_parts=True))
    for start in reversed(range(len(words))):
        for end in range(start + 2, min(start + SPLIT_WORDS, len(words)) + 1):
            phrase = " ".join(word.spelt for word in words[start:end])
            if phrase in language.heard.padding:
                words[start:end] = [replace(words[start], spelt=phrase, end=words[end - 1].end)]
                break
    return tuple(words)


def wordings_of(template: str) -> Iterator[str]:
    """Each text that a wording allows, with its slots still in it."""
    group = _GROUP.search(template)
    if not group:
        yield template
        return
    for choice in group[1].split("|") if group[1] else [*group[2].split("|"), ""]:
        yield from wordings_of(template[: group.start()] + choice + template[group.end() :])


_Found = tuple[float, tuple[int, str], dict[str, str]]  # score, the wording that ends it, slots


class Matcher:
    """Holds some words against wordings."""

    def __init__(self, words: Sequence[Word], players: Sequence[str], language: Language) -> None:
        self._words, self._parser, self._language = words, Parser(language, players), language
        self._spans: dict[tuple[str, int], list[tuple[int, float, str]]] = {}
        self._rests: dict[tuple[_Node, int], dict[int, _Found]] = {}

    def best(self, wordings: Mapping[str, tuple[str, ...]]) -> Match | None:
        """The wording that accounts for all the words, and best; of equals, the first."""
        return self.openings(wordings).get(len(self._words)) if len(self._words) <= MOST_WORDS else None

    def openings(self, wordings: Mapping[str, tuple[str, ...]], start: int = 0) -> dict[int, Match]:
        """For each place where a wording that begins at `start` can end, the best that does."""
        found = self._rest(_tree(tuple(wordings.items()), self._language), start)
        return {end: Match(wording[1], slots, score) for end, (score, wording, slots) in found.items()}

    def is_any(self, templates: tuple[str, ...]) -> bool:
        return self.best({"": templates}) is not None

    @property
    def number(self) -> str | None:
        """The digits, if the words are just a number."""
        return self._value("{count}", self._words)[1]

    def _rest(self, node: _Node, start: int) -> dict[int, _Found]:
        """The best way for a wording under `node` to cover the words from `start` to each end."""
        if (node, start) not in self._rests:
            ways = sorted(
                self._ways(node, start), key=lambda way: (round(way[1][0], 6), way[1][1]), reverse=True
            )
            self._rests[node, start] = dict(reversed(ways))
        return self._rests[node, start]

    def _ways(self, node: _Node, start: int) -> Iterator[tuple[int, _Found]]:
        if node.ends:
            yield start, (0.0, node.ends, {})
        if start == len(self._words):
            return
        if self._words[start].spelt in self._language.heard.padding:
            for end, (score, wording, slots) in self._rest(node, start + 1).items():
                yield end, (score + PADDING, wording, slots)
        for part, middle, own, value in self._steps(node, start):
            slot = {part[1:-1]: value} if part[0] == "{" else {}
            for end, (score, wording, slots) in self._rest(node.branches[part], middle).items():
                yield end, (score + own, wording, slot | slots)

    def _steps(self, node: _Node, start: int) -> Iterator[tuple[str, int, float, str]]:
        """Each word or slot that may come next: where it would end, its score and what it stands for."""
        for end in range(start + 1, min(start + SPLIT_WORDS, len(self._words)) + 1):
            said = " ".join(word.spelt for word in self._words[start:end])
            for part, sure in _words_like(said, node, self._language):
                yield part, end, sure * (end - start), part
        for slot in filter(node.branches.__contains__, _SLOTS):
            yield from ((slot, *fit) for fit in self._fits(slot, start))

    def _fits(self, slot: str, start: int) -> list[tuple[int, float, str]]:
        if (slot, start) not in self._spans:
            ends = range(start + 1, min(start + _SLOTS[slot], len(self._words)) + 1)
            values = ((end, *self._value(slot, self._words[start:end])) for end in ends)
            self._spans[slot, start] = [(e, sure * (e - start), v) for e, sure, v in values if sure and v]
        return self._spans[slot, start]

    def _value(self, part: str, words: Sequence[Word]) -> tuple[float, str | None]:
        said = " ".join(word.spelt for word in words)
        match part:
            case "{player}":
                return 0.85, self._parser.which_player(as_name(words, self._language))
            case "{count}" | "{against}":
                return 1.0, self._number(said)
            case "{variant}":
                variant = Matcher(words, (), self._language).best(self._language.heard.variants)
                return (variant.score / len(words), variant.meaning) if variant else (0.0, None)
            case "{name}":
                is_name = self._language.heard.not_names.isdisjoint(said.split())
                return 0.5, as_name(words, self._language) if is_name else None
        return 0.5, as_written(words)

    def _number(self, said: str) -> str | None:
        if re.fullmatch("[0-9]{1,4}", said) and int(said) <= MOST_CARDS:
            return said
        return _numbers(self._language).get(fold(said))


@cache
def _numbers(language: Language) -> dict[str, str]:
    """The digits for each way to say a number, without its accents."""
    simple = {fold(word): number for number, words in language.heard.numbers.items() for word in words}
    simple |= language.numbers.values
    tens = {word: number for word, number in simple.items() if number in range(20, 100, 10)}
    units = {word: number for word, number in simple.items() if number in range(1, 10)}
    compound = {f"{ten} {unit}": tens[ten] + units[unit] for ten in tens for unit in units}
    return {words: str(number) for words, number in (compound | simple).items()}


def as_name(words: Sequence[Word], language: Language) -> str:
    """As written, but for what is joined to a name, as in "Peter's" and "d'Anne"."""
    return re.sub(language.heard.joined_to_names, "", as_written(words))
