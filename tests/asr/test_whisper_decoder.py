"""Our decoder, against CTranslate2's on the same weights."""

import ctranslate2
import numpy as np
import pytest
from support.sounds import Scene

from voiceref.asr.engines.choosing import get_model
from voiceref.asr.engines.whisper import Whisper, decoder
from voiceref.asr.engines.whisper.decoder import Decoder, Tree
from voiceref.asr.engines.whisper.encoder import Encoded, Encoder
from voiceref.asr.engines.whisper.search import Search, Vocabulary
from voiceref.asr.heard import Expectation
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.problem import Problem

RELEASED_FILES = ("model.bin", "encoder.onnx", "tokenizer.json")


@pytest.fixture(scope="module")
def folder():
    return get_model("whisper", "base").path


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
    return Encoder(folder / "encoder.onnx", 1).encode(sound)


@pytest.fixture(scope="module")
def task(vocabulary):
    return tuple(vocabulary.marks[mark] for mark in ("startoftranscript", "en", "transcribe", "notimestamps"))


@pytest.fixture(scope="module")
def tree(folder, encoded, task):
    ours = Decoder(folder, 1)
    return lambda frames=encoded: Tree(ours, ours.attend(frames), task)


def test_it_scores_a_text_as_ctranslate2_does(folder, encoded, task, tree):
    theirs = ctranslate2.models.Whisper(str(folder), compute_type="int8")
    frames = ctranslate2.StorageView.from_array(encoded.frames)
    (result,) = theirs.generate(frames, [list(task)], beam_size=1, max_length=12, suppress_tokens=[])
    text = tuple(result.sequences_ids[0])
    unweighted = Encoded(encoded.frames, np.zeros_like(encoded.log_counts))
    logits = tree(unweighted).logits([text[:length] for length in range(len(text))])
    assert len(text) > 3
    assert all(row[token] > row.max() - 1 for row, token in zip(logits, text, strict=True))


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


@pytest.mark.parametrize("writable", [True, False])
def test_a_model_converted_by_the_first_release_still_hears(folder, sound, tmp_path, monkeypatch, writable):
    def refuse(*_):
        raise PermissionError

    for name in RELEASED_FILES:
        (tmp_path / name).symlink_to(folder / name)
    if not writable:
        monkeypatch.setattr(decoder, "write_whole", refuse)
    assert "bicycle" in Whisper(tmp_path).transcribe(sound, Expectation(("Peter",)))[0].text
    assert all((tmp_path / name).is_file() == writable for name in decoder.GRAPHS)


def test_weights_cut_short_are_reported_as_damage(folder, tmp_path):
    for name in RELEASED_FILES[1:]:
        (tmp_path / name).symlink_to(folder / name)
    with (folder / "model.bin").open("rb") as whole:
        (tmp_path / "model.bin").write_bytes(whole.read(100_000))
    with pytest.raises(Problem, match="damaged"):
        Whisper(tmp_path)
