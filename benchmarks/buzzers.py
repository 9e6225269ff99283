"""How often the earlier of two close presses wins, and how soon the table screen shows it.

python benchmarks/buzzers.py [RACES]     needs Chromium; all on loopback

Twelve phones, each with a clock that is hours out and drifts, play over real sockets. Every message, either
way, is held back for 0 to 150 ms, but never overtakes another. Two phones press 40 ms apart.
"""

import asyncio
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from playwright.async_api import async_playwright
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.evenings import in_turn
from support.phones import room_for

from voiceref import Setup, moves
from voiceref.game.setup import Times
from voiceref.screen.server import serving

NAMES = tuple(f"Player {letter}" for letter in "ABCDEFGHIJKL")
LONGEST_DELAY_S, APART_S, DRIFT = 0.15, 0.04, 100e-6
NEXT_RINGER = """() => { window.shown = new Promise((done) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(".seat.is-rang")) return;
        observer.disconnect();
        requestAnimationFrame(() => done(Date.now()));
    });
    observer.observe(document.body, { attributes: true, subtree: true });
}); }"""


class SlowLine:
    """One direction of a phone's connection."""

    def __init__(self, chance, deliver):
        self._chance, self._deliver, self._waiting = chance, deliver, asyncio.Queue()

    def put(self, message):
        self._waiting.put_nowait((time.monotonic() + self._chance.uniform(0, LONGEST_DELAY_S), message))

    async def run(self):
        while True:
            due, message = await self._waiting.get()
            await asyncio.sleep(due - time.monotonic())
            await self._deliver(message)


class Phone:
    def __init__(self, name, chance):
        self.name, self._chance = name, chance
        self._ahead, self._rate = chance.uniform(0, 1e5), 1 + chance.uniform(-DRIFT, DRIFT)
        self.armed = asyncio.Event()

    def stamp(self, moment):
        return moment * self._rate + self._ahead

    async def run(self, link):
        host = urlsplit(link).netloc
        async with connect(f"ws://{host}/seat", origin=f"http://{host}", proxy=None) as socket:
            self._up, down = SlowLine(self._chance, socket.send), SlowLine(self._chance, self._receive)
            self.send("hello", code=link.rpartition("/")[2])
            self.send("sit", player=self.name)
            async with asyncio.TaskGroup() as lines:
                lines.create_task(self._up.run())
                lines.create_task(down.run())
                async for frame in socket:
                    down.put(json.loads(frame))

    def send(self, do, **fields):
        self._up.put(json.dumps({"do": do, **fields}))

    async def _receive(self, message):
        if "ping" in message:
            self.send("pong", number=message["ping"], at=self.stamp(time.monotonic()))
        elif own := message.get("view", {}).get("own"):
            (self.armed.set if "ring" in own["actions"] else self.armed.clear)()


async def race(evening, page, phones, chance):
    """Whether the earlier press won, and the milliseconds from it to the frame that shows the winner."""
    await asyncio.sleep(chance.uniform(0.4, 0.8))  # thinking
    await asyncio.gather(*(phone.armed.wait() for phone in phones))
    await page.wait_for_selector(".seat.is-rang", state="detached")
    await page.evaluate(NEXT_RINGER)
    first, second = chance.sample(phones, 2)
    began, pressed = time.time(), time.monotonic()
    first.send("act", action="ring", at=first.stamp(pressed))
    await asyncio.sleep(APART_S)
    second.send("act", action="ring", at=second.stamp(pressed + APART_S))
    delay = await page.evaluate("shown") - 1000 * began
    was_fair = evening.table.state.ring.player == first.name
    await asyncio.to_thread(in_turn, evening, evening.table.play, moves.Skip())
    return was_fair, delay


async def play(room, address, count):
    chance = Random(1)
    phones = [Phone(name, chance) for name in NAMES]
    running = [asyncio.create_task(phone.run(room.link)) for phone in phones]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page()
        await asyncio.sleep(3)  # The phones' clocks are set while people sit down.
        await page.goto(address)
        await page.wait_for_selector(".seat")
        results = [await race(room.evening, page, phones, chance) for _ in range(count)]
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
    return results


def main(count):
    with room_for(Setup(NAMES, times=Times(answer=600, idle=600))) as room, serving(room.evening) as address:
        results = asyncio.run(play(room, address, count))
    fair, delays = sum(won for won, _ in results), sorted(delay for _, delay in results)
    print(f"the earlier press won {fair} of {count} races ({fair / count:.1%})")
    print(
        f"press to screen: median {statistics.median(delays):.0f} ms, "
        f"95th percentile {delays[int(0.95 * count)]:.0f} ms, worst {delays[-1]:.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["VOICEREF_HOME"]:
        main(int(sys.argv[1]) if sys.argv[1:] else 200)
