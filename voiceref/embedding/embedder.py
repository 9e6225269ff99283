"""Running the converted sentence model."""

from __future__ import annotations

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from voiceref.storage.home import write_whole

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"

WIDTH = 384
BATCH = 32


class Embedder:
    """The sentence model, on one core. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Encoder
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._encoder = Encoder(str(folder), compute_type="int8", intra_threads=1)
        self._kept = folder / "kept"

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text, so that a dot product is a cosine. Reads 128 tokens of each."""
        import numpy as np

        tokens = [list(self._tokenizer.encode(text).ids) for text in texts]
        by_length = sorted(range(len(tokens)), key=lambda i: len(tokens[i]))
        rows = np.zeros((len(tokens), WIDTH), np.float32)
        for start in range(0, len(tokens), BATCH):
            batch = by_length[start : start + BATCH]
            states = np.array(self._encoder.forward_batch([tokens[i] for i in batch]).last_hidden_state)
            for i, state in zip(batch, states, strict=True):
                rows[i] = state[: len(tokens[i])].mean(axis=0)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

    def embed_kept(self, texts: Sequence[str]) -> Vectors:
        """As `embed`, for a fixed list: the rows are kept on disk, if it can be written, for later runs."""
        import numpy as np

        key = hashlib.sha256(json.dumps(list(texts)).encode()).hexdigest()[:32]
        path = self._kept / f"{key}.npy"
        with suppress(OSError, ValueError, EOFError):
            kept: Vectors = np.load(path)
            return kept
        rows, file = self.embed(texts), io.BytesIO()
        np.save(file, rows)
        with suppress(OSError):
            write_whole(path, file.getvalue())
        return rows
