"""Which models each language gets."""

import logging
import os
import shutil
import threading
from pathlib import Path

import pytest
from support import parakeet
from support.app import run
from support.models import choose_model, open_recognizer
from support.virtual_table import wait_until

from voiceref.asr.engines import choosing as engines
from voiceref.asr.engines import store
from voiceref.asr.engines.choosing import choose_second, megabytes_to_fetch
from voiceref.asr.engines.combined import Combined
from voiceref.asr.engines.store import PARAKEET, VOSK_OFFERS
from voiceref.evening.equipment import Equipment
from voiceref.evening.settings import Settings
from voiceref.languages import ENGLISH, find_language
from voiceref.problem import Message, Problem

FRENCH, POLISH = find_language("fr"), find_language("pl")
WHISPER = store.WHISPER_FILES


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    monkeypatch.setattr(store, "shelves", lambda: [tmp_path / "models"])
    return tmp_path / "models"


@pytest.fixture
def opened(shelf, monkeypatch):
    """With Whisper small installed; opening gives the models' names."""
    pretend(shelf / "whisper-small", *WHISPER)
    monkeypatch.setattr(engines, "open_model", lambda model, _: Names([model.name]))
    monkeypatch.setattr("voiceref.asr.engines.parakeet.Parakeet", lambda folder, _: folder.name)


class Names(list, Combined):
    join = list.append


def pretend(folder, *files):
    folder.mkdir(parents=True)
    for name in files:
        (folder / name).touch()
    return folder


@pytest.mark.parametrize("language", [ENGLISH, FRENCH, POLISH], ids=lambda language: language.code)
def test_no_model_of_another_language_is_picked(shelf, language):
    own = VOSK_OFFERS[language.code]
    pretend(shelf / PARAKEET.folder, "parakeet-1-encoder.onnx", "tokenizer.json")
    for name in {"vosk-model-de-0.21", *(offer.folder for offer in VOSK_OFFERS.values())} - {own.folder}:
        pretend(shelf / name, "final.mdl")
    assert choose_model(language=language) == store.OFFERS["small"]
    assert choose_model("vosk", language=language) == choose_model(model="vosk", language=language) == own
    folder = pretend(shelf / own.folder, "final.mdl")
    assert choose_model("vosk", language=language).path == folder


def test_parakeet_is_wanted_unless_another_model_is_chosen_in_a_language_that_needs_it(shelf):
    assert choose_second("auto", None, FRENCH) == choose_second("auto", None, POLISH) == PARAKEET
    assert megabytes_to_fetch(None, POLISH) == megabytes_to_fetch(None, ENGLISH) + PARAKEET.download_mb
    for asked in [("auto", None, ENGLISH), ("auto", "small", FRENCH), ("whisper", None, FRENCH)]:
        assert choose_second(*asked) is None
    pretend(shelf / "whisper-base", *WHISPER)
    assert choose_second("auto", None, FRENCH) == PARAKEET
    with pytest.raises(Problem, match="beside Whisper"):
        choose_model(model="parakeet")


def test_it_is_fetched_with_its_size_shown_first_and_the_original_is_deleted(
    opened, shelf, tmp_path, monkeypatch
):
    parakeet.publish(tmp_path)
    steps = []

    def download(url, path, *_):
        steps.append(url)
        path.parent.mkdir(exist_ok=True)
        shutil.copy(tmp_path / path.name, path)

    monkeypatch.setattr("voiceref.storage.download.download", download)
    names = open_recognizer(progress=lambda doing, *_: steps.append(str(doing)), language=FRENCH)
    assert names == ["whisper-small", PARAKEET.folder]
    assert "2510 MB" in steps[0]
    assert "nvidia/parakeet-tdt-0.6b-v3" in steps[1]
    assert not list(shelf.rglob("*.safetensors"))
    assert megabytes_to_fetch(None, POLISH) == 0


def test_whisper_serves_alone_if_parakeet_cannot_be_had(opened, monkeypatch, caplog):
    def download(*_):
        raise Problem("download_unreachable", host="the hub")

    monkeypatch.setattr("voiceref.storage.download.download", download)
    monkeypatch.setattr(engines, "log", logging.getLogger("test"))
    assert open_recognizer(progress=lambda *_: None, language=POLISH) == ["whisper-small"]
    assert "without Parakeet" in caplog.text
    assert store.installed(PARAKEET) is None


def test_parakeet_arrives_in_the_background_and_joins_when_it_is_ready(opened, shelf, monkeypatch):
    may_finish = threading.Event()

    def fetch(offer, progress):
        progress(Message("downloading_model", model=offer.folder, mb=offer.download_mb), 1, 4)
        may_finish.wait(60)
        return store.Model("parakeet", shelf / offer.folder)

    monkeypatch.setattr(engines, "fetch", fetch)
    monkeypatch.setattr("voiceref.embedding.fetch_embedder", lambda _: None)
    equipment, french = Equipment(), Settings(language="fr")
    recognizer = equipment.load_model(french).future.result(60)
    equipment.load_extras(french)
    coming = wait_until(lambda: equipment.model_status.progress)
    assert (equipment.model_status.ready, "2510 MB" in str(coming.doing), coming.part) == (True, True, 0.25)
    assert recognizer == ["whisper-small"]
    may_finish.set()
    equipment.extras.future.result(60)
    assert recognizer == ["whisper-small", PARAKEET.folder]
    assert equipment.load_model(Settings()).future.result(60) == ["whisper-small"]


def test_a_recorded_game_waits_for_no_optional_download(opened, monkeypatch, caplog):
    monkeypatch.setattr(engines, "fetch", None)
    settings = Settings(language="fr", recording=Path("evening.wav"))
    assert Equipment().load_model(settings).future.result(60) == ["whisper-small"]
    assert "models auto --language fr" in caplog.text


def test_the_new_models_are_listed_and_erased(shelf):
    folder = pretend(shelf / PARAKEET.folder, "parakeet-1-encoder.onnx", "tokenizer.json")
    listed = run("models", env=os.environ, cwd=shelf).stdout
    assert all(name in listed for name in (folder.name, "models vosk-fr", "models vosk-pl"))
    assert run("erase", "--models", "--yes", env=os.environ, cwd=shelf).returncode == 0
    assert not folder.exists()
