"""Whisper's encoder, on a window no longer than the speech.

Whisper was trained on 30 s windows and leans on their silent rest: cut off, it mishears and loops. But
those frames are nearly alike, so a few of them, each weighted in attention as the many it stands for, do
as well at a fraction of the cost. CTranslate2 has no such weights, so this half runs in ONNX Runtime.
"""

from pathlib import Path

import numpy as np
import onnxruntime

from voiceref.asr.whisper.mel import HOP, log_mel
from voiceref.audio.sound import Samples

FULL_WINDOW = 1500  # frames of 20 ms
MARGIN = 5  # frames of silence kept after the sound
STAND_INS = 60
GROWTH = 6  # the power by which their spacing grows
EDGE = 3  # frames that the convolutions blur at the end


class Encoder:
    def __init__(self, path: Path, bands: int, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # The decoder needs the cores.
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._bands = bands

    def encode(self, samples: Samples) -> Samples:
        kept = min(len(samples) // (2 * HOP) + MARGIN, FULL_WINDOW - STAND_INS)
        # Some heads attend to their neighbours, so the stand-ins thin out gradually.
        gaps = np.linspace(0, 1, STAND_INS) ** GROWTH
        counts = np.r_[np.ones(kept), 1 + gaps * (FULL_WINDOW - kept - STAND_INS) / gaps.sum()]
        positions = (counts.cumsum() - counts / 2).astype(np.int64)
        inputs = {
            "mel": log_mel(samples, self._bands, 2 * (kept + EDGE))[None],
            "rows": positions.clip(max=kept),
            "positions": positions,
            "bias": np.tile(np.log(counts, dtype=np.float32), (1, 1, len(counts), 1)),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32)
