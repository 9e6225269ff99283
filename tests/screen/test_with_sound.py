"""The sound check and a turn, from the virtual microphone through the real recogniser to the page."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from support.models import get_model
from support.page import button, seat, start
from support.sounds import Scene, hiss
from support.virtual_table import VirtualTable, wait_until

from voiceref.audio.bell.detector import load_bell
from voiceref.evening.settings import STORED, Settings, save_settings

pytestmark = pytest.mark.slow

COUNT_FLASHES = """() => {
    window.flashes = 0;
    const flash = document.getElementById("flash");
    new MutationObserver(() => (window.flashes += flash.matches(".on"))).observe(flash, { attributes: true });
}"""


@pytest.fixture
def table():
    with VirtualTable() as table:
        table.play(hiss(300), wait=False)  # A real microphone is never silent.
        yield table


def play_and_expect(table, sound, place, words):
    table.play(sound)
    expect(place).to_contain_text(re.compile(words, re.I))


def test_the_sound_check_and_a_spoken_answer(page, launch, table, tmp_path):
    get_model(model="tiny")
    rings = Scene().pause(1).ring(damped=True).pause(1).ring().pause(1.2).ring().pause(0.5).samples
    spoon, knife = (
        Scene().pause(1).answer(f"Anna, a {thing}.").pause(0.2).samples for thing in ("spoon", "knife")
    )
    save_settings(Settings(("Anna", "Peter"), model="tiny", answer_s=60))
    page.goto(launch("play", "--record", tmp_path / "evening.wav", env=table.env).address)
    button(page, "Sound").click()

    with table.record_speaker() as speaker:
        button(page, "Hear a sample").click()
        wait_until(lambda: speaker.loud_seconds > 0.3, 60)
    page.get_by_label("The referee’s voice").select_option(label="None: captions only")

    button(page, "Learn our bell").click()
    expect(page.locator(".check-bell")).to_contain_text("Ring three times")
    play_and_expect(table, rings, page.locator(".check-bell"), "The referee knows your bell")
    assert load_bell()

    button(page, "Try an answer").click()
    expect(page.locator(".check-practice")).to_contain_text("Anna, a spoon")
    play_and_expect(table, spoon, page.locator(".check-practice"), "spoon.*That’s how it’s done")

    start(page)
    expect(page.locator(".listening")).to_have_text("Listening● Recording")
    page.evaluate(COUNT_FLASHES)
    play_and_expect(table, knife, seat(page, "Anna").locator(".count"), "1 card")
    expect(page.locator(".heard")).to_contain_text(re.compile("knife", re.I))
    assert page.evaluate("flashes") >= 1

    table.stop_server()
    expect(page.locator(".listening")).to_contain_text("Microphone lost")


class StallingHub(BaseHTTPRequestHandler):
    """Sends the small files of a model, and half of its weights."""

    HALF = 2**22

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("ETag", '"0"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", 2 * self.HALF if "safetensors" in self.path else 0)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if "safetensors" in self.path:
            self.wfile.write(bytes(self.HALF))
            self.server.done.wait()


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as server:
        server.done = threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.done.set()
        server.shutdown()


def test_a_download_shows_its_progress_and_need_not_be_waited_for(page, launch, table, hub, tmp_path):
    save_settings(Settings(model="base", device="Last week's microphone", mute=True))
    app = launch(env=table.env | {"HF_ENDPOINT": hub, "VOICEREF_CACHE": str(tmp_path / "cache")})
    page.goto(app.address)
    expect(page.get_by_role("alert")).to_contain_text("the usual microphone is listening")
    expect(page.get_by_role("progressbar", name="whisper-base")).to_have_attribute("aria-valuenow", "50")

    button(page, "Start the game").click()
    button(page, "Back").click()
    button(page, "Start the game").click()
    button(page, "Play without the microphone").click()
    expect(page.locator(".listening")).to_have_text("No microphone")
    expect(page.locator(".seat .who")).to_have_text(["North", "South"])
    assert app.interrupt() == 0
    assert STORED.load().listens
