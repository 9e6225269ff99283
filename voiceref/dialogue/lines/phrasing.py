"""Filling in a language's lines: numbers that agree, lists and capitals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voiceref.cards import builtin
from voiceref.languages import Language

LAST_IN_WORDS = 12  # A caption gives a larger number in digits.
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))\{(\w+)(?::(\w+))?\}")
_DOUBLE_STOP = re.compile(r"(?<=[.!?])[.!](?= |$)")


class Number(str):
    """A number as it is said. A line may ask for it in another form, or with a noun: "{count:ordinal}"."""

    _value: float
    _language: Language

    def __new__(cls, value: float, language: Language) -> "Number":
        number = super().__new__(cls, _plain(value, language))
        number._value, number._language = value, language
        return number

    def __format__(self, form: str) -> str:
        spoken, spelt = self._language.spoken, self._language.numbers.spelt
        if not form:
            return str(self)
        if self._value < 0:
            return spoken.minus.format(number=format(Number(-self._value, self._language), form))
        if form in spoken.counted:
            plural = next(i for i, rule in enumerate(spoken.plurals) if re.fullmatch(rule, self._digits))
            return spoken.counted[form][plural].format(number=self)
        count = int(self._value)
        if form in spoken.rulesets:
            declined = spelt(count, spoken.rulesets[form])
            return str(self) if declined == spelt(count) else declined
        words = spoken.forms[form]
        parts = [count] if count in words else [count - count % 10, count % 10]
        return " ".join(words[part] for part in parts) if all(part in words for part in parts) else str(self)

    @property
    def _digits(self) -> str:
        return str(self._value if isinstance(self._value, int) else self)


def _plain(value: float, language: Language) -> str:
    spoken = language.spoken
    if not isinstance(value, int):
        return f"{value:.1f}".replace(".", spoken.decimal_mark)
    if value < 0:
        return spoken.minus.format(number=_plain(-value, language))
    if value > LAST_IN_WORDS:
        return str(value)
    return language.numbers.spelt(value) if value else spoken.none


@dataclass(frozen=True)
class Phrasing:
    language: Language

    def line(self, name: str, variety: int = 0, /, **facts: object) -> str:
        """A line with its facts filled in. They stay text: nothing in them is read as a placeholder."""
        choices = self.language.spoken.lines[name]
        template = choices if isinstance(choices, str) else choices[variety % len(choices)]
        starts = _SENTENCE_START.findall(template)
        opening = {f"{key}_opening": _capital(key, format(facts[key], form)) for key, form in starts}
        return _DOUBLE_STOP.sub("", _SENTENCE_START.sub(r"{\1_opening}", template).format(**facts, **opening))

    def number(self, value: float) -> Number:
        """A float is said to one decimal place."""
        return Number(value, self.language)

    def cards(self, count: int) -> str:
        forms = self.language.spoken.cards
        return forms[min(count, len(forms) - 1)].format(number=self.number(count))

    def listed(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.language.spoken.and_.format(first=", ".join(items[:-1]), last=items[-1])

    def title(self, variant: str) -> str:
        return self.language.spoken.titles[variant]

    def cards_read(self, cards: Sequence[str]) -> str:
        """One card, or a pair that the object must match."""
        known = builtin.sentences(self.language) if self.language.spoken.reads_sentences else {}
        first, *others = [known[card].affirmed for card in cards] if set(cards) <= set(known) else cards
        if not others:
            return self.line("one_card", first=first)
        return self.line("pair", first=first, second=self.in_mid_sentence(others[0]))

    def reversed_card(self, card: str) -> str:
        """A card that the object must not match, as a sentence if it is one of the app's own."""
        if known := builtin.sentences(self.language).get(card):
            return self.line("one_card", first=known.denied)
        return self.line("reversed_card", first=self.in_mid_sentence(card))

    def reversed_pair(self, first: str, second: str) -> str:
        known = builtin.sentences(self.language)
        if first in known and second in known:
            return self.line("reversed_pair", first=known[first].denied, second=known[second].affirmed)
        first, second = map(self.in_mid_sentence, (first, second))
        return self.line("reversed_pair_quoted", first=first, second=second)

    def in_mid_sentence(self, card: str) -> str:
        """Without the capital that it has only as a card's first word."""
        first = card.split(" ")[0]
        is_ordinary = first[1:].islower() or first in self.language.spoken.one_letter_words
        return card[:1].lower() + card[1:] if is_ordinary else card


def _capital(name: str, text: str) -> str:
    return text if name.startswith("player") else text[:1].upper() + text[1:]
