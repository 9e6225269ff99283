from contextlib import ExitStack

import pytest
from support.evenings import running
from support.page import PATIENCE_MS, UNHURRIED, App
from support.scenes import Stage

from voiceref.evening.evening import Evening
from voiceref.evening.settings import Settings, save_settings
from voiceref.screen.server import serving


@pytest.fixture
def page(browser):
    """Fails its test on any script error, alert, or request that leaves the app."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(UNHURRIED)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def stage(page):
    """A game whose clock stands still, served from this process. `stage.open()` shows it."""
    stage = Stage()
    stage.seat(("Anna", "Peter", "Sophie"))
    with serving(stage) as stage.address:
        stage.open = lambda: (page.goto(stage.address), page.wait_for_selector(".view"))
        yield stage
        page.goto("about:blank")


@pytest.fixture
def set_up(page):
    """Opens the page on a real evening in this process, with no microphone and no voice."""
    with ExitStack() as stack:

        def set_up(*players, **options):
            settings = Settings(players, deaf=True, mute=True, **options)
            evening = Evening(settings)
            address = stack.enter_context(serving(evening))
            stack.enter_context(running(evening))
            stack.callback(page.goto, "about:blank")
            page.goto(address)
            page.wait_for_selector(".view.setup")
            return evening

        yield set_up


@pytest.fixture
def launch():
    apps = []

    def launch(*arguments, **options):
        apps.append(App(*arguments, **options))
        return apps[-1]

    yield launch
    for app in apps:
        app.kill()


@pytest.fixture
def by_hand():
    """Settings for a table with no microphone and no voice."""

    def remember(*players, **options):
        save_settings(Settings(players, deaf=True, mute=True, **options))

    return remember
