"""Our decoder, against a plain one on the published weights."""

import math

import numpy as np
import pytest
from safetensors.numpy import load_file
from support.models import get_model
from support.sounds import Scene

from voiceref.asr.engines.store import WHISPER_FILES
from voiceref.asr.engines.whisper import Whisper
from voiceref.asr.engines.whisper.decoder import STEP_GRAPH, Decoder, Tree
from voiceref.asr.engines.whisper.encoder import Encoder
from voiceref.asr.engines.whisper.search import Search, Vocabulary
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.problem import Problem
from voiceref.storage.download import download
from voiceref.storage.home import cache
from voiceref.storage.install import PINS, url_of

pytestmark = pytest.mark.slow
LAYERS, HEADS = 4, 6  # of Whisper tiny


def exact_logits(weights, tokens, encoded):
    """The published decoder in floats, with no cache."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def attend(x, name, bias, sound=None):
        x = norm(x, f"{name}_layer_norm")
        memory = x if sound is None else sound
        q, k, v = (
            linear(given, f"{name}.{part}_proj").reshape(len(given), HEADS, -1).swapaxes(0, 1)
            for given, part in ((x, "q"), (memory, "k"), (memory, "v"))
        )
        scores = q @ k.swapaxes(1, 2) / np.sqrt(q.shape[-1]) + bias
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = shares / shares.sum(-1, keepdims=True) @ v
        return linear(mixed.swapaxes(0, 1).reshape(x.shape), f"{name}.out_proj")

    x = weights["embed_tokens.weight"][list(tokens)] + weights["embed_positions.weight"][: len(tokens)]
    future = np.triu(np.full((len(x), len(x)), -np.inf), 1)
    for own in (f"layers.{i}" for i in range(LAYERS)):
        x = x + attend(x, f"{own}.self_attn", future)
        x = x + attend(x, f"{own}.encoder_attn", encoded.log_counts, encoded.frames[0])
        hidden = linear(norm(x, f"{own}.final_layer_norm"), f"{own}.fc1")
        x = x + linear(hidden * (1 + np.vectorize(math.erf)(hidden / np.sqrt(2))) / 2, f"{own}.fc2")
    return linear(norm(x, "layer_norm"), "embed_tokens")


@pytest.fixture(scope="module")
def published():
    path = cache() / "published" / "whisper-tiny.safetensors"
    checksum = PINS["whisper-tiny"]["files"]["model.safetensors"]
    download(url_of("whisper-tiny", "model.safetensors"), path, checksum)
    return {name.removeprefix("model.decoder."): values for name, values in load_file(path).items()}


@pytest.fixture(scope="module")
def folder():
    return get_model("whisper", "tiny").path


@pytest.fixture(scope="module")
def sound():
    return resample(
        Scene().pause(0.3).say("Peter, a bicycle.", "Peter").pause(0.2).samples, RATE, SPEECH_RATE
    )


@pytest.fixture(scope="module")
def vocabulary(folder):
    return Vocabulary(folder / "tokenizer.json")


@pytest.fixture(scope="module")
def encoded(folder, sound):
    return Encoder(folder / "encoder.onnx").encode(sound)


@pytest.fixture(scope="module")
def task(vocabulary):
    return tuple(vocabulary.marks[mark] for mark in ("startoftranscript", "en", "transcribe", "notimestamps"))


@pytest.fixture(scope="module")
def tree(folder, encoded, task):
    ours = Decoder(folder)
    return lambda: Tree(ours, ours.attend(encoded), task)


def test_it_scores_a_text_as_the_published_weights_do(encoded, task, vocabulary, tree, published):
    text = vocabulary.tokens("Peter, a bicycle.")
    ours = tree().logits([text[:length] for length in range(len(text))])
    exact = exact_logits(published, task + text[:-1], encoded)[len(task) - 1 :]
    assert vocabulary.chances(ours) == pytest.approx(vocabulary.chances(exact), abs=0.15)


def test_branches_scored_together_do_not_see_each_other(vocabulary, tree):
    texts = [vocabulary.tokens(text) for text in ("Peter, a", "Peter and", "Sophie, a kettle")]
    alone = np.concatenate([tree().logits([text]) for text in texts])
    assert vocabulary.chances(tree().logits(texts)) == pytest.approx(vocabulary.chances(alone), abs=0.05)


def test_a_draft_reaches_the_same_text_in_fewer_steps(vocabulary, tree):
    def search(*drafts):
        grown, steps = tree(), []
        logits = grown.logits
        grown.logits = lambda texts: steps.append(texts) or logits(texts)
        found = Search(grown, vocabulary, [*map(vocabulary.tokens, drafts)]).texts(10)
        assert sum(found.values()) <= 1
        best = max(found, key=found.get)
        return vocabulary.text(best), [best in texts for texts in steps].index(True)

    plain, steps = search()
    drafted, fewer = search(plain, "Sophie, an")
    assert plain == drafted
    assert fewer < steps


def test_a_graph_cut_short_is_reported_as_damage(folder, tmp_path):
    for name in set(WHISPER_FILES) - {STEP_GRAPH}:
        (tmp_path / name).symlink_to(folder / name)
    with (folder / STEP_GRAPH).open("rb") as whole:
        (tmp_path / STEP_GRAPH).write_bytes(whole.read(100_000))
    with pytest.raises(Problem, match="damaged"):
        Whisper(tmp_path)
