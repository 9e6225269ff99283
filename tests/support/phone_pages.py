"""The app in a process of its own, with its table screen and its guests' phones in a real browser."""

import json
import os
import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect
from support.page import UNHURRIED, App, button
from support.virtual_table import wait_until

from voiceref.storage.game_files import journals
from voiceref.storage.journal import read_game

INSECURE_HOST = "table.test"  # The browser maps it to loopback, and treats it as any plain HTTP site.
ON_LOOPBACK = ("--phones", "--phone-address", "127.0.0.1", "--phone-port", "0")
SIZES = [(320, 568), (390, 664), (360, 640)]
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


class Party:
    def __init__(self, browser, patience_ms):
        self._browser, self._patience_ms, self._contexts = browser, patience_ms, []
        self.app, self.phones, self.frames, self.faults = None, {}, {}, []

    def launch(self, *arguments):
        """Kills the app that was running."""
        if self.app:
            self.app.kill()
        self.app = App(*arguments, stdin=subprocess.PIPE)

    def type(self, *lines):
        self.app.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.app.process.stdin.flush()

    @property
    def link(self):
        def printed():
            assert self.app.process.poll() is None, self.app.errors
            return re.search(r"http://127\.0\.0\.1:\d+/[A-Z0-9]{6}\b", self.app.errors)

        return wait_until(printed, 120)[0]

    @property
    def state(self):
        return read_game(next(iter(journals()))).game.state

    def screen(self, address=None):
        page = self._page(viewport={"width": 1280, "height": 720})
        page.goto(address or self.app.address)
        return page

    def phone(self, player, link=None):
        """A page that has scanned the code. All that it is ever sent is kept in `frames`."""
        width, height = SIZES[len(self.phones) % len(SIZES)]
        page = self._page(viewport={"width": width, "height": height}, is_mobile=True, has_touch=True)
        self.phones[player], frames = page, self.frames.setdefault(player, [])
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(json.loads(data))))
        page.goto((link or self.link).replace("127.0.0.1", INSECURE_HOST))
        assert page.evaluate("isSecureContext") is False
        return page

    def seat(self, *players, link=None):
        for player in players:
            page = self.phone(player, link)
            button(page, player).tap()
            expect(page.get_by_role("heading", name=player)).to_be_visible()
        return [self.phones[player] for player in players]

    def look(self, name, *pages):
        """Nothing may stick out sideways. With PHONE_PICTURES set to a folder, pictures go there."""
        for number, page in enumerate(pages):
            assert page.evaluate(OVERFLOW) <= 0
            if folder := os.environ.get("PHONE_PICTURES"):
                page.screenshot(path=Path(folder) / f"{name}-{number}.png")

    def _page(self, **options):
        context = self._browser.new_context(reduced_motion="reduce", **options)
        self._contexts.append(context)
        context.set_default_timeout(self._patience_ms)
        context.add_init_script(UNHURRIED)
        own = (f"http://{INSECURE_HOST}:", "http://127.0.0.1:")
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        context.on("response", lambda response: response.status < 400 or self.faults.append(response.url))
        return context.new_page()

    def leave(self):
        """Before a listener in this process stops, or the pages would go on knocking."""
        for context in self._contexts:
            context.close()

    def close(self):
        self.leave()
        if self.app:
            self.app.kill()
