"""Turn the sentence model's published BERT weights into an int8 CTranslate2 encoder, without PyTorch."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from safetensors import safe_open

# The tokenizer takes 300 MB with every script in it. Text in these characters is split as it was before.
LATIN = re.compile("[\\x00-\u017f\u2000-\u20bf\u2581]+")


def convert(source: Path, target: Path) -> None:
    """`source` holds model.safetensors, tokenizer.json and config.json. Only Latin script is kept."""
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    pieces = tokenizer["model"]["vocab"]
    kept = [i for i, (piece, _) in enumerate(pieces) if LATIN.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[i] for i in kept]
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["content"] != "<mask>"]
    (target / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    shape = json.loads((source / "config.json").read_bytes())
    encoder = TransformerEncoderSpec(
        shape["num_hidden_layers"],
        shape["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    with safe_open(source / "model.safetensors", "numpy") as file:
        _fill(encoder, file, kept)
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(i) for i in range(len(kept))])  # It is only ever given ids.
    spec.config.unk_token = "3"
    spec.config.layer_norm_epsilon = shape["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))


def _fill(encoder: Any, file: Any, kept: list[int]) -> None:
    def joined(part: str, *names: str) -> Any:
        return np.concatenate([file.get_tensor(f"{name}.{part}") for name in names])

    def linear(spec: Any, *fused: str) -> None:
        spec.weight, spec.bias = joined("weight", *fused), joined("bias", *fused)

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = joined("weight", name), joined("bias", name)

    encoder.embeddings[0].weight = file.get_tensor("embeddings.word_embeddings.weight")[kept]
    # Every token is of the first type, so that type's vector is folded into the positions.
    first_type = file.get_tensor("embeddings.token_type_embeddings.weight")[0]
    encoder.position_encodings.encodings = joined("weight", "embeddings.position_embeddings") + first_type
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for i, layer in enumerate(encoder.layer):
        own, attention = f"encoder.layer.{i}", layer.self_attention
        linear(attention.linear[0], *(f"{own}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{own}.attention.output.dense")
        norm(attention.layer_norm, f"{own}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{own}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{own}.output.dense")
        norm(layer.ffn.layer_norm, f"{own}.output.LayerNorm")
