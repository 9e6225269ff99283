"""Which card a player read aloud. A wrong card is worse than none, so every word must be accounted for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from rapidfuzz.distance import Levenshtein

from voiceref.game.card import Card
from voiceref.judging.terms import spelling_key
from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.languages.phrases import Phrases
from voiceref.languages.wording import Shape
from voiceref.parsing.parser import Parser

MAX_CHARACTERS = 400
SLIP_LETTERS = 5  # In a shorter word, one letter makes another word: hot and hat, tail and toil.
PHONEMES_PER_SLIP = 9
LONG_CARD_WORDS = 3

_SET_OFF = (
    re.compile(r"\W*(?P<name>\w+)[,.:!]+(?P<rest> .*)", re.DOTALL),
    re.compile(r"(?P<rest>.*)[,.:!] (?P<name>\w+)\W*", re.DOTALL),
)


class AloudWording(Shape, frozen=True):
    around: Phrases
    optional: frozenset[str]
    negation: re.Pattern[str]
    same: dict[str, tuple[str, ...]]


@cache
def card_wordings(language: Language) -> AloudWording:
    """How a card may be worded when it is read aloud."""
    return language.load(AloudWording, language.decks / "aloud.toml")


@dataclass(frozen=True)
class CardWords:
    """A card's words, or some that were heard."""

    words: Words
    language: Language

    @cached_property
    def gist(self) -> Words:
        pattern, usual = _variants(self.language)
        text = pattern.sub(lambda found: usual[found[0]], " ".join(self.words))
        optional = card_wordings(self.language).optional
        return tuple(spelling_key(word, self.language) for word in text.split() if word not in optional)

    @cached_property
    def phonemes(self) -> list[str]:
        return re.findall("[A-Z][a-z]*", self.language.pronounced(" ".join(self.words)))

    def is_spelt_like(self, card: "CardWords") -> bool:
        return "".join(self.words) == "".join(card.words)

    def is_worded_like(self, card: "CardWords") -> bool:
        return bool(self.gist) and "".join(self.gist) == "".join(card.gist)

    def sounds_like(self, card: "CardWords") -> bool:
        if self.phonemes and self.phonemes == card.phonemes:
            return True
        if not self.gist or len(self.gist) != len(card.gist):
            return False
        pairs = zip(self.gist, card.gist, strict=True)
        apart = [pair for pair in pairs if not _is_same_word(*pair, self.language)]
        may_be_slip = len(apart) == 1 and len(card.words) >= LONG_CARD_WORDS
        return not apart or (may_be_slip and _is_slip(*apart[0], self.language))

    def begins_blurred(self, card: "CardWords") -> bool:
        """The first word and the small ones get slurred: "soak some water". The rest must be there."""
        slips = len(card.phonemes) // PHONEMES_PER_SLIP
        if not slips or Levenshtein.distance(self.phonemes, card.phonemes) > slips:
            return False
        if any(map(card_wordings(self.language).negation.fullmatch, {*self.words} ^ {*card.words})):
            return False
        small = self.language.grammar.sentence_words | self.language.grammar.links
        needed = {word for word in card.gist[1:] if word not in small}.union(card.gist[-1:])
        return all(any(_is_same_word(word, heard, self.language) for heard in self.gist) for word in needed)


class CardFinder:
    def __init__(self, cards: Sequence[Card], language: Language) -> None:
        self.language = language
        self._readings = {card: self._words_of(card.text) for card in cards}

    def find(self, text: str, players: Sequence[str]) -> Card | None:
        """The closest sort of match decides, and two cards that are equally close are no match."""
        if len(text) > MAX_CHARACTERS:
            return None
        whole, parts = [self._words_of(text)], _parts(text, players, self.language)
        cards = (
            self._matching(whole, CardWords.is_spelt_like)
            or self._matching(parts, CardWords.is_spelt_like)
            or self._matching(parts, CardWords.is_worded_like)
            or self._matching(parts, CardWords.sounds_like)
            or self._matching(parts, CardWords.begins_blurred)
        )
        return cards[0] if len(cards) == 1 else None

    def _words_of(self, text: str) -> CardWords:
        return CardWords(tuple(self.language.spelling(text).split()), self.language)

    def _matching(
        self, heard: list[CardWords], is_like: Callable[[CardWords, CardWords], bool]
    ) -> list[Card]:
        heard = [part for part in heard if part.words]
        return [card for card, own in self._readings.items() if any(is_like(part, own) for part in heard)]


def _parts(text: str, players: Sequence[str], language: Language) -> list[CardWords]:
    """Each stretch of the text that has only fillers and names around it."""
    rests = (text, *_without_a_strange_name(text, language))
    parts = {words for rest in rests for words in stretches(rest, players, language)}
    return [CardWords(words, language) for words in parts]


def stretches(text: str, players: Sequence[str], language: Language) -> set[Words]:
    """Each stretch of the text that has only fillers and known names around it."""
    words = tuple(language.spelling(text).split())
    spare = {
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, min(start + 6, len(words)) + 1)
        if _is_spare(words[start:end], players, language)
    }
    starts, ends = {0}, {len(words)}
    for start, end in sorted(spare):
        starts.add(end if start in starts else 0)
    for start, end in sorted(spare, reverse=True):
        ends.add(start if end in ends else len(words))
    return {words[start:end] for start in starts for end in ends if start < end}


def _is_spare(words: Words, players: Sequence[str], language: Language) -> bool:
    around = language.around
    fillers = around.hesitations | around.fillers | around.lead_ins | around.tails
    if words in fillers or words in card_wordings(language).around:
        return True
    is_name = "".join(words) in language.listed("names")
    return is_name or (len(words) < 3 and _is_player(words, players, language))


def _is_player(words: Words, players: Sequence[str], language: Language) -> bool:
    """ "Not Anna" is near enough to a name for some, but its "not" must stay."""
    is_grammar = len(words) > 1 and any(word in language.grammar.sentence_words for word in words)
    return not is_grammar and Parser(language, players).which_player(" ".join(words)) is not None


def _without_a_strange_name(text: str, language: Language) -> Iterator[str]:
    """A name that is in no list shows by its capital and a pause: "Rose, has wheels"."""
    for pattern in _SET_OFF:
        found = pattern.fullmatch(text)
        if found and found["name"].istitle() and _could_be_a_name(language.spelling(found["name"]), language):
            yield found["rest"]
    # Before a long card it needs no pause, and may be misheard: "Heater survives a rainy night".
    first, *rest = language.spelling(text).split() or [""]
    is_long = len(rest) >= LONG_CARD_WORDS
    is_thing_or_unknown = language.is_thing(first) or not language.look_up(first)
    if is_long and is_thing_or_unknown and _could_be_a_name(first, language):
        yield " ".join(rest)


def _could_be_a_name(word: str, language: Language) -> bool:
    entry = language.look_up(word)
    if entry and entry.roles.startswith((Role.ADJECTIVE, Role.ADVERB)):
        return False
    is_negation = card_wordings(language).negation.fullmatch(word)
    return not is_negation and word not in (language.grammar.sentence_words | language.around.corrections)


def _is_same_word(a: str, b: str, language: Language) -> bool:
    """An ending is lost before the next word: "use for fun", "float on water"."""
    a_stem, b_stem = (re.sub("(?<=..)s$|(?<=..e)d$", "", word) for word in (a, b))
    return a_stem == b_stem or "" != language.pronounced(a) == language.pronounced(b)


def _is_slip(heard: str, printed: str, language: Language) -> bool:
    is_long = min(len(heard), len(printed)) >= SLIP_LETTERS
    is_one_letter_off = Levenshtein.distance(heard, printed) == 1
    return is_long and is_one_letter_off and language.sound_key(heard) == language.sound_key(printed)


@cache
def _variants(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    same = card_wordings(language).same
    usual = {language.spelling(other): word for word, others in same.items() for other in others}
    return re.compile(rf"\b({'|'.join(sorted(usual, key=len, reverse=True))})\b"), usual
