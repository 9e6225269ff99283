"""Downloading and installing a model, from a server of the test's own."""

import errno
import hashlib
import os
import random
import re
import shutil
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from filelock import FileLock
from huggingface_hub import close_session, constants
from support.hub import serving

from voiceref.problem import Message, Problem
from voiceref.storage import download
from voiceref.storage.install import PINS, Recipe, install
from voiceref.tts.catalogue import piper_model

WEIGHTS = random.Random(0).randbytes(300_000)
FILES = {"weights": WEIGHTS, "config.json": b"{}"}
PAGE = b"<html>Sign in to the hotel's wifi</html>"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    close_session()  # It reads the proxy settings once.
    with serving(dict(FILES)) as hub:
        checksums = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
        monkeypatch.setitem(PINS, "toy", {"repository": "some/toy", "revision": "abc", "files": checksums})
        point_at(hub.url, monkeypatch)
        yield hub
    close_session()


@pytest.fixture
def nobody():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unanswered.getsockname()[1]}"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "models" / "toy"


def point_at(url, monkeypatch):
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/{revision}/{filename}")


def copy(source, target):
    for name in FILES:
        shutil.copy(source / name, target)


def fetch(folder, progress=lambda *_: None, convert=copy):
    doing = Message("just", text="Fetching")
    install(Recipe(folder, folder.exists, convert, doing, doing), progress)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def left_beside(folder):
    return [path.name for path in folder.parent.iterdir() if path.suffix != ".lock"]


def leave(folder, name, data):
    workshop = folder.with_name(".toy.download")
    workshop.mkdir(parents=True)
    (workshop / name).write_bytes(data)


def test_every_pin_is_a_commit_or_a_site_with_checksums():
    for pin in (pin for name, pin in PINS.items() if name != "toy"):
        assert "site" in pin or re.fullmatch("[0-9a-f]{40}", pin["revision"])
        assert all(re.fullmatch("[0-9a-f]{64}", checksum) for checksum in pin.get("files", {}).values())


def test_two_at_once_download_the_pinned_revision_once(folder, hub):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(fetch, [folder, folder])) == [FILES, FILES]
    assert hub.asked == [("/some/toy/abc/weights", 0), ("/some/toy/abc/config.json", 0)]
    assert left_beside(folder) == ["toy"]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_leaves_no_model_and_goes_on_next_time(folder, hub, resumes):
    hub.stops_at, hub.resumes = 100_000, resumes
    with pytest.raises(Problem, match="Connect to the internet"):
        fetch(folder)
    assert not folder.exists()
    hub.stops_at = None
    assert fetch(folder) == FILES
    assert hub.asked[-2][1] == 100_000


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), Problem("just", text="Not wanted")])
def test_a_cancelled_download_loses_no_bytes(folder, hub, stop):
    def cancel(_doing, done, _total):
        if done > 100_000:
            raise stop

    with pytest.raises(type(stop)):
        fetch(folder, cancel)
    assert fetch(folder) == FILES
    assert hub.asked[1][1] > 100_000


def test_the_wait_for_another_process_can_be_cancelled(folder):
    def cancel(doing, *_):
        raise Problem("just", text=doing)

    with FileLock(folder.with_name(".toy.lock")), pytest.raises(Problem, match="Waiting for another"):
        fetch(folder, cancel)


def test_a_line_that_keeps_dropping_is_tried_while_it_brings_something(folder, hub):
    hub.at_a_time = 30_000
    assert fetch(folder) == FILES
    assert len(hub.asked) == 11


def test_a_busy_server_is_tried_again_ever_later_or_when_it_asks(folder, hub, waits):
    hub.faults = [
        (503, {}, PAGE),
        (500, {}, b""),
        (429, {"Retry-After": 7}, b""),
        (429, {"Retry-After": 900}, b""),
    ]
    assert fetch(folder) == FILES
    assert waits == [0.5, 1, 7, 30]


@pytest.mark.parametrize(("status", "tries"), [(503, 6), (404, 1), (403, 1)])
def test_a_lasting_refusal_is_reported(folder, hub, status, tries):
    hub.faults = [(status, {}, PAGE)] * 10
    with pytest.raises(Problem, match=f"error {status}"):
        fetch(folder)
    assert len(hub.asked) == tries


def test_a_sign_in_page_is_named_and_spoils_no_partial_download(folder, hub):
    leave(folder, "weights.part", WEIGHTS[:5000])
    hub.faults = [(200, {"Content-Type": "text/html"}, PAGE)]
    with pytest.raises(Problem, match="web page"):
        fetch(folder)
    assert fetch(folder) == FILES
    assert hub.asked[1][1] == 5000


@pytest.mark.parametrize("name", FILES)
def test_a_wrong_file_is_thrown_away(folder, hub, name):
    hub.files[name] = PAGE
    with pytest.raises(Problem, match=f"{name} was damaged"):
        fetch(folder)
    hub.files = FILES
    assert fetch(folder) == FILES


@pytest.mark.parametrize("name", ["config.json", "config.json.part", "weights", "weights.part"])
def test_a_page_that_an_earlier_run_saved_is_replaced(folder, name):
    leave(folder, name, PAGE)
    assert fetch(folder) == FILES


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (KeyError("vocab"), "toy could not be prepared"),
        (MemoryError(), "MemoryError"),
        (OSError(errno.ENOSPC, "No space left"), "is full. Free some space"),
        (OSError(errno.EROFS, "Read-only file system"), "Read-only file system. Make that folder writable"),
    ],
)
def test_a_failed_conversion_is_explained_and_leaves_nothing(folder, error, cause):
    def fail(source, target):
        copy(source, target)
        raise error

    with pytest.raises(Problem, match=cause):
        fetch(folder, convert=fail)
    assert left_beside(folder) == []


def test_a_cache_that_cannot_be_written(folder):
    folder.parent.write_text("a file, where a folder should be")
    with pytest.raises(Problem, match="Can't write into"):
        fetch(folder)


def test_no_network_is_not_waited_for(folder, nobody, monkeypatch, waits):
    point_at(f"http://{nobody}", monkeypatch)
    with pytest.raises(Problem, match="Connect to the internet"):
        fetch(folder)
    assert waits == []


def test_a_server_that_never_answers_is_given_up(folder, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(Problem, match="doesn't answer"):
        point_at(f"http://127.0.0.1:{mute.getsockname()[1]}", monkeypatch)
        fetch(folder)


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [("socks5", "SOCKS proxy"), ("http", "through the proxy"), ("gopher", "setting is wrong")],
)
def test_a_proxy_is_named_as_the_cause(folder, nobody, monkeypatch, scheme, cause):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{nobody}")
    with pytest.raises(Problem, match=cause):
        fetch(folder)


def test_offline_mode_is_named_as_the_cause(folder, hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(Problem, match="HF_HUB_OFFLINE"):
        fetch(folder)
    assert hub.asked == []


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_as_the_cause(folder, hub, tmp_path, monkeypatch):
    (tmp_path / "conf").write_text("[req]\ndistinguished_name = name\n[name]\n")
    make = "openssl req -config conf -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    point_at(hub.url.replace("http", "https"), monkeypatch)
    with pytest.raises(Problem, match="certificate of"):
        fetch(folder)


def test_a_voice_is_pinned_checked_and_healed(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    name = "pl_PL-toy-low"
    hub.files = {f"{name}.onnx": b"\x08weights", f"{name}.onnx.json": b"{}"}
    hub.faults = [(503, {}, b""), (200, {"ETag": "0" * 40}, b""), (200, {}, PAGE)]
    with pytest.raises(Problem, match="damaged"):
        piper_model(name)
    settings = piper_model(name).with_suffix(".onnx.json")
    settings.write_bytes(PAGE)
    assert piper_model(name).read_bytes() == b"\x08weights"
    assert settings.read_bytes() == b"{}"
    assert all(PINS["piper-voices"]["revision"] in path for path, _ in hub.asked)
    hub.asked.clear()
    piper_model(name)
    assert hub.asked == []
