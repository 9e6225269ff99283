import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright
from support.page import PATIENCE_MS
from support.phone_pages import INSECURE_HOST

from voiceref.embedding import fetch_embedder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Started in the background, the suite ignores Ctrl-C, and so would every app that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The tests fetch small models and render speech. None of that may reach the cache that games read.
os.environ["VOICEREF_CACHE"] = str(Path(__file__).parents[1] / ".test-cache")
os.environ.pop("VOICEREF_LANGUAGE", None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own games, bell or voices."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICEREF_HOME", str(folder))
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    flags = [f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def quick_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def models(request, monkeypatch, quick_cache):
    """A slow test has the meaning model. Any other has no model at all, whatever ran before it."""
    if request.node.get_closest_marker("slow"):
        fetch_embedder()
    else:
        monkeypatch.setenv("VOICEREF_CACHE", str(quick_cache))
        monkeypatch.setattr("voiceref.dialogue.requests.meaning._loaded", {})
