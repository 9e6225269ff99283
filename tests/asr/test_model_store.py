"""Choosing and fetching models. Vosk's download is from a server of the test's own."""

import hashlib
import io
import os
import random
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download
from support.app import run
from support.sounds import speech

from voiceref.asr.engines import store
from voiceref.asr.engines.choosing import choose_model, get_model, open_recognizer
from voiceref.asr.heard import Expectation
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.problem import Problem
from voiceref.storage.download import download, from_hub

VOSK = store.OFFERS["vosk"]
WEIGHTS = random.Random(0).randbytes(300_000)
WHISPER_FILES = ("model.bin", "encoder.onnx", "tokenizer.json")


def zipped(name=f"{VOSK.folder}/am/final.mdl"):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, WEIGHTS)
    return data.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        self.send_header("ETag", self.server.checksum)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()

    def do_GET(self):
        server = self.server
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.asked.append(asked)
        start = asked if server.resumes else 0
        self.send_response(server.error or (416 if start >= len(server.body) else 206 if start else 200))
        self.send_header("Content-Length", str(len(server.body[start:])))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(server.body) - 1}/{len(server.body)}")
        self.end_headers()
        self.wfile.write(server.body[start : server.stops_at][: server.at_a_time])

    def log_message(self, *_):
        pass


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """The only place with models in it, and empty."""
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "shelves", lambda: [tmp_path / "cache" / "models"])
    return tmp_path / "cache" / "models"


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(body=zipped(), asked=[], resumes=True, error=None, stops_at=None, at_a_time=None)
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None))  # between tries
        monkeypatch.setattr(store, "VOSK_MODELS_URL", server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fetch(progress=lambda *_: None):
    return get_model("vosk", None, progress)


def weights_of(model):
    return (model.path / "am" / "final.mdl").read_bytes()


def pretend(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("not really")
    return folder


def test_a_download_shows_its_size_and_progress_and_happens_once(shelf, server):
    told = []
    assert weights_of(fetch(lambda *news: told.append(news))) == WEIGHTS
    assert (f"Downloading {VOSK.folder} (41 MB)", len(server.body), len(server.body)) in told
    assert fetch() == store.installed_models()[0]
    assert server.asked == [0]
    assert not list(shelf.glob("*.download"))


def test_a_broken_download_leaves_no_model_and_goes_on_next_time(shelf, server):
    server.stops_at = 100_000
    with pytest.raises(Problem, match="Connect to the internet"):
        fetch()
    assert store.installed_models() == []
    server.stops_at = None
    assert weights_of(fetch()) == WEIGHTS
    assert 0 < server.asked[-1] <= 100_000


def test_ctrl_c_leaves_no_model_and_loses_no_bytes(shelf, server):
    def interrupt(_doing, done, _total):
        if done > 100_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(interrupt)
    assert store.installed_models() == []
    assert weights_of(fetch()) == WEIGHTS
    assert server.asked[-1] > 0


def test_a_line_that_keeps_dropping_is_tried_while_it_brings_something(shelf, server):
    server.at_a_time = 70_000
    assert weights_of(fetch()) == WEIGHTS
    assert len(server.asked) == 5


def test_a_server_that_cannot_resume_starts_again(shelf, server):
    server.stops_at, server.resumes = 100_000, False
    with pytest.raises(Problem):
        fetch()
    server.stops_at = None
    assert weights_of(fetch()) == WEIGHTS


@pytest.mark.parametrize(
    "body",
    [b"<html>Log in to the hotel's wifi</html>", zipped().replace(WEIGHTS[:9], bytes(9)), zipped("README")],
    ids=["a portal", "damaged", "no model"],
)
def test_a_bad_archive_is_thrown_away(shelf, server, body):
    server.body = body
    with pytest.raises(Problem, match="damaged or holds no model"):
        fetch()
    assert store.installed_models() == []
    server.body = zipped()
    assert weights_of(fetch()) == WEIGHTS


def test_a_refusal_is_reported(shelf, server):
    server.error, server.body = 503, b"Down for maintenance"
    with pytest.raises(Problem, match="error 503"):
        fetch()


def test_a_file_from_the_hub_is_cancelled_resumed_and_checked(tmp_path, server, monkeypatch):
    def cancel(done, total):
        if done > total / 2:
            raise Problem("just", text="No longer wanted.")

    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{filename}")
    server.checksum = "0" * 64
    with pytest.raises(Problem, match="damaged"):
        from_hub("some/one", "deep/file", tmp_path)
    server.checksum = hashlib.sha256(server.body).hexdigest()
    with pytest.raises(Problem, match="No longer wanted"):
        from_hub("some/one", "deep/file", tmp_path, cancel)
    assert from_hub("some/one", "deep/file", tmp_path).read_bytes() == server.body
    assert server.asked[-1] > 0


def test_a_server_that_never_answers_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(Problem, match="doesn't answer"):
        download(f"http://127.0.0.1:{mute.getsockname()[1]}", tmp_path / "file", lambda *_: None)


def test_two_at_once_download_once(shelf, server):
    with ThreadPoolExecutor() as pool:
        first, second = pool.submit(fetch), pool.submit(fetch)
    assert weights_of(first.result()) == weights_of(second.result()) == WEIGHTS
    assert server.asked == [0]


def test_a_cache_that_cannot_be_written(shelf):
    shelf.parent.write_text("a file, where a folder should be")
    with pytest.raises(Problem, match="VOICEREF_CACHE"):
        fetch()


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


def test_whisper_is_fetched_converted_and_hears(tmp_path, request):
    said = resample(speech("Good morning, everybody.", "Peter"), RATE, SPEECH_RATE)
    shelf = request.getfixturevalue("shelf")
    recognizer = open_recognizer("whisper", "tiny", lambda *_: None)
    assert "good morning" in recognizer.transcribe(said, Expectation(wants="command"))[0].text.lower()
    assert not list(shelf.rglob("*.safetensors"))


def test_auto_takes_the_best_whisper_installed_then_vosk_and_else_fetches_whisper_small(shelf):
    assert choose_model() == store.OFFERS["small"]
    own = pretend(shelf / "my-vosk", "am/final.mdl")
    assert choose_model() == choose_model(model="my-vosk") == store.Model("vosk", own)
    assert choose_model("whisper") == store.OFFERS["small"]
    for name in ("own-whisper", "whisper-tiny", "whisper-base", "whisper-small"):
        whisper = pretend(shelf / name, *WHISPER_FILES)
        assert choose_model() == choose_model("whisper") == store.Model("whisper", whisper)
    assert choose_model("vosk").path == own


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


def test_the_list_shows_models_beside_the_user_and_those_on_offer(tmp_path):
    pretend(tmp_path / "models" / "my-vosk", "am/final.mdl")
    listed = run("models", env=os.environ | {"VOICEREF_CACHE": str(tmp_path / "cache")}, cwd=tmp_path).stdout
    assert listed.startswith("my-vosk")
    assert listed.splitlines()[0].endswith("(the default)")
    assert "`voiceref models small` downloads 970 MB" in listed
