"""Parakeet's encoder and decoder, as convert.py wrote them."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voiceref.asr.engines.whisper.encoder import open_session
from voiceref.asr.engines.whisper.mel import HOP, WINDOW, filters
from voiceref.audio.sound import Samples, frames

ENCODER, DECODER = "parakeet-1-encoder.onnx", "parakeet-1-decoder.onnx"  # 1 is the version of their format.
MOST_FRAMES = 100  # of 80 ms
MOST_SAMPLES = MOST_FRAMES * 8 * HOP
TRANSFORM = 512
EMPHASIS = 0.97


class Network:
    def __init__(self, folder: Path) -> None:
        shape = json.loads((folder / "config.json").read_bytes())
        self._bands: int = shape["encoder_config"]["num_mel_bins"]
        self._heads: int = shape["encoder_config"]["num_attention_heads"]
        self._encoder, self._decoder = (open_session(folder / name) for name in (ENCODER, DECODER))
        self.blank: int = shape["blank_token_id"]
        self.no_memory = np.zeros((2 * shape["num_decoder_layers"], shape["decoder_hidden_size"]), np.float32)

    def encode(self, samples: Samples) -> Samples:
        """A row for each 80 ms of at most MOST_SAMPLES."""
        mel = log_mel(samples, self._bands)
        places = np.arange(-(-len(mel) // 8), dtype=np.int64)
        last = places[-1]
        inputs = {
            "mel": mel[None, None],
            "distances": np.arange(-last, last + 1, dtype=np.int64) + MOST_FRAMES - 1,
            "pairs": np.tile(places[:, None] - places + last, (1, self._heads, 1, 1)),
        }
        return np.asarray(self._encoder.run(None, inputs)[0][0])

    def decode(
        self, tokens: NDArray[np.int64], memory: Samples, encoded: Samples, texts: NDArray[np.int64]
    ) -> list[Samples]:
        """See `convert` for the inputs and outputs."""
        inputs = {"tokens": tokens, "memory": memory, "frames": encoded, "texts": texts}
        return list(self._decoder.run(None, inputs))


def log_mel(samples: Samples, bands: int) -> Samples:
    """A row for each 10 ms, with every band brought to a mean of 0 and a spread of 1."""
    emphasised = np.r_[samples[:1], samples[1:] - EMPHASIS * samples[:-1]]
    windows = frames(np.pad(emphasised, WINDOW // 2), WINDOW, HOP)[: len(samples) // HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW), TRANSFORM)) ** 2
    level = np.log(np.einsum("bf,tf->tb", filters(bands, TRANSFORM), power) + 2**-24)
    return np.asarray((level - level.mean(axis=0)) / (level.std(axis=0, ddof=1) + 1e-5), np.float32)
