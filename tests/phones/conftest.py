import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.phone_pages import INSECURE_HOST, Party

PATIENCE_MS = 60_000  # only keeps a broken test from hanging


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    flags = [f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def party(browser):
    """Fails its test on any script error, alert, missing file or request that leaves the app."""
    party = Party(browser, PATIENCE_MS)
    yield party
    party.close()
    assert party.faults == []
