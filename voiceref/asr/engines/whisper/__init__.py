"""Whisper: one search, and another with another prompt if the first only echoes its own."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from voiceref.asr.engines.whisper.decoder import Decoder, Tokens, Tree
from voiceref.asr.engines.whisper.encoder import Encoder
from voiceref.asr.engines.whisper.hum import hum
from voiceref.asr.engines.whisper.search import Search, Vocabulary
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.prompts import NO_PROMPT, Prompt, prompt_for
from voiceref.asr.ranking import is_faint_summons, pooled
from voiceref.audio.sound import Samples
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.languages import Language
from voiceref.parsing.summons import mentions_referee
from voiceref.problem import Problem

MOST_THREADS = 4
SPARE_TOKENS, TOKENS_PER_S = 5, 5
LONGEST_PROMPT = 150  # tokens
PROMPTS_KEPT = 8
SUMMONS_TOKENS, SUMMONS_GUESSES = 5, 3

CAPTION = re.compile(r"[\[(*♪]")  # Free to write "[Laughter]", Whisper invents no words for a noise.
CAPTION_SHARE = 0.25
LOOP = re.compile(r"(\w.*?)(?:[\s,.]+\1\b)+(.*)", re.IGNORECASE)
LOOP_TRUST = 0.2


@dataclass(frozen=True)
class _Sound:
    samples: Samples
    attended: list[Samples]
    trees: dict[Tokens, Tree] = field(default_factory=dict)  # by the prompt that each has read against it


class Whisper:
    trust = 1

    def __init__(self, folder: Path) -> None:
        threads = min(MOST_THREADS, os.cpu_count() or 1)
        try:
            self._vocabulary = Vocabulary(folder / "tokenizer.json")
            self._decoder = Decoder(folder, threads)
            self._encoder = Encoder(folder / "encoder.onnx", threads)
        except Exception as error:  # These libraries' errors share no other class.
            raise Problem("whisper_model_damaged", folder=folder) from error
        self._hum = self._decoder.attend(self._encoder.encode(hum()))
        self._read = lru_cache(PROMPTS_KEPT)(self._read_afresh)
        self._latest: _Sound | None = None

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        sound, language = self._attend(samples), expectation.language
        pace = language.ear.tokens_per_s or TOKENS_PER_S
        heard = self._prompted(sound, expectation, SPARE_TOKENS + pace * len(samples) // SPEECH_RATE)
        # Every prompt says "Referee", so Whisper hears it in any murmur. A real one needs no prompt.
        if is_faint_summons(heard, expectation):
            unprompted = self._search(sound, NO_PROMPT, SUMMONS_TOKENS, language)[:SUMMONS_GUESSES]
            if not any(mentions_referee(each.text, language) for each in unprompted):
                return tuple(each for each in heard if not mentions_referee(each.text, language))
        return heard

    def scored(self, samples: Samples, expectation: Expectation, texts: Sequence[str]) -> list[Hypothesis]:
        """Each text with the chance that it is all that was said. Right after `transcribe`, one step.

        The prompt's own examples are left out, since Whisper finds them likely in any sound.
        """
        vocabulary, prompt = self._vocabulary, prompt_for(expectation, "quick")
        texts = [text for text in texts if not prompt.is_echoed_by(text)]
        if not texts:
            return []
        spelt = [vocabulary.tokens(text) for text in texts]
        starts = list(dict.fromkeys(each[:length] for each in spelt for length in range(len(each) + 1)))
        tree = self._tree(self._attend(samples), prompt, expectation.language, quick=True)
        after = dict(zip(starts, vocabulary.chances(tree.logits(starts)), strict=True))

        def chance(tokens: Tokens) -> float:
            ending = after[tokens][[vocabulary.stop, vocabulary.end, vocabulary.comma]].sum()
            return math.prod(float(after[tokens[:i]][token]) for i, token in enumerate(tokens)) * float(
                ending
            )

        return [Hypothesis(text, chance(tokens)) for text, tokens in zip(texts, spelt, strict=True)]

    def _attend(self, samples: Samples) -> _Sound:
        sound = self._latest
        if sound is None or sound.samples is not samples:
            sound = self._latest = _Sound(samples, self._decoder.attend(self._encoder.encode(samples)))
        return sound

    def _prompted(self, sound: _Sound, expectation: Expectation, most: int) -> tuple[Hypothesis, ...]:
        prompt = prompt_for(expectation, "quick")
        found = self._search(sound, prompt, most, expectation.language, quick=True)
        if not found or _is_noise(found):
            return ()
        quick = _spoken(found, prompt)
        if not prompt.is_echoed_by(found[0].text):
            return quick
        prompt = prompt_for(expectation, "wide")
        wide = _spoken(self._search(sound, prompt, most, expectation.language), prompt)
        return pooled(quick, wide)

    def _search(
        self, sound: _Sound, prompt: Prompt, most: int, language: Language, quick: bool = False
    ) -> list[Hypothesis]:
        """Texts of at most `most` tokens, best first. If `quick`, the prompt may have been read before."""
        tree = self._tree(sound, prompt, language, quick)
        found = Search(tree, self._vocabulary, [*map(self._vocabulary.tokens, prompt.openings)]).texts(most)
        return list(_best_first(Hypothesis(self._vocabulary.text(each), found[each]) for each in found))

    def _tree(self, sound: _Sound, prompt: Prompt, language: Language, quick: bool) -> Tree:
        context = self._context(prompt.text)
        marks = ("startoftranscript", language.ear.code, "transcribe", "notimestamps")
        task = tuple(self._vocabulary.marks[mark] for mark in marks)
        if quick and not language.ear.rereads:
            return Tree(self._decoder, sound.attended, context + task, self._read(context))
        earlier = sound.trees.get(context)
        past = [each[:, :, : len(context)].copy() for each in earlier.memory] if earlier else None
        tree = sound.trees[context] = Tree(self._decoder, sound.attended, context + task, past)
        return tree

    def _context(self, text: str) -> Tokens:
        if not text:
            return ()
        return self._vocabulary.marks["startofprev"], *self._vocabulary.tokens(text)[-LONGEST_PROMPT:]

    def _read_afresh(self, context: Tokens) -> list[Samples]:
        """Read against a voice that says nothing, a prompt serves for any speech and favours no word."""
        tree = Tree(self._decoder, self._hum, context)
        tree.logits([()])
        return tree.memory


def _is_noise(found: list[Hypothesis]) -> bool:
    captions = sum(each.confidence for each in found if CAPTION.match(each.text))
    return captions > CAPTION_SHARE * found[0].confidence


def _spoken(found: list[Hypothesis], prompt: Prompt) -> tuple[Hypothesis, ...]:
    return _best_first(
        said_once(each)
        for each in found
        if each.text and not CAPTION.search(each.text) and not prompt.is_echoed_by(each.text)
    )


def _best_first(hypotheses: Iterable[Hypothesis]) -> tuple[Hypothesis, ...]:
    return tuple(sorted(hypotheses, key=lambda hypothesis: hypothesis.confidence, reverse=True))


def said_once(hypothesis: Hypothesis) -> Hypothesis:
    """When unsure, Whisper may say it all again until it is stopped: "a tree, a tree, a tr"."""
    looped = LOOP.fullmatch(hypothesis.text)
    if looped and looped[1].lower().startswith(looped[2].strip(" ,.").lower()):
        return Hypothesis(looped[1], hypothesis.confidence * LOOP_TRUST)
    return hypothesis
