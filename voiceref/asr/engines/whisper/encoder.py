"""Whisper's encoder, on a window no longer than the speech.

Whisper was trained on 30 s windows and leans on their silent rest: cut off, it mishears and loops. But
those frames are nearly alike, so a few of them, each weighted in attention as the many it stands for, do
as well at a fraction of the cost.
"""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

from voiceref.asr.engines.whisper.mel import HOP, log_mel
from voiceref.audio.sound import Samples

MOST_THREADS = 4
BANDS = 80
FULL_WINDOW = 1500  # frames of 20 ms
MARGIN = 5  # frames of silence kept after the sound
STAND_INS = 48
GROWTH = 6  # the power by which their spacing grows
EDGE = 3  # frames that the convolutions blur at the end


@dataclass(frozen=True)
class Encoded:
    frames: Samples
    log_counts: Samples  # how many frames of the full window each stands for


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    """With no more threads than the processors that this process may use: spare ones would spin."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(MOST_THREADS, usable or 1)
    options.enable_mem_pattern = False  # It keeps a plan for each shape of input, and ours seldom recur.
    options.add_session_config_entry("session.force_spinning_stop", "1")  # The next graph needs the cores.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path)

    def encode(self, samples: Samples) -> Encoded:
        kept = min(len(samples) // (2 * HOP) + MARGIN, FULL_WINDOW - STAND_INS)
        # Some heads attend to their neighbours, so the stand-ins thin out gradually.
        gaps = np.linspace(0, 1, STAND_INS) ** GROWTH
        counts = np.r_[np.ones(kept), 1 + gaps * (FULL_WINDOW - kept - STAND_INS) / gaps.sum()]
        positions = (counts.cumsum() - counts / 2).astype(np.int64)
        log_counts = np.log(counts, dtype=np.float32)
        inputs = {
            "mel": log_mel(samples, BANDS, 2 * (kept + EDGE))[None],
            "rows": positions.clip(max=kept),
            "positions": positions,
            "bias": np.tile(log_counts, (1, 1, len(counts), 1)),
        }
        return Encoded(self._session.run(None, inputs)[0], log_counts)
