"""A tiny Parakeet with random weights, and what it should compute, in plain NumPy."""

import json

import numpy as np
from safetensors.numpy import save_file

TOKENS = ["<unk>", "▁", "a", "b", "▁a", "▁A", "ab", "б", "."]
BLANK, SKIPS = len(TOKENS), 3
WIDTH, HEADS, LAYERS, BANDS, CHANNELS, DECODER = 64, 2, 2, 16, 4, 32
FEEDS = ("feed_forward1", "feed_forward2")


def publish(folder):
    """Write the model as its maker publishes it, and return its weights."""
    shapes = {"decoder.embedding.weight": (BLANK + 1, DECODER)}

    def layer(name, *shape):
        shapes.update({f"{name}.weight": shape, f"{name}.bias": shape[:1]})

    for i in (0, 2, 5):
        layer(f"encoder.subsampling.layers.{i}", CHANNELS, 1, 3, 3)
    for i in (3, 6):
        layer(f"encoder.subsampling.layers.{i}", CHANNELS, CHANNELS, 1, 1)
    layer("encoder.subsampling.linear", WIDTH, CHANNELS * BANDS // 8)
    layer("encoder_projector", DECODER, WIDTH)
    layer("decoder.decoder_projector", DECODER, DECODER)
    layer("joint.head", BLANK + 1 + SKIPS, DECODER)
    for i in range(LAYERS):
        own = {f"self_attn.{part}_proj.weight": (WIDTH, WIDTH) for part in (*"qkvo", "relative_k")}
        own |= {f"self_attn.bias_{part}": (HEADS, WIDTH // HEADS) for part in "uv"}
        own |= {f"{feed}.linear1.weight": (4 * WIDTH, WIDTH) for feed in FEEDS}
        own |= {f"{feed}.linear2.weight": (WIDTH, 4 * WIDTH) for feed in FEEDS}
        own |= {f"conv.pointwise_conv{n}.weight": ((3 - n) * WIDTH, WIDTH, 1) for n in (1, 2)}
        own |= {f"conv.norm.running_{part}": (WIDTH,) for part in ("mean", "var")}
        own["conv.depthwise_conv.weight"] = (WIDTH, 1, 9)
        shapes |= {f"encoder.layers.{i}.{name}": shape for name, shape in own.items()}
        for norm in ("conv.norm", *(f"norm_{part}" for part in (*FEEDS, "self_att", "conv", "out"))):
            layer(f"encoder.layers.{i}.{norm}", WIDTH)
        for side in ("ih", "hh"):
            shapes[f"decoder.lstm.weight_{side}_l{i}"] = (4 * DECODER, DECODER)
            shapes[f"decoder.lstm.bias_{side}_l{i}"] = (4 * DECODER,)
    rng = np.random.default_rng(0)
    weights = {name: _random(rng, name, shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    encoder = {"num_mel_bins": BANDS, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    decoder = {"decoder_hidden_size": DECODER, "num_decoder_layers": LAYERS, "durations": list(range(SKIPS))}
    config = {"encoder_config": encoder, "blank_token_id": BLANK, "vocab_size": BLANK + 1, **decoder}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(
        json.dumps({"model": {"vocab": {t: i for i, t in enumerate(TOKENS)}}})
    )
    return weights


def _random(rng, name, shape):
    if len(shape) > 1:
        return rng.normal(0, 1 if "bias_" in name else np.prod(shape[1:]) ** -0.5, shape)
    return rng.uniform(0.5, 1.5, shape) if name.endswith(("weight", "var")) else rng.normal(0, 0.2, shape)


def under(weights, prefix):
    return {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}


def linear(x, weights, name):
    weight = weights[f"{name}.weight"]
    return x @ weight.reshape(len(weight), -1).T + weights.get(f"{name}.bias", 0)


def norm(x, weights, name):
    plain = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
    return plain * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def encode(weights, mel):
    own, x = under(weights, "encoder.subsampling."), mel[:, :, None]
    for i in (0, 2, 5):
        patches = np.lib.stride_tricks.sliding_window_view(
            np.pad(x, [(1, 1), (1, 1), (0, 0)]), (3, 3), (0, 1)
        )
        x = (patches[::2, ::2] * own[f"layers.{i}.weight"][:, 0]).sum((-1, -2)) + own[f"layers.{i}.bias"]
        x = (linear(x, own, f"layers.{i + 1}") if i else x).clip(0)
    x = linear(x.swapaxes(1, 2).reshape(len(x), -1), own, "linear")
    for i in range(LAYERS):
        own = under(weights, f"encoder.layers.{i}.")
        x = x + feed(x, own, FEEDS[0]) / 2
        x = x + attend(norm(x, own, "norm_self_att"), under(own, "self_attn."))
        x = x + convolve(norm(x, own, "norm_conv"), under(own, "conv."))
        x = norm(x + feed(x, own, FEEDS[1]) / 2, own, "norm_out")
    return linear(x, weights, "encoder_projector")


def feed(x, own, name):
    hidden = linear(norm(x, own, f"norm_{name}"), own, f"{name}.linear1")
    return linear(hidden * sigmoid(hidden), own, f"{name}.linear2")


def attend(x, own):
    count = len(x)
    query, key, value = (linear(x, own, f"{part}_proj").reshape(count, HEADS, -1) for part in "qkv")
    angles = np.subtract.outer(range(count), range(count))[..., None] / 1e4 ** (
        np.arange(0, WIDTH, 2) / WIDTH
    )
    waves = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(count, count, WIDTH)
    places = linear(waves, own, "relative_k_proj").reshape(count, count, HEADS, -1)
    scores = np.einsum("ihd,jhd->hij", query + own["bias_u"], key)
    scores += np.einsum("ihd,ijhd->hij", query + own["bias_v"], places)
    attended = np.einsum("hij,jhd->ihd", softmax(scores / (WIDTH / HEADS) ** 0.5), value)
    return linear(attended.reshape(count, WIDTH), own, "o_proj")


def convolve(x, own):
    signal, gate = np.split(linear(x, own, "pointwise_conv1"), 2, -1)
    pairs = zip((signal * sigmoid(gate)).T, own["depthwise_conv.weight"][:, 0], strict=True)
    x = np.array([np.correlate(np.pad(channel, 4), kernel) for channel, kernel in pairs]).T
    x = (x - own["norm.running_mean"]) / np.sqrt(own["norm.running_var"] + 1e-5)
    x = x * own["norm.weight"] + own["norm.bias"]
    return linear(x * sigmoid(x), own, "pointwise_conv2")


def decode(weights, tokens, encoded):
    """At each frame after these tokens, the chances of the next token and of each skip."""
    own, hidden, cells = under(weights, "decoder.lstm."), *np.zeros((2, LAYERS, DECODER))
    for token in (BLANK, *tokens):
        x = weights["decoder.embedding.weight"][token]
        for i in range(LAYERS):
            gates = own[f"weight_ih_l{i}"] @ x + own[f"weight_hh_l{i}"] @ hidden[i]
            enter, keep, new, leave = np.split(gates + own[f"bias_ih_l{i}"] + own[f"bias_hh_l{i}"], 4)
            cells[i] = sigmoid(keep) * cells[i] + sigmoid(enter) * np.tanh(new)
            x = hidden[i] = sigmoid(leave) * np.tanh(cells[i])
    logits = linear(
        (encoded + linear(x, weights, "decoder.decoder_projector")).clip(0), weights, "joint.head"
    )
    return softmax(logits[:, :-SKIPS]), softmax(logits[:, -SKIPS:])
