"""Turn NVIDIA's published Parakeet weights into two int8 ONNX graphs, without PyTorch. See network.py."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from voiceref.asr.engines.parakeet.network import DECODER, ENCODER, MOST_FRAMES
from voiceref.asr.engines.whisper.graph import RUNTIME, Graph
from voiceref.asr.engines.whisper.weights import Arrays

ENCODER_INPUTS = {
    "mel": TensorProto.FLOAT,  # 1 x 1 x eight times the frames x bands
    "distances": TensorProto.INT64,  # those that occur between two frames, as rows of `_positions`
    "pairs": TensorProto.INT64,  # 1 x heads x frames x frames: which of them lies between each two
}
DECODER_INPUTS = {
    "tokens": TensorProto.INT64,  # the last one of each text
    "memory": TensorProto.FLOAT,  # twice the layers x texts x width: the LSTM's, before that token
    "frames": TensorProto.FLOAT,  # rows from the encoder,
    "texts": TensorProto.INT64,  # and the text that each is to follow
}
LARGE_BYTES = 2**14
PAGE_BYTES = 2**16  # Windows maps a file only from a multiple of this.
NORM_EPSILON = 1e-5


def convert(source: Path, target: Path) -> None:
    """`source` holds model.safetensors, tokenizer.json and config.json."""
    shape = json.loads((source / "config.json").read_bytes())
    weights = _Weights(source / "model.safetensors")
    with (target / ENCODER).with_suffix(".weights").open("wb") as file:
        onnx.save(_encoder(_SpillingGraph(file), weights, shape["encoder_config"]), target / ENCODER)
    onnx.save(_decoder(Graph(), weights, shape), target / DECODER)
    for name in ("tokenizer.json", "config.json"):
        shutil.copy(source / name, target)


@dataclass(frozen=True)
class _Weights:
    """One branch of the dotted names. The file is opened for each tensor, so that none stays in memory."""

    path: Path
    prefix: str = ""

    def __truediv__(self, branch: str) -> "_Weights":
        return _Weights(self.path, f"{self.prefix}{branch}.")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        with safe_open(self.path, "numpy") as file:
            return np.asarray(file.get_tensor(self.prefix + name), np.float32)

    def layer(self, name: str) -> Arrays:
        return Arrays(self[f"{name}.weight"], self[f"{name}.bias"])

    def unbiased(self, name: str, gain: float = 1) -> Arrays:
        weight = self[f"{name}.weight"]
        return Arrays(weight.reshape(len(weight), -1) * np.float32(gain), np.zeros(1, np.float32))


class _SpillingGraph(Graph):
    """Large constants go straight to a file beside the graph, so neither writing nor loading holds two."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self._file = file

    def _constant(self, values: NDArray[Any]) -> str:
        if values.nbytes < LARGE_BYTES:
            return super()._constant(values)
        kind = onnx.helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = TensorProto(name=f"constant{len(self._constants)}", dims=values.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        self._file.write(bytes(-self._file.tell() % PAGE_BYTES))
        place = {"location": Path(self._file.name).name, "offset": self._file.tell(), "length": values.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(values.tobytes())
        self._constants.append(tensor)
        return str(tensor.name)


def _whole(*numbers: int) -> NDArray[np.int64]:
    return np.array(numbers, np.int64)


def _encoder(graph: Graph, weights: _Weights, shape: dict[str, Any]) -> onnx.ModelProto:
    x = _subsampled(graph, weights / "encoder.subsampling")
    for i in range(shape["num_hidden_layers"]):
        own = weights / f"encoder.layers.{i}"
        x = graph.node("Add", x, _half_step(graph, x, own, "feed_forward1"))
        x = graph.node("Add", x, _attention(graph, x, own, shape["num_attention_heads"]))
        x = graph.node("Add", x, _convolution(graph, x, own))
        x = graph.node("Add", x, _half_step(graph, x, own, "feed_forward2"))
        x = graph.normalise(x, own.layer("norm_out"))
    return graph.model(ENCODER_INPUTS, graph.linear(x, weights.layer("encoder_projector")))


def _subsampled(graph: Graph, own: _Weights) -> str:
    def convolve(x: str, number: int) -> str:
        layer = own.layer(f"layers.{number}")
        if layer.weight.shape[-1] == 1:
            return graph.node("Conv", x, layer.weight, layer.bias)
        groups = len(layer.weight) if number else 1
        return graph.node("Conv", x, layer.weight, layer.bias, pads=[1] * 4, strides=[2, 2], group=groups)

    x = graph.node("Relu", convolve("mel", 0))
    for number in (2, 5):
        x = graph.node("Relu", convolve(convolve(x, number), number + 1))
    x = graph.node("Reshape", graph.node("Transpose", x, perm=[0, 2, 1, 3]), _whole(0, 0, -1))
    layer = own.layer("linear")  # Its input spans too wide a range for eight bits.
    return graph.node("Add", graph.node("MatMul", x, layer.weight.T), layer.bias)


def _swish(graph: Graph, x: str) -> str:
    return graph.node("Mul", x, graph.node("Sigmoid", x))


def _half_step(graph: Graph, x: str, own: _Weights, name: str) -> str:
    hidden = graph.linear(graph.normalise(x, own.layer(f"norm_{name}")), own.unbiased(f"{name}.linear1"))
    return graph.linear(_swish(graph, *hidden), own.unbiased(f"{name}.linear2", gain=0.5))[0]


def _attention(graph: Graph, x: str, layer: _Weights, heads: int) -> str:
    own, normal = layer / "self_attn", graph.normalise(x, layer.layer("norm_self_att"))
    query, key, value = graph.linear(normal, *(own.unbiased(f"{part}_proj") for part in "qkv"))
    table = graph.node("Gather", _positions(own["relative_k_proj.weight"], heads), "distances", axis=2)
    asking = graph.node("Reshape", graph.node("Add", query, own["bias_v"].ravel()), _whole(0, 0, heads, -1))
    by_distance = graph.node("MatMul", graph.node("Transpose", asking, perm=[0, 2, 1, 3]), table)
    bias = graph.node("GatherElements", by_distance, "pairs", axis=3)
    inputs = (graph.node("Add", query, own["bias_u"].ravel()), key, value, "", "", bias)
    attended = graph.node("MultiHeadAttention", *inputs, domain=RUNTIME, num_heads=heads)
    return graph.linear(attended, own.unbiased("o_proj"))[0]


def _positions(weight: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Heads x their width x each distance from 1 - MOST_FRAMES up: its key, scaled as attention's are."""
    width = len(weight)
    angles = np.outer(np.arange(1 - MOST_FRAMES, MOST_FRAMES), 1e4 ** -(np.arange(0, width, 2) / width))
    waves = np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(-1, width)
    return np.asarray(weight @ waves.T / (width // heads) ** 0.5, np.float32).reshape(
        heads, width // heads, -1
    )


def _convolution(graph: Graph, x: str, layer: _Weights) -> str:
    own, normal = layer / "conv", graph.normalise(x, layer.layer("norm_conv"))
    doubled = graph.linear(normal, own.unbiased("pointwise_conv1"))
    signal, gate = graph.branching("Split", 2, *doubled, axis=-1, num_outputs=2)
    x = graph.node("Transpose", graph.node("Mul", signal, graph.node("Sigmoid", gate)), perm=[0, 2, 1])
    gain = own["norm.weight"] / np.sqrt(
        own["norm.running_var"] + NORM_EPSILON
    )  # The batch norm is folded in.
    kernel = own["depthwise_conv.weight"] * gain[:, None, None]
    bias = own["norm.bias"] - own["norm.running_mean"] * gain
    x = graph.node("Conv", x, kernel, bias, pads=[kernel.shape[-1] // 2] * 2, group=len(kernel))
    x = _swish(graph, graph.node("Transpose", x, perm=[0, 2, 1]))
    return graph.linear(x, own.unbiased("pointwise_conv2"))[0]


def _decoder(graph: Graph, weights: _Weights, shape: dict[str, Any]) -> onnx.ModelProto:
    """It gives, for each row, the chances of the tokens and of the durations; then the new memory."""
    own = weights / "decoder"
    x, kept = graph.node("Gather", own["embedding.weight"], "tokens"), []
    for i in range(shape["num_decoder_layers"]):
        x, cell = _lstm(graph, x, own / "lstm", i)
        kept += [graph.node("Unsqueeze", each, _whole(0)) for each in (x, cell)]
    texts = graph.node("Gather", *graph.linear(x, own.layer("decoder_projector")), "texts")
    logits = graph.linear(graph.node("Relu", graph.node("Add", texts, "frames")), weights.layer("joint.head"))
    parts = graph.branching(
        "Split", 2, *logits, _whole(shape["vocab_size"], len(shape["durations"])), axis=-1
    )
    chances = [graph.node("Softmax", part) for part in parts]
    return graph.model(DECODER_INPUTS, [*chances, graph.node("Concat", *kept, axis=0)])


def _lstm(graph: Graph, x: str, own: _Weights, layer: int) -> tuple[str, str]:
    hidden, cell = (graph.node("Gather", "memory", np.array(2 * layer + i, np.int64)) for i in (0, 1))
    weight = np.hstack([own[f"weight_ih_l{layer}"], own[f"weight_hh_l{layer}"]])
    bias = own[f"bias_ih_l{layer}"] + own[f"bias_hh_l{layer}"]
    gates = graph.node("Gemm", graph.node("Concat", x, hidden, axis=-1), weight, bias, transB=1)
    enter, keep, new, leave = graph.branching("Split", 4, gates, axis=-1, num_outputs=4)

    def gated(gate: str, value: str) -> str:
        return graph.node("Mul", graph.node("Sigmoid", gate), value)

    cell = graph.node("Add", gated(keep, cell), gated(enter, graph.node("Tanh", new)))
    return gated(leave, graph.node("Tanh", cell)), cell
