"""Whisper's encoder as an int8 ONNX graph in which one frame can stand for many. See encoder.py."""

from onnx import ModelProto, TensorProto

from voiceref.asr.engines.whisper.graph import RUNTIME, Graph
from voiceref.asr.engines.whisper.weights import Weights

INPUTS = {
    "mel": TensorProto.FLOAT,  # 1 x bands x twice the frames of sound
    "rows": TensorProto.INT64,  # for each frame to encode: which frame of sound it holds,
    "positions": TensorProto.INT64,  # its place in the full window,
    "bias": TensorProto.FLOAT,  # and (1 x 1 x frames x frames) the log of how many it stands for
}


def encoder_graph(weights: Weights, layers: int, heads: int) -> ModelProto:
    graph = Graph()
    x = graph.convolve(graph.convolve("mel", weights / "conv1", 1), weights / "conv2", 2)
    x = graph.node("Gather", graph.node("Transpose", x, perm=[0, 2, 1]), "rows", axis=1)
    x = graph.node("Add", x, graph.node("Gather", (weights / "embed_positions").weight, "positions"))
    for i in range(layers):
        x = _layer(graph, x, weights / f"layers.{i}", heads)
    return graph.model(INPUTS, [graph.normalise(x, weights / "layer_norm")])


def _layer(graph: Graph, x: str, own: Weights, heads: int) -> str:
    normal = graph.normalise(x, own / "self_attn_layer_norm")
    qkv = graph.linear(normal, *(own / f"self_attn.{part}_proj" for part in "qkv"))
    attended = graph.node("MultiHeadAttention", *qkv, "", "", "bias", domain=RUNTIME, num_heads=heads)
    x = graph.node("Add", x, *graph.linear(attended, own / "self_attn.out_proj"))
    hidden = graph.node("Gelu", *graph.linear(graph.normalise(x, own / "final_layer_norm"), own / "fc1"))
    return graph.node("Add", x, *graph.linear(hidden, own / "fc2"))
