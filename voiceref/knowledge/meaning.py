"""What a printed card means, whatever its wording. A wrong card is worse than none."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import msgspec

from voiceref.embedding import Embedder, embedder
from voiceref.embedding.embedder import Vectors
from voiceref.knowledge.aloud import MAX_CHARACTERS, card_wordings, stretches
from voiceref.knowledge.amounts import Amounts
from voiceref.knowledge.fit import Fit
from voiceref.knowledge.names import Names
from voiceref.knowledge.things import Things
from voiceref.languages.folding import fold
from voiceref.languages.phrases import Phrases

# Cosines in the sentence model.
CLOSE = 0.76  # from the card to the nearest wording
CLEAR = 0.04  # that wording's lead over the nearest with another meaning
CLOSE_WORD = 0.6  # from a word that the meaning's wordings lack to one that they have
CLOSE_THING = 0.9  # the same for a thing, since a doorbell is close to a door
ROOT_LETTERS = 4

_PAUSE = re.compile(r"[,.;:!?]\s+\w")


class MeaningWording(msgspec.Struct):
    """A language's meanings.toml."""

    light: str
    negations: str
    decisive: str
    undoing: str
    unknown: str
    loose: str
    endings: str
    both: str
    either: str
    changers: Phrases
    same: dict[str, str]
    cards: dict[str, str]
    reversed: dict[str, str]
    amounts: Amounts
    closing_negations: str = ""  # those that follow their verb, as in "ne vole pas"


@dataclass(frozen=True)
class Example:
    text: str
    key: str
    fit: Fit | None  # None for a card that the table is known to lack


class Meanings:
    """Finds a card's fit by the listed wordings, then as an amount, then by the model if it is there."""

    def __init__(
        self, wording: MeaningWording, cards: Mapping[str, Fit], things: Things, names: Names
    ) -> None:
        self.language, self._wording, self._cards = names.language, wording, cards
        self._things, self._names = things, names
        self._negations, self._decisive = set(self._split(wording.negations)), self._stems(wording.decisive)
        self._usual = dict.fromkeys(self._split(wording.light), "")
        self._usual |= {other: word for word, others in wording.same.items() for other in self._split(others)}
        self._variants, self._loose = _any_word(self._usual), _any_word(self._split(wording.loose))
        self._endings = re.compile(rf"(?<=...)({wording.endings})$")

    def warm_up(self) -> None:
        """Load the model now, which would otherwise delay the first card that needs it."""
        if model := embedder():
            self._vectors(model)

    def fit(self, text: str) -> Fit | None:
        """The things that clearly fit the card and those that clearly don't; None if in doubt of it."""
        fit = self.plain_fit(text)
        if fit or len(text) > MAX_CHARACTERS or self._is_negated(text):
            return fit
        parts = self._parts(text)
        return self._nearest(parts[-1]) if parts and self._key(parts[-1]) not in self._by_key else None

    def plain_fit(self, text: str) -> Fit | None:
        """As `fit`, without the model: quick enough, and sure enough, to try on whatever is said."""
        if len(text) > MAX_CHARACTERS:
            return None
        if fit := next(filter(None, map(self.listed, self._parts(text))), None):
            return fit
        if self._is_negated(text):
            return self._negated(text)
        return self._amount(text) or self._joined(self.language.spelling(text))

    def listed(self, spelt: str) -> Fit | None:
        key = self._key(spelt)
        if key in self._by_key:
            return self._by_key[key]
        singular = self.language.singular(key) if " " in key else key  # Alone, "lights" may be a verb.
        return self._by_key.get(singular) or self._by_roots.get(self._roots(spelt))

    def _parts(self, text: str) -> list[str]:
        parts = (" ".join(words) for words in stretches(text, (), self.language))
        return sorted(parts, key=lambda part: (-len(part), part))

    def _amount(self, text: str) -> Fit | None:
        return self._wording.amounts.fit(text, self._wording.light, self._things, self._names)

    def _joined(self, spelt: str) -> Fit | None:
        """Two listed cards in one: "Round and red", "Made of wood or metal"."""
        for word in self._split(f"{self._wording.both}, {self._wording.either}"):
            first, _, second = spelt.partition(f" {word} ")
            frame = self._frame(self._key(first))
            a, b = self.listed(first), (frame and self.listed(f"{frame} {second}")) or self.listed(second)
            if a and b and word in self._split(self._wording.both):
                return Fit(a.yes & b.yes, a.no | b.no)
            if a and b:
                return Fit(a.yes | b.yes, a.no & b.no)
        return None

    def _is_negated(self, text: str) -> bool:
        return not self._negations.isdisjoint(self.language.spelling(text).split())

    def _negated(self, text: str) -> Fit | None:
        words = self.language.spelling(text).split()
        rest = [word for word in words if word not in self._negations]
        # Set off by a pause, a "no" is said of something else: "No, round", "Round, no?"
        trails = words[-1] in self._negations.difference(self._split(self._wording.closing_negations))
        is_clear = len(rest) == len(words) - 1 and not trails and not _PAUSE.search(text)
        as_written = (word for word in text.split() if not self._is_negated(word))  # with its "£"
        fit = self.listed(" ".join(rest)) or self._amount(" ".join(as_written))
        return fit.reversed() if fit and is_clear else None

    def _nearest(self, text: str) -> Fit | None:
        key, model = self._key(text), embedder()
        if not key or not model:
            return None
        scores = self._vectors(model) @ model.embed([text])[0]
        ranked = [(float(scores[i]), self._examples[i]) for i in (-scores).argsort()]
        score, best = ranked[0]
        rival = next(score for score, example in ranked if example.fit != best.fit)
        if score < CLOSE or score - rival < CLEAR or not best.fit:
            return None
        if self._wording.amounts.compares(best.text):  # The model is blind to amounts and directions.
            return None
        alike = [example for example in self._examples if example.fit == best.fit]
        frame = self._frame(key)
        if frame and all(self._frame(example.key) != frame for example in alike):
            return None
        own = self._stems(" ".join(f"{example.text} {example.key}" for example in alike))
        return best.fit if self._is_accounted_for(self._stems(key), own, model) else None

    def _frame(self, key: str) -> str | None:
        """How a card opens, as with "has" or "used for"."""
        return next((frame for frame in self._wording.same if key.startswith(f"{frame} ")), None)

    def _vectors(self, model: Embedder) -> Vectors:
        return model.embed_kept([example.text for example in self._examples])

    def _is_accounted_for(self, said: set[str], own: set[str], model: Embedder) -> bool:
        """Whether the words share a root with a meaning's own, and each of the others is close to one."""
        strange = sorted(said - own)
        roots = {word[:ROOT_LETTERS] for word in own - self._stems(" ".join(self._wording.same))}
        if roots.isdisjoint(word[:ROOT_LETTERS] for word in said) or any(map(self._is_decisive, strange)):
            return False
        likeness = (model.embed(strange) @ model.embed(sorted(own)).T).max(axis=1)
        bars = [CLOSE_THING if self.language.is_thing(word) else CLOSE_WORD for word in strange]
        return bool((likeness >= bars).all())

    def _is_decisive(self, word: str) -> bool:
        """Whether a card with this word is another card: the model puts opposites and siblings close."""
        is_number = word in self._wording.amounts.numbers or fold(word) in self.language.numbers.values
        is_negative = card_wordings(self.language).negation.fullmatch(word) or re.fullmatch(
            self._wording.undoing, word
        )
        return word in self._decisive or is_number or not word.isalpha() or bool(is_negative)

    @cached_property
    def _examples(self) -> list[Example]:
        cards, wording = self._cards, self._wording
        listed: list[tuple[str, Fit | None]] = [(self.language.spelling(text), cards[text]) for text in cards]
        for card, texts in wording.cards.items():
            listed += [(text, cards.get(card, Fit())) for text in self._split(texts)]
        for card, texts in wording.reversed.items():
            listed += [(text, cards.get(card, Fit()).reversed()) for text in self._split(texts)]
        listed += [(text, None) for text in self._split(wording.unknown)]
        return [Example(text, self._key(text), fit) for text, fit in listed]

    @cached_property
    def _by_key(self) -> dict[str, Fit | None]:
        return {example.key: example.fit for example in self._examples}

    @cached_property
    def _by_roots(self) -> dict[str, Fit | None]:
        """Roots that two meanings share stand for neither, as with "cuts" and "can be cut"."""
        found: dict[str, Fit | None] = {"": None}
        for example in self._examples:
            roots = self._roots(example.text)
            found[roots] = example.fit if found.get(roots, example.fit) == example.fit else None
        return found

    def _roots(self, spelt: str) -> str:
        words = self._key(" ".join(self._loose.sub("", spelt).split())).split()
        return " ".join(self._endings.sub("", word) for word in words)

    def _key(self, spelt: str) -> str:
        """The words that carry the meaning, each in its usual form."""
        return " ".join(self._variants.sub(lambda found: self._usual[found[0]], spelt).split())

    def _stems(self, text: str) -> set[str]:
        return set(map(self.language.dictionary_form, self.language.spelling(text).split()))

    def _split(self, texts: str) -> list[str]:
        return [self.language.spelling(text) for text in texts.split(",")]


def _any_word(wordings: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(sorted(wordings, key=len, reverse=True))})\b")
