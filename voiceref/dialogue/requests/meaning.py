"""Which request some words are nearest to, for those that no wording matches.

Each language gives examples of each request. Two texts are alike by the sentence model, which knows
paraphrases, and by the words that they share, which tell "louder" from "quieter". A ridge regression on that
likeness weighs the examples against each other.
"""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, pairwise

import numpy as np
from numpy.typing import NDArray

from voiceref.dialogue.requests.wordings import wordings_of
from voiceref.embedding import embedder
from voiceref.embedding.embedder import Embedder
from voiceref.languages import Language
from voiceref.parsing.speech import words_of

SHARPNESS = 2.0  # of the likeness by meaning
BY_WORDS = 0.3  # its weight beside that
RIDGE = 0.15
PER_WORDING = 3  # examples made from each wording of heard.toml
STEM = 5  # letters that stand for a word's other forms


class Examples:
    """A language's examples of requests, ready to be held against new words."""

    def __init__(self, language: Language, model: Embedder) -> None:
        self._language, self._model = language, model
        labels, texts = zip(*_examples(language), strict=True)
        self._requests = sorted(set(labels))
        features = [self._features(text) for text in texts]
        counts = Counter(feature for own in features for feature in own)
        self._rarity = {feature: math.log(len(texts) / count) for feature, count in counts.items()}
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        for number, own in enumerate(features):
            for feature, weight in self._weights(own).items():
                holders[feature][number] = weight
        self._holders = {f: (np.array([*own]), np.array([*own.values()])) for f, own in holders.items()}
        self._vectors = model.embed_kept(texts)
        likeness = [self._likeness(*example) for example in zip(self._vectors, features, strict=True)]
        wanted = np.equal.outer(labels, self._requests)
        self._votes = np.linalg.solve(np.array(likeness) + RIDGE * np.eye(len(texts)), wanted)

    def scores(self, text: str) -> dict[str, float]:
        """For each request: about 1 for one of its own examples, and 0 for words that are like none."""
        likeness = self._likeness(self._model.embed([text])[0], self._features(text))
        scores = np.einsum("e,er->r", likeness, self._votes)  # A matrix product would wake BLAS's threads.
        return dict(zip(self._requests, scores.tolist(), strict=True))

    def _features(self, text: str) -> set[str]:
        stems = [word.spelt[:STEM] for word in words_of(text, self._language, in_parts=True)]
        return {*stems, *map(" ".join, pairwise(["^", *stems, "?" if text.endswith("?") else "$"]))}

    def _weights(self, features: set[str]) -> dict[str, float]:
        """A word that no example has still counts, against the others; a new pair of words does not."""
        unknown = math.log(len(self._rarity)) / 2
        weights = {
            f: self._rarity.get(f, 0 if " " in f else unknown) * (0.6 if " " in f else 1) for f in features
        }
        length = math.hypot(*weights.values()) or 1
        return {feature: weight / length for feature, weight in weights.items()}

    def _likeness(self, vector: NDArray[np.float32], features: set[str]) -> NDArray[np.floating]:
        likeness: NDArray[np.floating] = np.exp(SHARPNESS * (np.einsum("ed,d->e", self._vectors, vector) - 1))
        for feature, weight in self._weights(features).items():
            if held := self._holders.get(feature):
                likeness[held[0]] += BY_WORDS * weight * held[1]
        return likeness


def _examples(language: Language) -> Iterator[tuple[str, str]]:
    fillers = {slot: cycle(values) for slot, values in language.requests.fillers.items()}
    fillers |= dict.fromkeys(("text", "other"), fillers["object"]) | {"against": fillers["count"]}
    for request, lines in language.requests.examples.items():
        choices = (list(wordings_of(template)) for template in language.heard.commands.get(request, ()))
        worded = (each[:: math.ceil(len(each) / PER_WORDING)] for each in choices)
        for line in (*_lines(lines), *chain(*worded)):
            filled = line.format(**{slot: next(values) for slot, values in fillers.items()})
            yield request, " ".join(filled.split())


def _lines(text: str) -> Sequence[str]:
    return [line.strip() for line in text.replace("\n", "|").split("|") if line.strip()]


_loaded: dict[Language, Examples] = {}
_loading = threading.Lock()


def examples(language: Language) -> Examples | None:
    """None while the sentence model is missing, or another thread is loading it, which takes seconds."""
    if language not in _loaded and _loading.acquire(blocking=False):
        try:
            if model := embedder():
                _loaded[language] = Examples(language, model)
        finally:
            _loading.release()
    return _loaded.get(language)
