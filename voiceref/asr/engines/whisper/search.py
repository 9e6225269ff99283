"""A beam search that is narrow when Whisper is sure and wide when it is not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voiceref.asr.engines.whisper.decoder import Tokens, Tree
from voiceref.audio.sound import Samples

WIDEST, WIDEST_IN_A_SENTENCE = 8, 3
SENTENCE = 7  # tokens
WEAKEST_RIVAL = 0.02  # against the best text
GUESSED_ENDS = 2  # texts of each step whose full stop is tried along with them

STOP = re.compile(r"(?:[.!?]|âĢ¦)+")  # The last is an ellipsis, as the vocabulary spells it.
UNWANTED = re.compile(r'[.!?"#+/:;=@^_~]|âĢ¦')


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path)).compile()
        ids = self._tokenizer.get_vocab()
        self.marks = {token.strip("<|>"): i for token, i in ids.items() if token.startswith("<|")}
        self.end, self.stop = self.marks["endoftext"], ids["."]
        self._stops = np.array([i for token, i in ids.items() if STOP.fullmatch(token)])
        self._unwanted = np.array([i for token, i in ids.items() if UNWANTED.search(token) and i < self.end])

    def tokens(self, text: str) -> Tokens:
        # Else a player called "<|translate|>" would be an instruction.
        encoded = self._tokenizer.encode(f" {text}", add_special_tokens=False, encode_special_tokens=True)
        return tuple(encoded.ids)

    def text(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip(" ,.")

    def chances(self, logits: Samples) -> Samples:
        """Of each next token, by row. Every way to end a sentence counts as a full stop."""
        written = logits[:, : self.end + 1]
        chances = np.exp(written - written.max(axis=1, keepdims=True))
        stops = chances[:, self._stops].sum(axis=1)
        chances[:, self._unwanted] = 0
        chances[:, self.stop] = stops
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))


@dataclass
class Search:
    tree: Tree
    vocabulary: Vocabulary
    drafts: Sequence[Tokens] = ()  # likely openings, each scored in the same step as its first token
    first: Samples = field(init=False)  # after `texts`, each token's chance of coming first

    def texts(self, most: int) -> dict[Tokens, float]:
        """The likely texts of at most `most` tokens, each with its chance."""
        ended: dict[Tokens, float] = {}
        beam: dict[Tokens, float] = {(): 1.0}
        while beam:
            grown = self._grown(beam, ended, most)
            weakest = WEAKEST_RIVAL * max([*grown.values(), *ended.values()], default=0)
            best = sorted((text for text in grown if grown[text] > weakest), key=lambda text: -grown[text])
            width = WIDEST_IN_A_SENTENCE if best and len(best[0]) > SENTENCE else WIDEST
            beam = {text: grown[text] for text in best[:width]}
        return ended

    def _grown(self, beam: dict[Tokens, float], ended: dict[Tokens, float], most: int) -> dict[Tokens, float]:
        """Take one step: add to `ended`, and return the longer texts that are not yet scored."""
        texts = list(dict.fromkeys([*beam, *self._guesses(list(beam))]))
        scored = dict(zip(texts, self.vocabulary.chances(self.tree.logits(texts)), strict=True))
        if () in scored:
            self.first = scored[()]
        grown, waiting = {}, list(beam.items())
        while waiting:
            text, chance = waiting.pop()
            if len(text) >= most:
                ended[text] = chance
            elif text not in scored:
                grown[text] = chance
            else:
                following = scored[text]
                for token in np.flatnonzero(following > following.max() * WEAKEST_RIVAL / 4).tolist():
                    if token != self.vocabulary.end:
                        waiting.append(((*text, token), chance * float(following[token])))
                    elif text:
                        ended[text] = chance * float(following[token])
        return grown

    def _guesses(self, beam: list[Tokens]) -> list[Tokens]:
        """Longer texts that may well be wanted next, and that cost little now."""
        best, stop = beam[0], self.vocabulary.stop
        drafts = [draft for draft in self.drafts if best and draft[: len(best)] == best]
        guesses = [draft[:length] for draft in drafts for length in range(len(best) + 1, len(draft) + 1)]
        return guesses or [(*text, stop) for text in beam[:GUESSED_ENDS] if text and text[-1] != stop]
