"""Whisper's decoder as two int8 ONNX graphs. See decoder.py."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto

from voiceref.asr.engines.whisper.graph import RUNTIME, Graph
from voiceref.asr.engines.whisper.weights import Arrays, Weights

STEP_INPUTS = {
    "tokens": TensorProto.INT64,  # 1 x the new tokens
    "positions": TensorProto.INT64,  # each one's place in its own text
    "mask": TensorProto.FLOAT,  # 1 x 1 x new tokens x all tokens: 0 for those of its own text
    "bias": TensorProto.FLOAT,  # 1 x 1 x new tokens x frames: the log of how many each frame stands for
    "wanted": TensorProto.INT64,  # the new tokens whose successors are to be scored
}


def sound_graph(weights: Weights, layers: int, heads: int) -> ModelProto:
    """Turns "encoded" into each layer's keys and values."""
    graph, shape = Graph(), np.array([0, 0, heads, -1], np.int64)
    parts = (weights / f"layers.{i}.encoder_attn.{part}_proj" for i in range(layers) for part in "kv")
    by_head = [
        graph.node("Transpose", graph.node("Reshape", each, shape), perm=[0, 2, 1, 3])
        for each in graph.linear("encoded", *parts)
    ]
    return graph.model({"encoded": TensorProto.FLOAT}, by_head)


def step_graph(weights: Weights, layers: int, heads: int) -> ModelProto:
    """Takes STEP_INPUTS, then the sound's keys and values, then those of the earlier tokens.

    It gives the logits, then the keys and values of all the tokens.
    """
    graph, embeddings = Graph(), (weights / "embed_tokens").weight
    places = graph.node("Gather", (weights / "embed_positions").weight, "positions")
    x = graph.node("Add", _embedded(graph, embeddings), places)
    kept = []
    for i in range(layers):
        x, *keys_and_values = _layer(graph, x, weights / f"layers.{i}", i, heads)
        kept += keys_and_values
    x = graph.normalise(graph.node("Gather", x, "wanted", axis=1), weights / "layer_norm")
    logits = graph.linear(x, Arrays(embeddings, np.zeros(len(embeddings), np.float32)))
    memories = (name for of in ("sound", "text") for i in range(layers) for name in _memory(of, i))
    return graph.model(STEP_INPUTS | dict.fromkeys(memories, TensorProto.FLOAT), logits + kept)


def _embedded(graph: Graph, embeddings: NDArray[np.float32]) -> str:
    """The tokens' rows, which are kept in int8 with a scale for each."""
    scales = np.abs(embeddings).max(axis=1, keepdims=True).clip(1e-12) / 127
    rows = graph.node("Gather", np.rint(embeddings / scales).astype(np.int8), "tokens")
    floats = graph.node("Cast", rows, to=TensorProto.FLOAT)
    return graph.node("Mul", floats, graph.node("Gather", scales, "tokens"))


def _layer(graph: Graph, x: str, own: Weights, number: int, heads: int) -> tuple[str, str, str]:
    def enter(x: str, norm: str, *linears: str) -> list[str]:
        return graph.linear(graph.normalise(x, own / norm), *(own / name for name in linears))

    def leave(x: str, result: str, linear: str) -> str:
        return graph.node("Add", x, *graph.linear(result, own / linear))

    attention: dict[str, Any] = {"domain": RUNTIME, "num_heads": heads}
    qkv = enter(x, "self_attn_layer_norm", *(f"self_attn.{part}_proj" for part in "qkv"))
    inputs = (*qkv, "", "", "mask", *_memory("text", number))
    attended, keys, values = graph.branching("MultiHeadAttention", 3, *inputs, **attention)
    x = leave(x, attended, "self_attn.out_proj")
    query = enter(x, "encoder_attn_layer_norm", "encoder_attn.q_proj")
    inputs = (*query, *_memory("sound", number), "", "", "bias")
    x = leave(x, graph.node("MultiHeadAttention", *inputs, **attention), "encoder_attn.out_proj")
    return leave(x, graph.node("Gelu", *enter(x, "final_layer_norm", "fc1")), "fc2"), keys, values


def _memory(of: str, layer: int) -> tuple[str, str]:
    return f"layer_{layer}.{of}.keys", f"layer_{layer}.{of}.values"
