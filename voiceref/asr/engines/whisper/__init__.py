"""Whisper: one search, and another with another prompt if the first only echoes its own."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from voiceref.asr.engines.whisper.decoder import Decoder, Tokens, Tree
from voiceref.asr.engines.whisper.encoder import Encoder
from voiceref.asr.engines.whisper.hum import hum
from voiceref.asr.engines.whisper.search import Search, Vocabulary
from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.prompts import NO_PROMPT, Prompt, prompt_for
from voiceref.audio.sound import Samples
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.languages import Language
from voiceref.parsing.summons import mentions_referee
from voiceref.problem import Problem

LONGEST_PROMPT = 150  # tokens
PROMPTS_KEPT = 8
SUMMONS_GUESSES = 3
FAINTEST_NAME = 0.003

CAPTION = re.compile(r"[\[(*♪]")  # Free to write "[Laughter]", Whisper invents no words for a noise.
LOOP = re.compile(r"(\w.*?)(?:[\s,.]+\1\b)+(.*)", re.IGNORECASE)
LOOP_TRUST = 0.2


@dataclass
class _Sound:
    samples: Samples
    attended: list[Samples]
    trees: dict[Tokens, Tree] = field(default_factory=dict)  # by the prompt that each has read against it
    first: Samples = field(init=False)  # each token's chance of coming first


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            self._vocabulary = Vocabulary(folder / "tokenizer.json")
            self._decoder = Decoder(folder)
            self._encoder = Encoder(folder / "encoder.onnx")
        except Exception as error:  # These libraries' errors share no other class.
            raise Problem("whisper_model_damaged", folder=folder) from error
        self._hum = self._decoder.attend(self._encoder.encode(hum()))
        self._read = lru_cache(PROMPTS_KEPT)(self._read_afresh)
        self._latest: _Sound | None = None

    def search(self, samples: Samples, expectation: Expectation) -> Evidence:
        """What it hears by itself."""
        sound, language = self._attend(samples), expectation.language
        most = language.ear.tokens_per_s * (len(samples) + SPEECH_RATE) // SPEECH_RATE
        prompt = prompt_for(expectation, "quick")
        found = self._search(sound, prompt, most, language, quick=True)
        if found and prompt.is_echoed_by(found[0].text):
            prompt = prompt_for(expectation, "wide")
            found = self._search(sound, prompt, most, language)
        noise = sum(each.confidence for each in found if CAPTION.match(each.text))
        return Evidence.of(samples, _spoken(found, prompt), noise)

    def hears_summons(self, samples: Samples, language: Language) -> bool:
        """Every prompt says "Referee", so Whisper hears it in any murmur. A real one needs no prompt."""
        found = self._search(self._attend(samples), NO_PROMPT, language.ear.tokens_per_s, language)
        return any(mentions_referee(each.text, language) for each in found[:SUMMONS_GUESSES])

    def scored(
        self, samples: Samples, expectation: Expectation, texts: Sequence[str]
    ) -> tuple[Hypothesis, ...]:
        """Each text with the chance that it is all that was said. Right after `search`, one step.

        Whisper finds its prompt's examples likely in any sound, so those are scored after the other prompt.
        """
        sound = self._attend(samples)
        quick, wide = prompt_for(expectation, "quick"), prompt_for(expectation, "wide")
        echoes = [text for text in texts if quick.is_echoed_by(text)]
        others = [text for text in texts if text not in echoes]
        return (
            *self._scored(others, expectation, partial(self._tree, sound, quick, quick=True)),
            *self._scored(echoes, expectation, partial(self._tree, sound, wide, quick=False)),
        )

    def _scored(
        self, texts: Sequence[str], expectation: Expectation, tree_for: Callable[[Language], Tree]
    ) -> tuple[Hypothesis, ...]:
        if not texts:
            return ()
        vocabulary, tree = self._vocabulary, tree_for(expectation.language)
        # More often follows a name's full stop, so there the end after it is scored too.
        spelt = [vocabulary.tokens(f"{text}." if text in expectation.players else text) for text in texts]
        starts = list(dict.fromkeys(each[:length] for each in spelt for length in range(len(each) + 1)))
        after = dict(zip(starts, vocabulary.chances(tree.logits(starts)), strict=True))

        def chance(tokens: Tokens) -> float:
            ending = float(after[tokens][[vocabulary.stop, vocabulary.end]].sum())
            return ending * math.prod(float(after[tokens[:i]][token]) for i, token in enumerate(tokens))

        return tuple(Hypothesis(text, chance(tokens)) for text, tokens in zip(texts, spelt, strict=True))

    def likeliest_player(self, samples: Samples, expectation: Expectation) -> str | None:
        """Whose name it may begin with, judged by the first token alone. Right after `search`."""
        first = self._attend(samples).first
        chances = {player: first[self._vocabulary.tokens(player)[0]] for player in expectation.players}
        player = max(chances, key=chances.__getitem__, default=None)
        return player if player and chances[player] > FAINTEST_NAME else None

    def _attend(self, samples: Samples) -> _Sound:
        sound = self._latest
        if sound is None or sound.samples is not samples:
            sound = self._latest = _Sound(samples, self._decoder.attend(self._encoder.encode(samples)))
        return sound

    def _search(
        self, sound: _Sound, prompt: Prompt, most: int, language: Language, quick: bool = False
    ) -> list[Hypothesis]:
        """Texts of at most `most` tokens, best first. If `quick`, the prompt may have been read before."""
        tree = self._tree(sound, prompt, language, quick)
        search = Search(tree, self._vocabulary, [*map(self._vocabulary.tokens, prompt.openings)])
        found = search.texts(most)
        sound.first = search.first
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
