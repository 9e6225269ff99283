"""Whisper: one quick search, and a wider one when that leaves doubt."""

import math
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import ctranslate2
from tokenizers import Tokenizer

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.prompts import NO_PROMPT, Prompt, may_summon, prompt_for, summons_in
from voiceref.asr.ranking import is_doubtful, is_faint_summons
from voiceref.asr.whisper.encoder import Encoder
from voiceref.audio.segments import SPEECH_RATE
from voiceref.audio.sound import Samples
from voiceref.languages import Language
from voiceref.problem import Problem

QUICK_BEAM, WIDE_BEAM = 3, 8
MOST_THREADS = 4
SPARE_TOKENS, TOKENS_PER_S = 4, 5
PLAIN_WORD = 0.04  # A fainter one may be a cough, of which the wide prompt would make a noun.
LONGEST_PROMPT = 150  # tokens
SUMMONS_TOKENS = 5

# A full stop would cost a step, and fill the beam with the same words punctuated otherwise.
UNWANTED = re.compile(r'[.!?"#+/:;=@^_~]|âĢ¦')  # The last is an ellipsis, as the vocabulary spells it.
CAPTION = re.compile(r"[\[(*♪]")  # Free to write "[Laughter]", Whisper invents no words for a noise.
CAPTION_SHARE = 0.25
LOOP = re.compile(r"(\w.*?)(?:[\s,]+\1\b)+(.*)", re.IGNORECASE)
LOOP_TRUST = 0.2


class Whisper:
    def __init__(self, folder: Path) -> None:
        threads = min(MOST_THREADS, os.cpu_count() or 1)
        # A step of the search is so short that threads on every core would only wait for each other.
        fewer = max(1, threads // 2)
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=fewer)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
            self._encoder = Encoder(folder / "encoder.onnx", self._model.n_mels, threads)
        except Exception as error:  # These libraries' errors share no other class.
            raise Problem(
                f"The speech model in {folder} is damaged. Delete that folder and run the same command again."
            ) from error
        vocabulary = self._tokenizer.get_vocab()
        self._unwanted = [i for token, i in vocabulary.items() if UNWANTED.search(token)]
        self._marks = {token[2:-2]: i for token, i in vocabulary.items() if token.startswith("<|")}

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        encoded, language = self._encoder.encode(samples), expectation.language
        heard = self._prompted(
            encoded, expectation, SPARE_TOKENS + TOKENS_PER_S * len(samples) // SPEECH_RATE
        )
        # Every prompt says "Referee", so Whisper hears it in any murmur. A real one needs no prompt.
        if is_faint_summons(heard, expectation):
            unprompted = self._search(encoded, NO_PROMPT, QUICK_BEAM, SUMMONS_TOKENS, language)
            if not any(may_summon(each.text, language) for each in unprompted):
                return tuple(each for each in heard if not summons_in(each.text, language))
        return heard

    def _prompted(self, encoded: Samples, expectation: Expectation, most: int) -> tuple[Hypothesis, ...]:
        prompt = prompt_for(expectation, "quick")
        found = self._search(encoded, prompt, QUICK_BEAM, most, expectation.language)
        if _is_noise(found):
            return ()
        quick = _spoken(found, prompt)
        if not (prompt.is_echoed_by(found[0].text) or is_doubtful(quick, expectation)):
            return quick
        if len(found[0].text.split()) == 1 and found[0].confidence >= PLAIN_WORD:
            expectation = replace(expectation, players=())  # That prompt leads straight to a noun.
        prompt = prompt_for(expectation, "wide")
        wide = _spoken(self._search(encoded, prompt, WIDE_BEAM, most, expectation.language), prompt)
        return _best_first(replace(each, confidence=each.confidence / 2) for each in (*quick, *wide))

    def _search(
        self, encoded: Samples, prompt: Prompt, beam: int, most: int, language: Language
    ) -> list[Hypothesis]:
        """Texts of at most `most` tokens, best first."""
        opening = self._opening(prompt, language)
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(encoded),
            [opening],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            max_length=max(2 * most, len(opening) + most),  # It grants half of this at most.
            suppress_tokens=self._unwanted,
            return_scores=True,
        )
        return [
            Hypothesis(self._tokenizer.decode(ids).strip(" ,"), math.exp(score))
            for ids, score in zip(result.sequences_ids, result.scores, strict=True)
        ]

    def _opening(self, prompt: Prompt, language: Language) -> list[int]:
        marks = (
            "startofprev",
            "startoftranscript",
            language.toml("ear")["code"],
            "transcribe",
            "notimestamps",
        )
        previous, *task = (self._marks[mark] for mark in marks)
        if not prompt.text:
            return task
        # Else a player called "<|translate|>" would be an instruction.
        context = self._tokenizer.encode(
            f" {prompt.text}", add_special_tokens=False, encode_special_tokens=True
        )
        return [previous, *context.ids[-LONGEST_PROMPT:], *task]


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
    if looped and looped[1].lower().startswith(looped[2].strip(" ,").lower()):
        return Hypothesis(looped[1], hypothesis.confidence * LOOP_TRUST)
    return hypothesis
