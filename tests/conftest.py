import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture(scope="session", autouse=True)
def sentence_model():
    """Or what the referee understands would depend on which test came first."""
    fetch_embedder(lambda *_: None)
