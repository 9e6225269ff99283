"""Turn OpenAI's published Whisper weights into int8 ONNX graphs, without PyTorch."""

import json
import shutil
from pathlib import Path

import onnx
from safetensors import safe_open

from voiceref.asr.engines.whisper.decoder import SOUND_GRAPH, STEP_GRAPH
from voiceref.asr.engines.whisper.decoder_graph import sound_graph, step_graph
from voiceref.asr.engines.whisper.encoder_graph import encoder_graph
from voiceref.asr.engines.whisper.weights import Weights

GRAPHS = (
    ("encoder.onnx", "encoder", encoder_graph),
    (SOUND_GRAPH, "decoder", sound_graph),
    (STEP_GRAPH, "decoder", step_graph),
)


def convert(source: Path, target: Path) -> None:
    """`source` holds model.safetensors, tokenizer.json and config.json."""
    shape = json.loads((source / "config.json").read_bytes())
    with safe_open(source / "model.safetensors", "numpy") as file:
        for name, half, build in GRAPHS:
            layers, heads = shape[f"{half}_layers"], shape[f"{half}_attention_heads"]
            onnx.save(build(Weights(file, f"model.{half}"), layers, heads), target / name)
    shutil.copy(source / "tokenizer.json", target)
