"""Whisper's encoder as an int8 ONNX graph in which one frame can stand for many. See encoder.py."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voiceref.asr.whisper.weights import Weights

LARGEST_WEIGHT = 64  # More would overflow the 16-bit sums of processors without VNNI.
ONE, ZERO_POINT = np.array(1, np.float32), np.array(128, np.uint8)
RUNTIME = "com.microsoft"  # ONNX Runtime's own operators
INPUTS = {
    "mel": TensorProto.FLOAT,  # 1 x bands x twice the frames of sound
    "rows": TensorProto.INT64,  # for each frame to encode: which frame of sound it holds,
    "positions": TensorProto.INT64,  # its place in the full window,
    "bias": TensorProto.FLOAT,  # and (1 x 1 x frames x frames) the log of how many it stands for
}


def write_encoder(weights: Weights, layers: int, heads: int, path: Path) -> None:
    graph = _Graph()
    x = graph.convolve(graph.convolve("mel", weights / "conv1", 1), weights / "conv2", 2)
    x = graph.node("Gather", graph.node("Transpose", x, perm=[0, 2, 1]), "rows", axis=1)
    x = graph.node("Add", x, graph.node("Gather", (weights / "embed_positions").weight, "positions"))
    for i in range(layers):
        x = _layer(graph, x, weights / f"layers.{i}", heads)
    onnx.save(graph.model(graph.normalise(x, weights / "layer_norm")), path)


def _layer(graph: "_Graph", x: str, own: Weights, heads: int) -> str:
    normal = graph.normalise(x, own / "self_attn_layer_norm")
    qkv = graph.linear(normal, *(own / f"self_attn.{part}_proj" for part in "qkv"))
    attended = graph.node("MultiHeadAttention", *qkv, "", "", "bias", domain=RUNTIME, num_heads=heads)
    x = graph.node("Add", x, *graph.linear(attended, own / "self_attn.out_proj"))
    hidden = graph.node("Gelu", *graph.linear(graph.normalise(x, own / "final_layer_norm"), own / "fc1"))
    return graph.node("Add", x, *graph.linear(hidden, own / "fc2"))


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def convolve(self, x: str, own: Weights, stride: int) -> str:
        return self.node("Gelu", self.node("Conv", x, own.weight, own.bias, pads=[1, 1], strides=[stride]))

    def normalise(self, x: str, own: Weights) -> str:
        return self.node("LayerNormalization", x, own.weight, own.bias)

    def linear(self, x: str, *layers: Weights) -> list[str]:
        """`x` through each layer, in whole numbers: each frame and each output has its own scale."""
        largest = self.node("ReduceMax", self.node("Abs", x), np.array([-1], np.int64))
        scale = self.node("Div", largest, np.array(127, np.float32))
        whole = self.node("QuantizeLinear", self.node("Div", x, scale), ONE, ZERO_POINT)
        products = (self.node("Mul", self._multiply(whole, own.weight), scale) for own in layers)
        return [self.node("Add", product, own.bias) for product, own in zip(products, layers, strict=True)]

    def model(self, output: str) -> onnx.ModelProto:
        inputs = [helper.make_tensor_value_info(name, kind, None) for name, kind in INPUTS.items()]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _multiply(self, whole: str, weight: NDArray[np.float32]) -> str:
        scales = np.abs(weight).max(axis=1).clip(1e-12) / LARGEST_WEIGHT
        rounded = np.rint(weight.T / scales).astype(np.int8)
        return self.node("MatMulIntegerToFloat", whole, rounded, ONE, scales, ZERO_POINT, domain=RUNTIME)

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)
