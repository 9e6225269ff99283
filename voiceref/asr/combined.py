"""Whisper, a list of nouns and Parakeet as one recogniser, for languages that Whisper alone mishears.

The two engines err differently, so the text that both find likely is right more often than either's best.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from rapidfuzz.distance import Levenshtein

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.nouns import nouns_of
from voiceref.asr.parakeet import Parakeet
from voiceref.asr.prompts import summons_in
from voiceref.asr.whisper import Whisper
from voiceref.audio.segments import SPEECH_RATE
from voiceref.audio.sound import Samples
from voiceref.languages import Language

LONGEST_ANSWER_S, LONGEST_ANSWER = 3.5, 4  # The second is in words, besides a name.
RESPELT = 3  # of Whisper's texts
CANDIDATES = 8  # that Whisper did not think of
LONGEST_NOUN = 3  # words
UNLISTED_WEIGHT = 1e-3

# The powers of each one's chance.
WHISPER, PARAKEET, LIST = 0.5, 0.5, 0.1
# These are logarithms.
WHISPER_SLIP, PARAKEET_SLIP = -4.0, -2.6  # what a text lends to another, for each sound that differs
PARAKEET_LEAST = -16.0  # It may be lost where Whisper is not.
UNLISTED_OBJECT, TALK = -3.0, -2.5  # against the commonest things
SOMETHING_ELSE = -4.5
WHISPER_ALONE, SOMETHING_ELSE_ALONE = 0.8, -3.3


class Combined:
    def __init__(self, whisper: Whisper, parakeet: Parakeet | None, language: Language) -> None:
        """In any other language than this one, it is just Whisper."""
        self._whisper, self._parakeet, self._language = whisper, parakeet, language
        self._nouns = nouns_of(language)
        self.looks_twice = parakeet is not None

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        wanted = expectation.wants in ("answer", "talk") and expectation.language is self._language
        if not wanted or len(samples) > LONGEST_ANSWER_S * SPEECH_RATE:
            return self._whisper.transcribe(samples, expectation)
        with ThreadPoolExecutor(1, "parakeet") as beside:
            encoding = self._parakeet and beside.submit(self._parakeet.encode, samples)
            heard = self._whisper.transcribe(samples, expectation)
        if not heard or not _may_be_answer(heard[0].text, expectation):
            return heard
        spelt = {self._language.spelling(each.text) for each in heard}
        others, second = list(self._respelt(heard, expectation)), None
        if self._parakeet and encoding:
            second = self._parakeet.chances(encoding.result(), expectation.players, {*spelt, *others})
            others = sorted(filter(None, second), key=lambda text: -second[text] * self._weight(text))
        new = [text for text in dict.fromkeys(others) if text not in spelt][:CANDIDATES]
        written = [_as_whisper_writes(text, heard[0].text, expectation) for text in new]
        return combine([*heard, *self._whisper.scored(samples, expectation, written)], second, expectation)

    def _respelt(self, heard: Sequence[Hypothesis], expectation: Expectation) -> Iterator[str]:
        """Whisper's best texts, with listed nouns in the place of their object or last word."""
        spelling = self._language.spelling
        for each in heard[:RESPELT]:
            text, said = spelling(each.text), each.proposed(expectation.players, self._language)
            word = spelling(said.object or "")
            before, word, after = text.rpartition(
                word if word and word in text else text.rpartition(" ")[2] or " "
            )
            yield from (f"{before}{noun}{after}" for noun in self._nouns.near(word))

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
    scores = []
    for each in (each.parsed(expectation.players, language) for each in first if each.confidence):
        text = language.spelling(each.text)
        own = _with_loans(text, chances, WHISPER_SLIP, language)
        if second is None:
            both = own**WHISPER_ALONE
        else:
            other = _with_loans(text, second, PARAKEET_SLIP, language) + math.exp(PARAKEET_LEAST)
            both = own**WHISPER * other**PARAKEET
        scores.append((both * _prior(each, expectation) * each.confidence / chances[text], each))
    rest = math.exp(SOMETHING_ELSE_ALONE if second is None else SOMETHING_ELSE)
    total = sum(score for score, _ in scores) + rest
    scores.sort(key=lambda pair: -pair[0])
    return tuple(Hypothesis(each.text, score / total, each.proposal) for score, each in scores)


def _with_loans(text: str, chances: Mapping[str, float], slip: float, language: Language) -> float:
    """A text's chance, and a share of those that sound nearly the same."""
    key = language.sound_key(text)
    slips = {
        other: max(Levenshtein.distance(key, language.sound_key(other)), other != text) for other in chances
    }
    return sum(chance * math.exp(slip * slips[other]) for other, chance in chances.items())


def _prior(hypothesis: Hypothesis, expectation: Expectation) -> float:
    language = expectation.language
    name = hypothesis.proposed(expectation.players, language).object
    if not name:
        return math.exp(TALK)
    weight = nouns_of(language).weights.get(language.spelling(name))
    return float(weight**LIST) if weight else math.exp(UNLISTED_OBJECT)


def _may_be_answer(text: str, expectation: Expectation) -> bool:
    language = expectation.language
    names = {word for player in expectation.players for word in language.spelling(player).split()}
    words = [word for word in language.spelling(text).split() if word not in names]
    return len(words) <= LONGEST_ANSWER and not summons_in(text, language)


def _as_whisper_writes(text: str, its_best: str, expectation: Expectation) -> str:
    """A spelling with the capitals and punctuation that Whisper would give it, which its chance counts."""
    language = expectation.language
    for player in expectation.players:
        if (rest := text.removeprefix(f"{language.spelling(player)} ")) != text:
            return f"{player}, {language.rewritten(rest, 'spelling.written')}"
    written = language.rewritten(text, "spelling.written")
    return written.capitalize() if its_best[0].isupper() else written
