"""A beam search through Parakeet's decoder that spells only given texts, summing all their alignments.

At each frame the decoder writes a token or none, and says how many frames to skip. Texts are compared in
lower case and without punctuation, so every way to write one counts for it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.sound import Samples

WIDEST = 10
WEAKEST_RIVAL = 3e-4  # against the best whole text
FAINTEST_ARRIVAL = 1e-3  # against a text's likeliest frame
MOST_READINGS = 16  # of one token
PUNCTUATION = re.compile(r"▁?[.,!?…:;]+")

Chances: TypeAlias = NDArray[np.float64]


class Decoder(Protocol):
    blank: int
    no_memory: Samples

    def decode(
        self, tokens: NDArray[np.int64], memory: Samples, encoded: Samples, texts: NDArray[np.int64]
    ) -> list[Samples]: ...


class Pieces:
    """What each token may stand for. A word begins with a space."""

    def __init__(self, tokens: Mapping[str, int], letters: Mapping[str, Sequence[str]]) -> None:
        """`letters` gives the ways to read those of other languages."""
        self.silent = [i for token, i in tokens.items() if PUNCTUATION.fullmatch(token)]
        self.tokens: dict[str, list[int]] = defaultdict(list)
        for token, i in tokens.items():
            plain = re.sub("[▁'’-]", " ", token.lower())
            if plain.replace(" ", "a").isalnum():
                readings = list(product(*(letters.get(letter, letter) for letter in plain)))
                for reading in dict.fromkeys(map("".join, readings[:MOST_READINGS])):
                    self.tokens[reading].append(i)
        self.longest = max(map(len, self.tokens))


@dataclass(frozen=True)
class Steps:
    """The ways to go on by one token."""

    tokens: NDArray[np.int64]
    pieces: list[str]
    hopes: Chances  # the weight of the best text that each leads to


class Texts:
    """Texts that may be spelt, each with a weight."""

    def __init__(self, weights: Mapping[str, float], pieces: Pieces) -> None:
        self.weights, self._pieces, self._sorted = weights, pieces, sorted(weights)
        self.steps = lru_cache(4096)(self._steps)

    def _steps(self, start: str) -> Steps:
        hopes: dict[str, float] = {}
        first, last = (bisect_left(self._sorted, each) for each in (start, f"{start}\U0010ffff"))
        for text in self._sorted[first:last]:
            rest, weight = text[len(start) :][: self._pieces.longest], self.weights[text]
            for length in range(1, len(rest) + 1):
                if hopes.get(rest[:length], 0) < weight:
                    hopes[rest[:length]] = weight
        ways = [(token, piece) for piece in hopes for token in self._pieces.tokens.get(piece, ())]
        tokens = np.array([token for token, _ in ways], np.int64)
        return Steps(tokens, [piece for _, piece in ways], np.array([hopes[piece] for _, piece in ways]))


@dataclass(frozen=True)
class Grammar:
    """Any of the `whole` texts, or any of the `openings` and then any of the `nouns`."""

    whole: Texts
    openings: Texts
    nouns: Sequence[Texts]

    def steps(self, text: str) -> Iterator[Steps]:
        yield self.whole.steps(text)
        yield self.openings.steps(text)
        yield from (nouns.steps(rest) for rest in self._rests(text) for nouns in self.nouns)

    def weight(self, text: str) -> float:
        """0 if it is no text of the grammar, or only the start of one."""
        endings = (nouns.weights.get(rest, 0) for rest in self._rests(text) for nouns in self.nouns)
        return max([self.whole.weights.get(text, 0), *endings])

    def _rests(self, text: str) -> Iterator[str]:
        return (text[len(opening) :] for opening in self.openings.weights if text.startswith(opening))


@dataclass
class _Path:
    text: str
    token: int  # its last
    memory: Samples  # before that token
    arrivals: Chances  # of being at each frame just after that token; the last is for any beyond the sound
    promise: float = 1


def find_texts(
    decoder: Decoder, encoded: Samples, grammar: Grammar, silent: Sequence[int]
) -> dict[str, float]:
    """The likeliest texts of the grammar, each with the chance that the decoder writes it.

    The `silent` tokens count as writing nothing.
    """
    found: dict[str, float] = defaultdict(float)
    beam, best = [_Path("", decoder.blank, decoder.no_memory, np.eye(len(encoded) + 1)[0])], 0.0
    while beam:
        grown: list[_Path] = []
        for path, start, tokens, skips, memory in _decoded(decoder, encoded, beam):
            reached = _waited(path.arrivals[start:], tokens[:, [decoder.blank, *silent]].sum(axis=1), skips)
            if weight := grammar.weight(path.text):
                found[path.text] += float(reached[-1])
                best = max(best, found[path.text] * weight)
            for token, piece, promise in _next_steps(grammar, path.text, reached[:-1], tokens):
                if promise > best * WEAKEST_RIVAL:
                    arrivals = np.pad(_skipped(reached[:-1] * tokens[:, token], skips), (start, 0))
                    grown.append(_Path(path.text + piece, token, memory, arrivals, promise))
        beam = _pruned(grown, best)
    return dict(found)


def _decoded(
    decoder: Decoder, encoded: Samples, beam: list[_Path]
) -> Iterator[tuple[_Path, int, Samples, Samples, Samples]]:
    """Each path, its first frame, the chances of the tokens and skips from there on, and its memory."""
    starts = [int(np.argmax(path.arrivals >= FAINTEST_ARRIVAL * path.arrivals.max())) for path in beam]
    counts = [len(encoded) - start for start in starts]
    tokens, skips, memory = decoder.decode(
        np.array([path.token for path in beam], np.int64),
        np.stack([path.memory for path in beam], axis=1),
        np.concatenate([encoded[start:] for start in starts]),
        np.repeat(np.arange(len(beam), dtype=np.int64), counts),
    )
    cuts = np.cumsum(counts)[:-1]
    return zip(
        beam, starts, np.split(tokens, cuts), np.split(skips, cuts), memory.swapaxes(0, 1), strict=True
    )


def _waited(arrivals: Chances, silences: Samples, skips: Samples) -> Chances:
    """The chance of being at each frame with nothing more written. Writing nothing skips at least one."""
    reached, end = arrivals.tolist(), len(silences)
    for t, chances in enumerate((silences[:, None] * skips).tolist()):
        for skip, chance in enumerate(chances):
            reached[min(t + max(skip, 1), end)] += reached[t] * chance
    return np.array(reached)


def _skipped(written: Chances, skips: Samples) -> Chances:
    """Where a token leads that is written at each frame with these chances."""
    landings = np.add.outer(np.arange(len(written)), np.arange(skips.shape[1])).clip(max=len(written))
    return np.bincount(landings.ravel(), (written[:, None] * skips).ravel()).astype(np.float64)


def _next_steps(
    grammar: Grammar, text: str, reached: Chances, tokens: Samples
) -> Iterator[tuple[int, str, float]]:
    """The most promising tokens after a text, each with its piece."""
    promises: dict[tuple[int, str], float] = {}
    for steps in grammar.steps(text):
        if not steps.pieces:
            continue
        promised = np.einsum("t,tv->v", reached, tokens[:, steps.tokens]) * steps.hopes
        for i in np.argsort(-promised)[:WIDEST]:
            step = int(steps.tokens[i]), steps.pieces[i]
            promises[step] = max(promises.get(step, 0), float(promised[i]))
    return ((token, piece, promise) for (token, piece), promise in promises.items())


def _pruned(paths: list[_Path], best: float) -> list[_Path]:
    """Paths that spell the same go on as one, with the memory of the likeliest."""
    merged: dict[str, _Path] = {}
    for path in sorted(paths, key=lambda path: -path.promise):
        if (kept := merged.setdefault(path.text, path)) is not path:
            kept.arrivals += path.arrivals
            kept.promise += path.promise
    ranked = sorted(merged.values(), key=lambda path: -path.promise)[:WIDEST]
    return [path for path in ranked if path.promise > WEAKEST_RIVAL * max(best, ranked[0].promise)]
