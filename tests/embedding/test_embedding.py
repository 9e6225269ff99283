import numpy as np
import pytest
from typer.testing import CliRunner

from voiceref.cli.models import commands
from voiceref.embedding import Embedder, embedder, fetch_embedder, is_installed, model_folder
from voiceref.problem import Problem

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def model():
    fetch_embedder()
    return embedder()


def test_one_meaning_lies_close_in_three_languages(model):
    first, *same, other = model.embed(
        ["Who is winning?", "Who is in the lead?", "Qui gagne ?", "Kto wygrywa?", "Pass the salt."]
    )
    assert min(same @ first) > other @ first + 0.3


def test_rows_are_of_unit_length_in_order_whatever_their_company(model):
    texts = ["a rather long sentence about a kettle on a stove", "", "tea", "word " * 500] * 10
    rows = model.embed(texts)
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-5)
    assert all(row @ model.embed([text])[0] > 0.99 for row, text in zip(rows[:4], texts, strict=False))
    assert model.embed([]).shape == (0, rows.shape[1])


def test_kept_rows_are_read_back_and_made_again_when_damaged(model, tmp_path, monkeypatch):
    monkeypatch.setattr(model, "_kept", tmp_path / "kept")
    rows = model.embed_kept(["tea", "coffee"])
    (file,) = (tmp_path / "kept").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    assert np.array_equal(model.embed_kept(["tea", "coffee"]), rows)
    monkeypatch.delattr(Embedder, "embed")
    assert np.array_equal(model.embed_kept(["tea", "coffee"]), rows)


def test_a_missing_or_damaged_model_is_none(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    assert embedder() is None
    model_folder().mkdir(parents=True)
    for name in ("model.bin", "config.json", "vocabulary.json", "tokenizer.json"):
        (model_folder() / name).write_text("cut short")
    assert embedder() is None
    assert "going on without it" in caplog.text


def test_the_size_is_told_first_and_a_cancelled_fetch_installs_nothing(tmp_path, monkeypatch):
    def cancel(doing, *_):
        raise Problem("just", text=doing)

    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    with pytest.raises(Problem, match="480 MB"):
        fetch_embedder(cancel)
    assert not is_installed()


def test_auto_goes_on_when_the_model_cannot_be_fetched_but_asking_by_name_fails(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    (tmp_path / "embedding").touch()
    (tmp_path / "models" / "mine").mkdir(parents=True)
    (tmp_path / "models" / "mine" / "final.mdl").touch()
    assert "`voiceref models meaning` downloads 480 MB" in CliRunner().invoke(commands, []).output
    auto = CliRunner().invoke(commands, ["auto"])
    assert auto.exit_code == 0
    assert "start without the meaning model" in auto.output
    with pytest.raises(Problem, match="Make that folder writable"):
        CliRunner().invoke(commands, ["meaning"], catch_exceptions=False)
