"""Choosing and fetching speech models."""

import hashlib
import io
import os
import socket
import zipfile

import pytest
from support.app import run
from support.hub import serving
from support.models import choose_model, get_model, open_recognizer
from support.sounds import speech

from voiceref.asr.engines import store
from voiceref.asr.engines.store import WHISPER_FILES
from voiceref.asr.heard import Expectation
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.problem import Problem
from voiceref.storage.install import PINS

VOSK = store.OFFERS["vosk"]


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """The only place with models in it, and empty."""
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "shelves", lambda: [tmp_path / "cache" / "models"])
    return tmp_path / "cache" / "models"


def pretend(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("not really")
    return folder


def test_a_vosk_model_is_unpacked_with_its_size_shown_and_only_once(shelf, monkeypatch):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(f"{VOSK.folder}/am/final.mdl", "weights")
    name, zipped, told = f"{VOSK.folder}.zip", data.getvalue(), []
    with serving({name: zipped}) as hub:
        pin = {"site": hub.url, "files": {name: hashlib.sha256(zipped).hexdigest()}}
        monkeypatch.setitem(PINS, VOSK.folder, pin)
        model = get_model("vosk", None, lambda doing, *sizes: told.append((str(doing), *sizes)))
        assert store.fetch(VOSK, print) == model
    assert (model.path / "am" / "final.mdl").read_text() == "weights"
    assert (f"Downloading {VOSK.folder} (41 MB)", len(zipped), len(zipped)) in told
    assert len(hub.asked) == 1


def test_every_offer_is_pinned():
    assert {offer.folder for offer in store.ALL_OFFERS} <= set(PINS)


def test_a_whisper_without_its_decoder_graphs_is_not_installed(shelf):
    pretend(shelf / "whisper-small", "model.bin", "encoder.onnx", "tokenizer.json")
    assert store.installed(store.OFFERS["small"]) is None
    pretend(shelf / "whisper-small", "decoder-1-sound.onnx", "decoder-1-step.onnx")
    assert store.installed(store.OFFERS["small"])


def test_a_parakeet_with_a_web_page_for_its_tokenizer_is_not_installed(shelf):
    folder = pretend(shelf / store.PARAKEET.folder, "parakeet-1-encoder.onnx", "tokenizer.json")
    assert store.installed(store.PARAKEET)
    (folder / "tokenizer.json").write_text("\n<!DOCTYPE html>")
    assert store.installed(store.PARAKEET) is None


def test_no_network_on_the_first_run(tmp_path):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        offline = {
            "HF_ENDPOINT": f"http://127.0.0.1:{nobody.getsockname()[1]}",
            "VOICEREF_CACHE": str(tmp_path),
        }
        done = run("models", "tiny", env=os.environ | offline, cwd=tmp_path)
    assert done.returncode == 1
    assert "Connect to the internet" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_whisper_is_fetched_converted_and_hears(tmp_path, request):
    said = resample(speech("Good morning, everybody.", "Peter"), RATE, SPEECH_RATE)
    shelf = request.getfixturevalue("shelf")
    recognizer = open_recognizer("whisper", "tiny", lambda *_: None)
    assert "good morning" in recognizer.transcribe(said, Expectation(wants="command"))[0].text.lower()
    assert not list(shelf.rglob("*.safetensors"))


def test_a_game_takes_whisper_small_whatever_else_is_installed(shelf):
    own = pretend(shelf / "my-vosk", "am/final.mdl")
    for name in ("own-whisper", "whisper-tiny", "whisper-base"):
        pretend(shelf / name, *WHISPER_FILES)
        assert choose_model() == choose_model("whisper") == store.OFFERS["small"]
    assert choose_model("vosk") == choose_model(model="my-vosk") == store.Model("vosk", own)
    small = pretend(shelf / "whisper-small", *WHISPER_FILES)
    assert choose_model() == store.Model("whisper", small)


def test_offline_the_best_that_is_installed_serves_and_says_so(shelf, monkeypatch, caplog):
    def offline(*_):
        raise Problem("download_unreachable", host="the hub")

    monkeypatch.setattr("voiceref.asr.engines.choosing.fetch", offline)
    monkeypatch.setattr("voiceref.asr.engines.choosing.open_model", lambda model, _: model.name)
    with pytest.raises(Problem, match="the hub"):
        open_recognizer()
    for name in ("whisper-tiny", "whisper-base"):
        pretend(shelf / name, *WHISPER_FILES)
    assert (open_recognizer(), "whisper-base listens" in caplog.text) == ("whisper-base", True)
    with pytest.raises(Problem, match="the hub"):
        open_recognizer(model="small")


def test_a_model_may_be_any_folder(shelf, tmp_path):
    folder = pretend(tmp_path / "Zoë's model", *WHISPER_FILES)
    assert choose_model(model=str(folder)) == store.Model("whisper", folder)


@pytest.mark.parametrize(
    ("engine", "model", "cause"),
    [("siri", None, "no engine"), ("auto", "huge", "no speech model"), ("vosk", "base", "for whisper")],
)
def test_a_wrong_choice_is_explained(shelf, engine, model, cause):
    with pytest.raises(Problem, match=cause):
        choose_model(engine, model)


@pytest.mark.parametrize("files", [WHISPER_FILES, ("am/final.mdl",)])
def test_a_damaged_model_is_named(shelf, files):
    with pytest.raises(Problem, match="broken"):
        open_recognizer(model=str(pretend(shelf / "broken", *files)))


def test_the_list_shows_the_cache_and_the_offers_and_ignores_the_current_folder(tmp_path):
    pretend(tmp_path / "models" / "stray", "am/final.mdl")
    pretend(tmp_path / "cache" / "models" / "my-vosk", "am/final.mdl")
    listed = run("models", env=os.environ | {"VOICEREF_CACHE": str(tmp_path / "cache")}, cwd=tmp_path).stdout
    assert listed.startswith("my-vosk")
    assert "stray" not in listed
    assert "`voiceref models small` downloads 970 MB (the default)" in listed
