"""Whisper's decoder, which scores many texts in one step, as the branches of a tree.

A step costs the reading of the weights, hardly more for several tokens than for one.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voiceref.asr.engines.whisper.encoder import Encoded, open_session
from voiceref.audio.sound import Samples

SOUND_GRAPH, STEP_GRAPH = "decoder-1-sound.onnx", "decoder-1-step.onnx"  # The number is their format's.
HIDDEN = -1e4  # in the mask

Tokens: TypeAlias = tuple[int, ...]


class Decoder:
    def __init__(self, folder: Path) -> None:
        self._sound = open_session(folder / SOUND_GRAPH)
        self._step = open_session(folder / STEP_GRAPH)
        self._names = [given.name for given in self._step.get_inputs()]

    def attend(self, encoded: Encoded) -> list[Samples]:
        """What every step reads of a sound: the frames' weights, then each layer's keys and values."""
        return [encoded.log_counts, *self._sound.run(None, {"encoded": encoded.frames})]

    def step(self, *inputs: NDArray[Any]) -> list[Samples]:
        """See `decoder_graph` for the inputs and outputs."""
        return list(self._step.run(None, dict(zip(self._names, inputs, strict=True))))


class Tree:
    """The texts tried so far for one sound, all of which follow one opening."""

    def __init__(
        self, decoder: Decoder, sound: list[Samples], opening: Tokens, past: list[Samples] | None = None
    ) -> None:
        """`past` is the `memory` of a tree that holds only a start of the opening, which is then skipped."""
        self._decoder, self._opening = decoder, opening
        self._bias, *self._sound = sound
        self.memory = past or [keys[:, :, :0] for keys in self._sound]
        known = self.memory[0].shape[2]
        self._lines = {opening[:known]: list(range(known))}  # where each text's tokens are in the memory

    def logits(self, texts: Sequence[Tokens]) -> Samples:
        """A row for each text, scoring every token as its next. None may begin a text asked for before."""
        start = self.memory[0].shape[2]
        new: list[Tokens] = []
        for text in texts:
            self._grow(self._opening + text, new, start)
        mask = np.full((1, 1, len(new), start + len(new)), HIDDEN, np.float32)
        for row, text in zip(mask[0, 0], new, strict=True):
            row[self._lines[text]] = 0
        logits, *self.memory = self._decoder.step(
            np.array([[text[-1] for text in new]], np.int64),
            np.array([len(text) - 1 for text in new], np.int64),
            mask,
            np.tile(self._bias, (1, 1, len(new), 1)),
            np.array([self._lines[self._opening + text][-1] - start for text in texts], np.int64),
            *self._sound,
            *self.memory,
        )
        return np.asarray(logits[0])

    def _grow(self, text: Tokens, new: list[Tokens], start: int) -> None:
        if text not in self._lines:
            self._grow(text[:-1], new, start)
            self._lines[text] = [*self._lines[text[:-1]], start + len(new)]
            new.append(text)
