"""A transcript as words and clauses. This is the one tokeniser."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from voiceref.languages import Language

MAX_CHARACTERS = 400

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’‘ʼ`´]+[\p{L}\p{M}\p{N}]+)*|[+&]|(?<!\S)[-−](?=\d)")
_PAUSE = regex.compile(r"[!?;:…—–\n]|[.,](?!\d)|\s-+(?!\d)|-+\s|--")


@dataclass(frozen=True)
class Word:
    spelt: str  # as the language tells words apart
    source: str  # the whole text
    start: int
    end: int
    opens_clause: bool

    @property
    def opens_sentence(self) -> bool:
        return bool(regex.search(r"(\A|[.!?])\W*\Z", self.source[: self.start]))

    @property
    def is_quoted(self) -> bool:
        return len(regex.findall('["“”„«»]', self.source[: self.start])) % 2 == 1


def words_of(text: str, language: Language, *, in_parts: bool = False) -> tuple[Word, ...]:
    """The words of a text. `in_parts` also splits contractions, as the wordings of commands do."""
    words: list[Word] = []
    for found in _WORD.finditer(language.separated(text)):
        written = language.heard.signs.get(found[0], found[0])
        paused = not words or _pauses_after(words[-1], found.start(), language)
        for part in language.word_parts(written) if in_parts else language.spelling(written).split():
            words.append(Word(part, text, *found.span(), opens_clause=paused))
            paused = False
    return tuple(words)


def _pauses_after(word: Word, next_start: int, language: Language) -> bool:
    """The full stop of a title such as "Dr." is no pause."""
    if word.source[word.end : next_start].strip() == "." and word.spelt in language.writing.titles:
        return False
    return bool(_PAUSE.search(word.source, word.end, next_start + 1))


def in_clauses(words: Sequence[Word]) -> list[Sequence[Word]]:
    starts = [i for i, word in enumerate(words) if word.opens_clause or not i]
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=False)]


def as_written(words: Sequence[Word]) -> str:
    return words[0].source[words[0].start : words[-1].end]


def is_a_question(words: Sequence[Word]) -> bool:
    return "?" in words[-1].source[words[-1].end :]
