"""What the table screen costs, as a share of one core, and how soon it shows a ring.

python benchmarks/screen.py     needs Chromium; twelve players, and 2,000 named objects for the last line
"""

import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
import timeit
from dataclasses import replace
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.scenes import GROUPS, Stage

from voiceref.game.records import Named
from voiceref.screen.game_view import game_view
from voiceref.screen.server import serving

SPELL_S = 15
RINGS = 15
NEXT_FLASH = """() => { window.flashed = new Promise((done) => {
    const observer = new MutationObserver(() => requestAnimationFrame(() => done(Date.now())));
    observer.observe(document.getElementById("flash"), { attributes: true });
}); }"""


def shares(stage, browser, loud):
    """Of the server's thread, and of all the browser's processes."""
    server = next(thread for thread in threading.enumerate() if thread.name == "screen")
    session, chance = browser.new_browser_cdp_session(), Random(1)

    def used():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return time.clock_gettime(time.pthread_getcpuclockid(server.ident)), sum(
            p["cpuTime"] for p in processes
        )

    before, began = used(), time.monotonic()
    while time.monotonic() - began < SPELL_S:
        stage.level = chance.random() if loud else 0.1
        time.sleep(0.05)
    return [(after - was) / (time.monotonic() - began) for was, after in zip(before, used(), strict=True)]


def flash_delay(stage, page):
    time.sleep(0.6)
    page.evaluate(NEXT_FLASH)
    rang = time.time()
    stage.table.flash()
    return page.evaluate("flashed") - 1000 * rang


def main():
    stage = Stage()
    with serving(stage) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        stage.show("objecto-open", GROUPS[12], page, address)
        time.sleep(5)
        for room, loud in (("quiet room", False), ("level always changing", True)):
            server, drawing = shares(stage, browser, loud)
            print(f"{room}: server {server:.1%}, browser {drawing:.1%} of one core")
        delays = [flash_delay(stage, page) for _ in range(RINGS)]
        print(f"ring to flash: median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms")
    state = stage.table.state
    long = replace(state, named=tuple(Named(f"thing {n}", 1, -n) for n in range(2_000)))
    usual, most = (min(timeit.repeat(lambda s=s: game_view(s), number=1, repeat=20)) for s in (state, long))
    print(f"one view of the game: {1000 * usual:.1f} ms; with 2,000 objects {1000 * most:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["VOICEREF_HOME"]:
        main()
