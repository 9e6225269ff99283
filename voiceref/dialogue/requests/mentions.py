"""The players, strangers, numbers, variants and things in some words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from voiceref.dialogue.requests.wordings import as_name
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.languages import Language
from voiceref.parsing.speech import Word, as_written

NO_REQUEST = "nothing"
LONGEST_OBJECT = 3

Kind = Literal["player", "name", "count", "variant", "thing"]


@dataclass(frozen=True)
class Mention:
    kind: Kind
    value: str
    start: int  # among the words
    end: int

    def may_replace(self, other: "Mention") -> bool:
        return self.kind == other.kind or {self.kind, other.kind} == {"player", "name"}


def mentions_in(words: Sequence[Word], said: ParsedUtterance) -> list[Mention]:
    """In the order said. No word is in two of them."""
    found: list[Mention] = []
    taken: set[int] = set()
    for find in (_variants, _players, _counts, _strangers, _things):
        for mention in find(words, said):
            if taken.isdisjoint(span := range(mention.start, mention.end)):
                taken.update(span)
                found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def _variants(words: Sequence[Word], said: ParsedUtterance) -> Iterator[Mention]:
    matcher = said.matcher(words)
    for start, word in enumerate(words):
        if word.spelt not in said.language.heard.padding:
            found = matcher.openings(said.language.heard.variants, start).items()
            for end, match in sorted(found, key=lambda each: -each[1].score):
                if not any(each.opens_clause for each in words[start + 1 : end]):
                    yield Mention("variant", match.meaning, start, end)


def _players(words: Sequence[Word], said: ParsedUtterance) -> Iterator[Mention]:
    ordinary = request_words(said.language)
    names = {said.language.spelling(player) for player in said.players}
    for start in range(len(words)):
        for span in (words[start : start + 2], words[start : start + 1]):
            name = " ".join(word.spelt for word in span)
            may_be = name in names or (len(span) == 1 and name not in ordinary)
            if may_be and (player := said.parser.likeliest_player(name)):
                yield Mention("player", player, start, start + len(span))


def _counts(words: Sequence[Word], said: ParsedUtterance) -> Iterator[Mention]:
    for start, word in enumerate(words):
        if word.spelt.isdigit() or word.spelt in _number_words(said.language):
            for span in (words[start : start + length] for length in (3, 2, 1)):
                is_whole = not any(each.opens_clause for each in span[1:])
                if is_whole and (count := said.matcher(span).number):
                    yield Mention("count", count, start, start + len(span))


def _strangers(words: Sequence[Word], said: ParsedUtterance) -> Iterator[Mention]:
    language = said.language
    for i, word in enumerate(words):
        if (
            len(word.spelt) < 2
            or word.spelt in request_words(language)
            or (i and words[i - 1].start == word.start)
        ):
            continue
        is_new = not word.opens_clause or not language.look_up(word.spelt)
        if word.spelt in language.listed("names") or (word.source[word.start].isupper() and is_new):
            yield Mention("name", as_name([word], language), i, i + 1)


def _things(words: Sequence[Word], said: ParsedUtterance) -> Iterator[Mention]:
    language = said.language
    for length in range(LONGEST_OBJECT, 0, -1):
        for start in range(len(words) - length + 1):
            span = words[start : start + length]
            name = " ".join(word.spelt for word in span)
            is_one = language.is_known_thing(name) if length > 1 else language.is_thing(name)
            if is_one and not request_words(language).issuperset(name.split()):
                yield Mention("thing", as_written(span), start, start + length)


@cache
def _number_words(language: Language) -> frozenset[str]:
    return frozenset({*map(language.numbers.spelt, range(100)), *language.requests.cues.number})


@cache
def request_words(language: Language) -> frozenset[str]:
    """The words that requests are made of, which are therefore no one's name and no object."""
    examples, joints = language.requests.examples, language.heard.joints
    texts = [lines for request, lines in examples.items() if request not in (NO_REQUEST, "pause", "end")]
    texts += [*joints.additions, *joints.corrections, *joints.withdrawals]
    words = re.findall(r"[\w'’]+", re.sub(r"\{\w+\}", "", " ".join(texts)))
    return frozenset(part for word in words for part in language.word_parts(word))
