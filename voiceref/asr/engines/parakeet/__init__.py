"""NVIDIA's Parakeet, as a second ear for answers. It takes no prompt and can't be told the language."""

import json
from collections.abc import Collection
from pathlib import Path

from voiceref.asr.engines.parakeet.network import MOST_SAMPLES, Network
from voiceref.asr.engines.parakeet.search import Grammar, Pieces, Texts, find_texts
from voiceref.asr.heard import Expectation
from voiceref.asr.nouns import nouns_of
from voiceref.audio.sound import Samples
from voiceref.languages import Language
from voiceref.problem import Problem

FITTING_WEIGHT = 20  # against a common noun's, in choosing which texts the search follows


class Parakeet:
    def __init__(self, folder: Path, language: Language) -> None:
        """Raises Problem if the model is damaged."""
        try:
            self._network = Network(folder)
            tokens = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        except Exception as error:  # ONNX Runtime's errors share no other class.
            raise Problem("parakeet_damaged", folder=folder) from error
        assert language.ear.parakeet, "Only such a language is offered Parakeet."
        self._language, self._settings = language, language.ear.parakeet
        self._pieces = Pieces(tokens, self._settings.letters)
        weights = {f" {noun}": weight for noun, weight in nouns_of(language).weights.items()}
        self._nouns = Texts(weights, self._pieces)

    def encode(self, samples: Samples) -> Samples:
        return self._network.encode(samples[:MOST_SAMPLES])

    def chances(self, encoded: Samples, expectation: Expectation, texts: Collection[str]) -> dict[str, float]:
        """The likeliest of `texts`, those with another last noun, and plain answers, with their chances.

        Texts go in and come out as the language's `spelling` gives them.
        """
        names, articles = ("", *expectation.players), ("", *self._settings.articles)
        openings = (self._language.spelling(f"{name} {article}") for name in names for article in articles)
        starts = (text.rpartition(" ")[0] for text in texts)
        fitting = self._texts([*map(self._language.spelling, expectation.favoured)], FITTING_WEIGHT)
        grammar = Grammar(self._texts(texts), self._texts([*openings, *starts]), (self._nouns, fitting))
        found = find_texts(self._network, encoded, grammar, self._pieces.silent)
        return {text.strip(): chance for text, chance in found.items()}

    def _texts(self, texts: Collection[str], weight: float = 1) -> Texts:
        return Texts({f" {text}".rstrip(): weight for text in texts}, self._pieces)
