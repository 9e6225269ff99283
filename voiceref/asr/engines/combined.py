"""Whisper, a list of nouns and Parakeet as one recogniser, for languages that Whisper alone mishears.

The two engines err differently, so the text that both find likely is right more often than either's best.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from voiceref.asr.engines.nouns import nouns_of
from voiceref.asr.engines.parakeet import Parakeet
from voiceref.asr.engines.whisper import Whisper
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.audio.sound import Samples
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.languages import Language
from voiceref.parsing.parser import Parser
from voiceref.parsing.summons import mentions_referee

LONGEST_ANSWER_S, LONGEST_ANSWER = 3.5, 4  # The second is in words, besides a name.
UNFINISHED_SHARE = 0.3
RESPELT = 3  # of Whisper's texts
CANDIDATES, NEAREST = 10, 3  # texts that Whisper did not think of; those of them that are its own respelt
LONGEST_NOUN = 3  # words
UNLISTED_WEIGHT = 1e-3
USUAL_SOUNDS, MOST_SOUNDS = 5, 8  # in a noun

# The powers of each one's chance.
WHISPER, PARAKEET = 0.45, 0.55
SHARPNESS = 1.3  # Those roots leave the best text less sure than it proves to be.
# These are logarithms.
WHISPER_SLIP, PARAKEET_SLIP = -4.4, -2.4  # what a text lends to another, for each sound that differs
PASSED_OVER, DROPPED = -2.0, -9.0
NAMED = 2.0  # Both engines lose a short name, which an answer is likely to hold.
PARAKEET_LEAST = -13.0  # It may be lost where Whisper is not.
UNLISTED_OBJECT, TALK = -3.7, -2.7  # against a listed noun
PER_SOUND = 0.4  # In noise, both engines prefer a short word.
SOMETHING_ELSE = -5.2
WHISPER_ALONE, SOMETHING_ELSE_ALONE = 0.5, -1.0


class Combined:
    trust = 1

    def __init__(self, whisper: Whisper, language: Language) -> None:
        """In any other language than this one, it is just Whisper."""
        self._whisper, self._language = whisper, language
        self._parakeet: Parakeet | None = None
        self._nouns = nouns_of(language)
        self.looks_twice, self.sharpness = False, 1.0

    def join(self, parakeet: Parakeet) -> None:
        """From the next utterance on, hear with both. Any thread may call this."""
        self._parakeet, self.looks_twice, self.sharpness = parakeet, True, SHARPNESS

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        wanted = expectation.wants in ("answer", "talk") and expectation.language is self._language
        if not wanted or len(samples) > LONGEST_ANSWER_S * SPEECH_RATE:
            return self._whisper.transcribe(samples, expectation)
        heard = self._whisper.transcribe(samples, expectation)
        if not heard or not _may_be_answer(heard, expectation):
            return heard
        spelt = {self._language.spelling(each.text) for each in heard}
        near = [text for text in dict.fromkeys(self._respelt(heard, expectation)) if text not in spelt]
        second, others = None, near
        if self._parakeet:
            encoded = self._parakeet.encode(samples)
            second = self._parakeet.chances(encoded, expectation.players, {*spelt, *near})
            others = [*near[:NEAREST], *self._likeliest(second, heard[0], expectation)]
        new = [text for text in dict.fromkeys(others) if text not in spelt][:CANDIDATES]
        written = [_as_whisper_writes(text, heard[0].text, expectation) for text in new]
        return combine([*heard, *self._whisper.scored(samples, expectation, written)], second, expectation)

    def _respelt(self, heard: Sequence[Hypothesis], expectation: Expectation) -> Iterator[str]:
        """Whisper's best texts with listed nouns for their object, or else last word; the nearest first."""
        spelling, variants = self._language.spelling, []
        for each in heard[:RESPELT]:
            if text := spelling(each.text):
                word = spelling(each.proposed(Parser(self._language, expectation.players)).object or "")
                before, word, after = text.rpartition(word if word and word in text else text.split()[-1])
                variants.append([f"{before}{noun}{after}" for noun in self._nouns.near(word)])
        return (text for row in zip_longest(*variants) for text in row if text)

    def _likeliest(
        self, second: Mapping[str, float], first: Hypothesis, expectation: Expectation
    ) -> list[str]:
        """Parakeet's texts, best first. One without a name is given the name that Whisper heard."""
        texts = sorted(filter(None, second), key=lambda text: -second[text] * self._weight(text))
        player = first.proposed(Parser(self._language, expectation.players)).player
        if not player:
            return texts
        name = self._language.spelling(player)
        return [text if _without_name(text, expectation)[0] else f"{name} {text}" for text in texts]

    def _weight(self, text: str) -> float:
        words = text.split()
        endings = (" ".join(words[-length:]) for length in range(1, LONGEST_NOUN + 1))
        return max(self._nouns.weights.get(ending, UNLISTED_WEIGHT) for ending in endings)


def combine(
    first: Sequence[Hypothesis], second: Mapping[str, float] | None, expectation: Expectation
) -> tuple[Hypothesis, ...]:
    """Whisper's texts, best first, weighed by the list and by Parakeet's chances for their spellings.

    The confidences leave room for a text that neither thought of.
    """
    language = expectation.language
    chances: dict[str, float] = defaultdict(float)
    for each in first:
        chances[language.spelling(each.text)] += each.confidence
    parsed = [each.parsed(expectation.parser) for each in first if each.confidence]
    scores, shares = [], []
    for each in parsed:
        text = language.spelling(each.text)
        own = _with_loans(text, chances, WHISPER_SLIP, language)
        both = (
            own**WHISPER_ALONE
            if second is None
            else own**WHISPER * _second(text, second, expectation) ** PARAKEET
        )
        scores.append(both * _prior(each, expectation) * each.confidence / chances[text])
        said = each.proposed(expectation.parser)
        is_whole = said.player and said.object and expectation.wants == "answer"
        shares.append(scores[-1] * math.exp(NAMED if is_whole else 0))
    # A name moves confidence between texts, and adds none.
    found = sum(scores) / (sum(scores) + math.exp(SOMETHING_ELSE_ALONE if second is None else SOMETHING_ELSE))
    weighed = (
        replace(each, confidence=found * share / sum(shares))
        for each, share in zip(parsed, shares, strict=True)
    )
    return tuple(sorted(weighed, key=lambda each: -each.confidence))


def _second(text: str, chances: Mapping[str, float], expectation: Expectation) -> float:
    """Parakeet's chance for a text, allowing that its search dropped it or that it passed over the name."""
    name, rest = _without_name(text, expectation)
    chance = _with_loans(text, chances, PARAKEET_SLIP, expectation.language)
    if name and rest:
        chance += math.exp(PASSED_OVER) * _with_loans(rest, chances, PARAKEET_SLIP, expectation.language)
    return chance + math.exp(DROPPED) * max(chances.values(), default=0) + math.exp(PARAKEET_LEAST)


def _without_name(text: str, expectation: Expectation) -> tuple[str | None, str]:
    """The player whose name opens a spelling, if any, and the rest of it."""
    for player in expectation.players:
        name = expectation.language.spelling(player)
        if f"{text} ".startswith(f"{name} "):
            return player, text[len(name) :].strip()
    return None, text


def _with_loans(text: str, chances: Mapping[str, float], slip: float, language: Language) -> float:
    """A text's chance, and a share of those that sound nearly the same."""
    key = language.sound_key(text)
    slips = {
        other: max(Levenshtein.distance(key, language.sound_key(other)), other != text) for other in chances
    }
    return sum(chance * math.exp(slip * slips[other]) for other, chance in chances.items())


def _prior(hypothesis: Hypothesis, expectation: Expectation) -> float:
    """How common a noun is counts later, in `rank`."""
    language = expectation.language
    name = hypothesis.proposed(expectation.parser).object
    if not name:
        return math.exp(TALK)
    spelt, nouns = language.spelling(name), nouns_of(language).weights
    is_unlisted = spelt not in nouns and language.singular(spelt) not in nouns
    sounds = min(len(language.sound_key(spelt)), MOST_SOUNDS)
    return math.exp(PER_SOUND * (sounds - USUAL_SOUNDS) + UNLISTED_OBJECT * is_unlisted)


def _may_be_answer(heard: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether it is no command or sentence, nor a name whose object is still to come."""
    language = expectation.language
    names = {word for player in expectation.players for word in language.spelling(player).split()}
    words = [[word for word in language.spelling(each.text).split() if word not in names] for each in heard]
    if len(words[0]) > LONGEST_ANSWER or mentions_referee(heard[0].text, language):
        return False
    dangling = language.ear.dangling
    unfinished = sum(
        each.confidence for each, rest in zip(heard, words, strict=True) if dangling >= set(rest)
    )
    return unfinished < UNFINISHED_SHARE * sum(each.confidence for each in heard)


def _as_whisper_writes(text: str, its_best: str, expectation: Expectation) -> str:
    """A spelling with the capitals and punctuation that Whisper would give it, which its chance counts."""
    player, rest = _without_name(text, expectation)
    written = expectation.language.writing.written(rest)
    if player:
        return f"{player}, {written}".rstrip(", ")
    return written.capitalize() if its_best[0].isupper() else written
