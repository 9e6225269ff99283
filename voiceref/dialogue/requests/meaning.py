"""Which request some words are nearest to, for those that no wording matches.

Each language gives examples of each request, and of each rules question. Two texts are alike by the sentence
model, which knows paraphrases, and by the words that they share, which tell "louder" from "quieter". A ridge
regression on that likeness weighs the examples against each other.
"""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, cycle, pairwise

import numpy as np
from numpy.typing import NDArray

from voiceref.dialogue.requests.wordings import wordings_of
from voiceref.embedding import embedder
from voiceref.embedding.embedder import Embedder, Vectors
from voiceref.languages import Language
from voiceref.languages.wording import listed
from voiceref.parsing.speech import words_of

SHARPNESS = 2.0  # of the likeness by meaning
BY_WORDS = 0.3  # its weight beside that
BY_NOTIONS = 0.4  # and that of what a rulebook says that the words are about
RIDGE = 0.15
PER_WORDING = 3  # examples made from each wording of heard.toml
STEM = 5  # letters that stand for a word's other forms
LONGEST_PHRASE = 4
RULE = "rule "  # before a topic of the rulebook, as a request

Labelled = Sequence[tuple[str, str]]
Likeness = NDArray[np.floating]  # to each example


class _Bags:
    """Some sets of features, and how alike another is to each, from 0 to 1. A rare feature counts more."""

    def __init__(self, bags: Sequence[set[str]]) -> None:
        self._size = len(bags)
        counts = Counter(feature for bag in bags for feature in bag)
        self._rarity = {feature: math.log(len(bags) / count) for feature, count in counts.items()}
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        for number, bag in enumerate(bags):
            for feature, weight in self._weights(bag).items():
                holders[feature][number] = weight
        self._holders = {f: (np.array([*own]), np.array([*own.values()])) for f, own in holders.items()}

    def likeness(self, bag: set[str]) -> Likeness:
        likeness = np.zeros(self._size, np.float32)
        for feature, weight in self._weights(bag).items():
            if held := self._holders.get(feature):
                likeness[held[0]] += weight * held[1]
        return likeness

    def _weights(self, bag: set[str]) -> dict[str, float]:
        """A word that no example has still counts, against the others; a new pair of words does not."""
        unknown = math.log(len(self._rarity) + 1) / 2
        weights = {f: self._rarity.get(f, 0 if " " in f else unknown) * (0.6 if " " in f else 1) for f in bag}
        length = math.hypot(*weights.values()) or 1
        return {feature: weight / length for feature, weight in weights.items()}


class Wordings:
    """Labelled examples, by their words and by the notions that those stand for. It needs no model."""

    def __init__(self, language: Language, examples: Labelled, notions: Mapping[str, str]) -> None:
        self._language = language
        self._notions: dict[str, set[str]] = defaultdict(set)
        for notion, phrases in notions.items():
            for phrase in phrases.split(", "):
                self._notions[phrase].add(notion)
        self.labels, self.texts = zip(*examples, strict=True)
        self._features = [self._features_of(text) for text in self.texts]
        self._by_stems, self._by_notions = map(_Bags, zip(*self._features, strict=True))

    def scores(self, text: str) -> dict[str, float]:
        """For each request, how near its nearest example is, from 0 to 1."""
        stems, notions = self._features_of(text)
        nearness = (self._likeness(stems, notions) / (BY_WORDS + BY_NOTIONS * bool(notions))).tolist()
        return {label: near for near, label in sorted(zip(nearness, self.labels, strict=True))}

    def likeness(self, text: str) -> Likeness:
        return self._likeness(*self._features_of(text))

    def between_examples(self) -> Likeness:
        return np.array([self._likeness(*features) for features in self._features])

    def _likeness(self, stems: set[str], notions: set[str]) -> Likeness:
        # Squared, since it is notions together that make a question: a tie, and a vote.
        return (
            BY_WORDS * self._by_stems.likeness(stems) + BY_NOTIONS * self._by_notions.likeness(notions) ** 2
        )

    def _features_of(self, text: str) -> tuple[set[str], set[str]]:
        words = [word.spelt for word in words_of(text, self._language, in_parts=True)]
        stems = [word[:STEM] for word in words]
        pairs = map(" ".join, pairwise(["^", *stems, "?" if text.endswith("?") else "$"]))
        notions = (self._notions.get(phrase, ()) for phrase in _phrases(words)) if self._notions else ()
        return {*stems, *pairs}, set(chain(*notions))


def _phrases(words: Sequence[str]) -> Iterator[str]:
    """Each few words in a row, as a notion may list them: whole, or with "*" for the end of the last."""
    for end, last in enumerate(words):
        endings = [last, *(f"{last[:length]}*" for length in range(3, len(last) + 1))]
        for start in range(max(0, end - LONGEST_PHRASE + 1), end + 1):
            opening = " ".join([*words[start:end], ""])
            yield from (opening + ending for ending in endings)


class Examples:
    """The same examples by their meaning too, ready to be held against new words."""

    def __init__(self, wordings: Wordings, vectors: Vectors, model: Embedder) -> None:
        self._wordings, self._vectors, self._model = wordings, vectors, model
        self._requests = sorted(set(wordings.labels))
        likeness = _likeness(vectors @ vectors.T, wordings.between_examples())
        likeness[np.diag_indices_from(likeness)] += RIDGE
        self._votes = np.linalg.solve(likeness, np.equal.outer(wordings.labels, self._requests))

    def scores(self, text: str) -> dict[str, float]:
        """For each request: about 1 for one of its own examples, and 0 for words that are like none."""
        cosines = np.einsum("ed,d->e", self._vectors, _vector(self._model, text))
        likeness = _likeness(cosines, self._wordings.likeness(text))
        scores = np.einsum("e,er->r", likeness, self._votes)  # A matrix product would wake BLAS's threads.
        return dict(zip(self._requests, scores.tolist(), strict=True))


@lru_cache(maxsize=8)  # The same words are tried as a question and as a request.
def _vector(model: Embedder, text: str) -> Vectors:
    vector: Vectors = model.embed([text])[0]
    return vector


def _likeness(cosines: Likeness, by_words: Likeness) -> Likeness:
    likeness: Likeness = np.exp(SHARPNESS * (cosines - 1)) + by_words
    return likeness


def _examples(language: Language, listed_by_label: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    fillers = {slot: cycle(values) for slot, values in language.requests.fillers.items()}
    fillers |= dict.fromkeys(("text", "other"), fillers["object"]) | {"against": fillers["count"]}
    for request, lines in listed_by_label.items():
        choices = (list(wordings_of(template)) for template in language.heard.commands.get(request, ()))
        worded = (each[:: math.ceil(len(each) / PER_WORDING)] for each in choices)
        for line in (*listed(lines), *chain(*worded)):
            filled = line.format(**{slot: next(values) for slot, values in fillers.items()})
            yield request, " ".join(filled.split())


@cache
def _requests(language: Language) -> Labelled:
    return list(_examples(language, language.requests.examples))


@cache
def wordings(language: Language) -> Wordings:
    """Those of the requests, and then those of the rules questions."""
    game, topics = language.requests.fillers["variant"][0], language.rulebook.topics
    asked = {RULE + topic: rule.asked.replace("{variant}", game) for topic, rule in topics.items()}
    return Wordings(language, [*_requests(language), *_examples(language, asked)], language.rulebook.notions)


_loaded: dict[Language, tuple[Examples, Examples]] = {}
_loading = threading.Lock()


def examples(language: Language, *, with_questions: bool = False) -> Examples | None:
    """None while the sentence model is missing, or another thread is loading it, which takes seconds."""
    if language not in _loaded and _loading.acquire(blocking=False):
        try:
            if model := embedder():
                _loaded[language] = _load(language, model)
        finally:
            _loading.release()
    return _loaded[language][with_questions] if language in _loaded else None


def _load(language: Language, model: Embedder) -> tuple[Examples, Examples]:
    """Requests are told apart best with no questions among them."""
    requests, everything = Wordings(language, _requests(language), {}), wordings(language)
    vectors = model.embed_kept(requests.texts)
    more = model.embed_kept(everything.texts[len(vectors) :])
    return Examples(requests, vectors, model), Examples(everything, np.vstack([vectors, more]), model)
