"""Turn OpenAI's published Whisper weights into an int8 CTranslate2 model and our graphs, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open

from voiceref.asr.engines.whisper.decoder import graphs_in
from voiceref.asr.engines.whisper.encoder_graph import write_encoder
from voiceref.asr.engines.whisper.weights import Weights


def convert(source: Path, target: Path) -> None:
    """`source` holds model.safetensors, tokenizer.json, config.json and generation_config.json."""
    shape = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", "numpy") as file:
        weights = Weights(file, "model")
        _fill_encoder(spec.encoder, weights / "encoder")
        _fill_decoder(spec.decoder, weights / "decoder")
        layers, heads = shape["encoder_layers"], shape["encoder_attention_heads"]
        write_encoder(weights / "encoder", layers, heads, target / "encoder.onnx")
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)
    graphs_in(target)


def _fill_encoder(spec: Any, weights: Weights) -> None:
    _fill_linear(spec.conv1, weights / "conv1")
    _fill_linear(spec.conv2, weights / "conv2")
    _fill_stack(spec, weights)


def _fill_decoder(spec: Any, weights: Weights) -> None:
    spec.embeddings.weight = (weights / "embed_tokens").weight
    spec.projection.weight = spec.embeddings.weight
    _fill_stack(spec, weights)
    for i, layer in enumerate(spec.layer):
        attention = weights / f"layers.{i}.encoder_attn"
        _fill_norm(layer.attention.layer_norm, weights / f"layers.{i}.encoder_attn_layer_norm")
        _fill_linear(layer.attention.linear[0], attention / "q_proj")
        _fill_linear(layer.attention.linear[1], attention / "k_proj", attention / "v_proj")
        _fill_linear(layer.attention.linear[2], attention / "out_proj")


def _fill_stack(spec: Any, weights: Weights) -> None:
    """What the encoder and the decoder have in common."""
    spec.position_encodings.encodings = (weights / "embed_positions").weight
    _fill_norm(spec.layer_norm, weights / "layer_norm")
    for i, layer in enumerate(spec.layer):
        own = weights / f"layers.{i}"
        attention = own / "self_attn"
        _fill_norm(layer.self_attention.layer_norm, own / "self_attn_layer_norm")
        _fill_linear(layer.self_attention.linear[0], *(attention / f"{part}_proj" for part in "qkv"))
        _fill_linear(layer.self_attention.linear[1], attention / "out_proj")
        _fill_norm(layer.ffn.layer_norm, own / "final_layer_norm")
        _fill_linear(layer.ffn.linear_0, own / "fc1")
        _fill_linear(layer.ffn.linear_1, own / "fc2")


def _fill_linear(spec: Any, *fused: Weights) -> None:
    spec.weight = np.concatenate([part.weight for part in fused])
    spec.bias = np.concatenate([part.bias for part in fused])


def _fill_norm(spec: Any, weights: Weights) -> None:
    spec.gamma, spec.beta = weights.weight, weights.bias


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    described = json.loads(tokenizer.read_bytes())
    ids = described["model"]["vocab"] | {token["content"]: token["id"] for token in described["added_tokens"]}
    tokens: list[str] = sorted(ids, key=ids.get)
    return tokens + [f"<|{i * 0.02:.2f}|>" for i in range(size - len(tokens))]
