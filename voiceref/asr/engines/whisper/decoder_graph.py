"""Whisper's decoder as two int8 ONNX graphs, made from a converted model's model.bin. See decoder.py."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from voiceref.asr.engines.whisper.graph import RUNTIME, Graph
from voiceref.asr.engines.whisper.weights import Arrays, stored_arrays

STEP_INPUTS = {
    "tokens": TensorProto.INT64,  # 1 x the new tokens
    "positions": TensorProto.INT64,  # each one's place in its own text
    "mask": TensorProto.FLOAT,  # 1 x 1 x new tokens x all tokens: 0 for those of its own text
    "bias": TensorProto.FLOAT,  # 1 x 1 x new tokens x frames: the log of how many each frame stands for
    "wanted": TensorProto.INT64,  # the new tokens whose successors are to be scored
}


def decoder_graphs(path: Path) -> tuple[bytes, bytes]:
    """The graph that prepares a sound, and the one that takes a step.

    The first turns "encoded" into each layer's keys and values. The second takes STEP_INPUTS, then those,
    then the keys and values of the earlier tokens; it gives the logits, then those of all the tokens.
    """
    stored = _Stored(stored_arrays(path, "decoder/"))
    return _sound(stored), _step(stored)


class _Stored:
    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self.heads = int(arrays["num_heads"])
        self.layers = [name.partition("/")[0] for name in arrays if name.endswith("ffn/linear_0/bias")]
        self.layers.sort(key=lambda layer: int(layer.removeprefix("layer_")))

    def norm(self, name: str) -> Arrays:
        return Arrays(self.arrays[f"{name}/gamma"], self.arrays[f"{name}/beta"])

    def linear(self, name: str, fused: int = 1) -> list[Arrays]:
        weight = self.arrays[f"{name}/weight"] / self.arrays[f"{name}/weight_scale"][:, None]
        bias = self.arrays.get(f"{name}/bias", np.zeros(len(weight), np.float32))
        return list(map(Arrays, np.split(weight, fused), np.split(bias, fused)))


def _sound(stored: _Stored) -> bytes:
    graph, shape = Graph(), np.array([0, 0, stored.heads, -1], np.int64)
    parts = (part for layer in stored.layers for part in stored.linear(f"{layer}/attention/linear_1", 2))
    by_head = [
        graph.node("Transpose", graph.node("Reshape", each, shape), perm=[0, 2, 1, 3])
        for each in graph.linear("encoded", *parts)
    ]
    return bytes(graph.model({"encoded": TensorProto.FLOAT}, by_head).SerializeToString())


def _step(stored: _Stored) -> bytes:
    graph, arrays = Graph(), stored.arrays
    x = graph.node("Cast", graph.node("Gather", arrays["embeddings/weight"], "tokens"), to=TensorProto.FLOAT)
    x = graph.node("Div", x, graph.node("Gather", arrays["embeddings/weight_scale"][:, None], "tokens"))
    x = graph.node("Add", x, graph.node("Gather", arrays["position_encodings/encodings"], "positions"))
    kept = []
    for layer in stored.layers:
        x, *keys_and_values = _layer(graph, x, stored, layer)
        kept += keys_and_values
    x = graph.normalise(graph.node("Gather", x, "wanted", axis=1), stored.norm("layer_norm"))
    logits = graph.linear(x, *stored.linear("embeddings"))
    memories = (name for of in ("sound", "text") for layer in stored.layers for name in _memory(of, layer))
    inputs = STEP_INPUTS | dict.fromkeys(memories, TensorProto.FLOAT)
    return bytes(graph.model(inputs, logits + kept).SerializeToString())


def _layer(graph: Graph, x: str, stored: _Stored, layer: str) -> tuple[str, str, str]:
    def enter(x: str, part: str, fused: int = 1) -> list[str]:
        normal = graph.normalise(x, stored.norm(f"{layer}/{part}/layer_norm"))
        return graph.linear(normal, *stored.linear(f"{layer}/{part}/linear_0", fused))

    def leave(x: str, result: str, name: str) -> str:
        return graph.node("Add", x, *graph.linear(result, *stored.linear(f"{layer}/{name}")))

    heads: dict[str, Any] = {"domain": RUNTIME, "num_heads": stored.heads}
    inputs = (*enter(x, "self_attention", 3), "", "", "mask", *_memory("text", layer))
    attended, keys, values = graph.branching("MultiHeadAttention", 3, *inputs, **heads)
    x = leave(x, attended, "self_attention/linear_1")
    inputs = (*enter(x, "attention"), *_memory("sound", layer), "", "", "bias")
    x = leave(x, graph.node("MultiHeadAttention", *inputs, **heads), "attention/linear_2")
    return leave(x, graph.node("Gelu", *enter(x, "ffn")), "ffn/linear_1"), keys, values


def _memory(of: str, layer: str) -> tuple[str, str]:
    return f"{layer}.{of}.keys", f"{layer}.{of}.values"
