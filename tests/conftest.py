import signal

import pytest
from hypothesis import HealthCheck, settings

from voiceref.embedding import fetch_embedder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Started in the background, the suite ignores Ctrl-C, and so would every app that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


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
