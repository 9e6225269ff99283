"""The parts that our int8 ONNX graphs are built of."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voiceref.asr.engines.whisper.weights import Layer

LARGEST_WEIGHT = 64  # More would overflow the 16-bit sums of processors without VNNI.
ONE, ZERO_POINT = np.array(1, np.float32), np.array(128, np.uint8)
RUNTIME = "com.microsoft"  # ONNX Runtime's own operators


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.branching(operator, 1, *inputs, **attributes)[0]

    def branching(
        self, operator: str, count: int, *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        """A node with `count` results."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        outputs = [f"{operator}{len(self._nodes)}.{i}" for i in range(count)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def convolve(self, x: str, own: Layer, stride: int) -> str:
        return self.node("Gelu", self.node("Conv", x, own.weight, own.bias, pads=[1, 1], strides=[stride]))

    def normalise(self, x: str, own: Layer) -> str:
        return self.node("LayerNormalization", x, own.weight, own.bias)

    def linear(self, x: str, *layers: Layer) -> list[str]:
        """`x` through each layer, in whole numbers: each frame and each output has its own scale."""
        largest = self.node("ReduceMax", self.node("Abs", x), np.array([-1], np.int64))
        scale = self.node("Div", largest, np.array(127, np.float32))
        whole = self.node("QuantizeLinear", self.node("Div", x, scale), ONE, ZERO_POINT)
        products = (self.node("Mul", self._multiply(whole, own.weight), scale) for own in layers)
        return [self.node("Add", product, own.bias) for product, own in zip(products, layers, strict=True)]

    def model(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> onnx.ModelProto:
        """`inputs` gives each one's type; the outputs are floats."""
        given = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()]
        made = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "whisper", given, made, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _multiply(self, whole: str, weight: NDArray[np.float32]) -> str:
        scales = np.abs(weight).max(axis=1).clip(1e-12) / LARGEST_WEIGHT
        rounded = np.rint(weight.T / scales).astype(np.int8)
        return self.node("MatMulIntegerToFloat", whole, rounded, ONE, scales, ZERO_POINT, domain=RUNTIME)

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)
