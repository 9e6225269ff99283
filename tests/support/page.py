"""The app as a host starts it, and its page in a real browser."""

import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.virtual_table import wait_until

PATIENCE_MS = 60_000  # only keeps a broken test from hanging
MARKUP, FORMULA = "<img src=x onerror=alert(1)>", "=1+1"
# The pages ignore what is done too quickly. A test is quicker than anyone, so it has a clock of its own.
UNHURRIED = "window.time = 0; Date.now = () => (window.hurried ? time : (time += 1000));"


class App:
    """`voiceref` in a process of its own."""

    def __init__(self, *arguments, env=None, stdin=subprocess.DEVNULL):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "errors.log"
        command = [sys.executable, "-m", "voiceref", *map(str, arguments)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, env=env, stdin=stdin, stdout=subprocess.DEVNULL, stderr=log
            )

    @property
    def errors(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def address(self):
        def printed():
            assert self.process.poll() is None, self.errors
            return re.search(r"http://127\.0\.0\.1:\d+/\w+/", self.errors)

        return wait_until(printed, 120)[0]

    @property
    def port(self):
        return urlsplit(self.address).port

    def interrupt(self):
        """As Ctrl-C would, by a signal that no shell ignores. Returns the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()
        errors = self.errors
        self._folder.cleanup()
        assert "Traceback" not in errors, errors


@contextmanager
def in_a_hurry(page):
    """No time passes for the page meanwhile."""
    page.evaluate("time += 1000; window.hurried = true")
    yield
    page.evaluate("window.hurried = false")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, player):
    return page.locator(".seat", has=page.get_by_text(player, exact=True))


def add_players(page, *players):
    page.get_by_role("textbox").fill(", ".join(players))
    page.keyboard.press("Enter")
    expect(button(page, f"Remove {players[-1]}")).to_be_visible()


def start(page):
    button(page, "Start the game").click()
    expect(page.locator(".view.play")).to_be_visible()


def enter(page, text):
    """Type into the open dialog."""
    page.get_by_role("dialog").locator("input").fill(text)
    page.keyboard.press("Enter")


def press(page, key, command):
    """A command's key, once the app offers it."""
    expect(page.locator("#page").get_by_role("button", name=command).first).to_be_enabled()
    page.keyboard.press(key)


def drop(page, name, text):
    page.evaluate(
        """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        }""",
        [name, text],
    )


def answer(page, key, thing):
    """With no microphone: the player's number, then the object."""
    expect(page.locator(".seat-note")).to_have_text("Number keys: who rang")
    page.keyboard.press(key)
    enter(page, thing)
