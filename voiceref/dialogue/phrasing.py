"""Filling in a language's lines: numbers, lists and capitals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voiceref.languages import Language

_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))\{(\w+)\}")
_DOUBLE_STOP = re.compile(r"(?<=[.!?])[.!](?= |$)")


@dataclass(frozen=True)
class Phrasing:
    language: Language

    def line(self, name: str, variety: int = 0, /, **facts: object) -> str:
        """A line with its facts filled in. They stay text: nothing in them is read as a placeholder."""
        choices = self.language.spoken.lines[name]
        template = choices if isinstance(choices, str) else choices[variety % len(choices)]
        opening = {f"{key}_opening": _capital(key, facts[key]) for key in _SENTENCE_START.findall(template)}
        return _DOUBLE_STOP.sub("", _SENTENCE_START.sub(r"{\1_opening}", template).format(**facts, **opening))

    def number(self, count: int) -> str:
        numbers = self.language.spoken.numbers
        if count < 0:
            return self.language.spoken.minus.format(number=self.number(-count))
        return numbers[count] if count < len(numbers) else str(count)

    def cards(self, count: int) -> str:
        forms = self.language.spoken.cards
        return forms[min(count, len(forms) - 1)].format(number=self.number(count))

    def listed(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.language.spoken.and_.format(first=", ".join(items[:-1]), last=items[-1])

    def title(self, variant: str) -> str:
        return self.language.spoken.titles[variant]


def _capital(name: str, fact: object) -> str:
    text = str(fact)
    return text if name.startswith("player") else text[:1].upper() + text[1:]


def in_mid_sentence(card: str) -> str:
    """Without the capital that it has only as a card's first word."""
    first = card.split(" ")[0]
    return card[:1].lower() + card[1:] if first[1:].islower() or first in ("A", "À") else card
