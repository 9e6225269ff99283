"""Lists of short wordings, to be found among the words of an utterance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

Words = tuple[str, ...]


class Phrases:
    """A set of short wordings, each found as whole words."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._all = {tuple(phrase.split()) for phrase in phrases} - {()}
        self._longest = max(map(len, self._all), default=0)

    def __contains__(self, words: Iterable[str] | str) -> bool:
        return tuple(words.split() if isinstance(words, str) else words) in self._all

    def __iter__(self) -> Iterator[str]:
        return map(" ".join, self._all)

    @cache
    def __or__(self, other: "Phrases") -> "Phrases":
        return Phrases((*self, *other))

    def opening(self, words: Sequence[str]) -> int:
        """The length of the longest wording that these words begin with, or 0."""
        return next((n for n in range(min(self._longest, len(words)), 0, -1) if words[:n] in self), 0)

    def closing(self, words: Sequence[str]) -> int:
        return next((n for n in range(min(self._longest, len(words)), 0, -1) if words[-n:] in self), 0)

    def without_opening(self, words: Words) -> Words:
        """What is left after any number of these wordings."""
        while length := self.opening(words):
            words = words[length:]
        return words

    def removed_from(self, words: Words) -> Words:
        """What is left without any of these wordings, wherever they stand."""
        kept: list[str] = []
        while words := self.without_opening(words):
            kept.append(words[0])
            words = words[1:]
        return tuple(kept)

    def occurs_in(self, words: Sequence[str]) -> bool:
        return any(self.opening(words[i : i + self._longest]) for i in range(len(words)))


class Adjectives(Phrases):
    """Wordings that a file gives in one form, and that hold in every gender, number and case."""


class Rewrites:
    """Patterns, each with its replacement. Calling it makes them all, in order."""

    def __init__(self, rules: Iterable[tuple[str, str]] = ()) -> None:
        self.rules = [(re.compile(old), new) for old, new in rules]

    def __call__(self, text: str) -> str:
        for old, new in self.rules:
            text = old.sub(new, text)
        return text
