import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from support.sounds import Scene, hiss
from support.virtual_table import VirtualTable, wait_until

from voiceref.audio.bell.detector import BellDetector
from voiceref.audio.devices.listing import Device, find_microphone, list_microphones
from voiceref.audio.devices.microphone import SLEPT_S, Microphone
from voiceref.audio.devices.speaker import Speaker
from voiceref.audio.sound import RATE, Fault, Recovered
from voiceref.problem import Problem

pytestmark = pytest.mark.slow


class Listening:
    """What a microphone has delivered so far."""

    def __init__(self, microphone):
        self.microphone = microphone
        self.news, self.rings, self.seconds = [], [], 0
        self.loudest_played = 0

    def run(self):
        detector = BellDetector(None)
        for block in self.microphone.blocks():
            if isinstance(block, np.ndarray):
                self.rings += detector.feed(block)
                self.seconds += len(block) / RATE
                if self.microphone.played is not None:
                    self.loudest_played = max(self.loudest_played, self.microphone.played.max())
            else:
                self.news.append(block)

    def expect(self, *news):
        wait_until(lambda: self.news and self.news[-1] in news)


@pytest.fixture
def table(monkeypatch):
    with VirtualTable() as table:
        table.install(monkeypatch)
        yield table


@contextmanager
def listening(speaker=None):
    heard = Listening(Microphone(speaker=speaker))
    thread = threading.Thread(target=heard.run, daemon=True)
    thread.start()
    try:
        yield heard
    finally:
        heard.microphone.close()
        thread.join(30)
    assert not thread.is_alive()


@pytest.fixture
def heard(table):
    """A microphone that hears a quiet room, on one stream with the speaker as in a game."""
    table.play(hiss(60), wait=False)
    with closing(Speaker()) as speaker, listening(speaker) as heard:
        wait_until(lambda: heard.seconds and heard.news[-1:] in ([], [Recovered()]))
        heard.speaker = speaker
        yield heard


@pytest.fixture
def patient(monkeypatch):
    """A stall of the machine is no fault. One would move the speaker to a stream of its own."""
    for limit in ("microphone.FROZEN_S", "microphone.SLEPT_S", "speaker.FROZEN_S", "health.SILENT_S"):
        monkeypatch.setattr(f"voiceref.audio.devices.{limit}", 60)


def assert_recovers(table, heard):
    table.play(hiss(60), wait=False)
    heard.expect(Recovered())
    table.play(Scene().pause(0.1).ring(damped=True).pause(0.3).samples)
    assert wait_until(lambda: heard.rings)


def test_an_idle_microphone_is_announced_and_the_ring_that_wakes_it_is_heard(table):
    with listening() as heard:
        heard.expect(Fault("silent"))
        table.play(Scene(hiss_db=None).ring(damped=True).pause(0.3).samples)
        wait_until(lambda: heard.rings)
        assert heard.news == [Fault("silent"), Recovered()]


def test_unplugged_and_plugged_in_again(table, heard):
    table.unplug()
    heard.expect(Fault("unplugged"), Fault("silent"))
    before = heard.seconds
    wait_until(lambda: heard.seconds > before + 0.3)  # The table's clock runs on.
    table.plug_in()
    assert_recovers(table, heard)


def test_the_speaker_plays_through_the_microphones_stream_and_outlives_it(patient, table, heard):
    with table.record_speaker() as speaker:
        heard.speaker.play(hiss(0.3, db=-20))
        wait_until(lambda: speaker.loud_seconds and heard.loudest_played > 0.1)
        speaker.wait_for_quiet(0.3)
        before = speaker.loud_seconds
        heard.microphone.close()
        heard.speaker.play(hiss(0.3, db=-20))
        assert wait_until(lambda: speaker.loud_seconds > before)


def test_a_frozen_sound_server(table, heard):
    table.freeze()
    heard.expect(Fault("frozen"))
    table.thaw()
    assert_recovers(table, heard)


def test_a_sound_server_that_dies_and_starts_again(table, heard):
    table.stop_server()
    heard.expect(Fault("unplugged"), Fault("frozen"))
    table.start_server()
    assert_recovers(table, heard)


def test_clipping(table, heard):
    noise = table.play(hiss(60, db=0).clip(-1, 1), wait=False)
    heard.expect(Fault("clipping"))
    assert heard.microphone.level > 0.8
    noise.kill()
    heard.expect(Recovered())


SLEEPER = """
from voiceref.audio.devices.microphone import Microphone

microphone = Microphone()
for count, block in enumerate(microphone.blocks()):
    if count == 5:
        print(microphone._worker._process.pid, flush=True)
    if not hasattr(block, "shape"):
        print(block, flush=True)
"""


def test_a_laptops_sleep_is_a_gap(table):
    table.play(hiss(60), wait=False)
    with subprocess.Popen([sys.executable, "-c", SLEEPER], stdout=subprocess.PIPE, text=True) as app:
        try:
            sleepers = [app.pid, int(app.stdout.readline())]
            for pid in sleepers:
                os.kill(pid, signal.SIGSTOP)
            time.sleep(SLEPT_S + 0.3)
            for pid in sleepers:
                os.kill(pid, signal.SIGCONT)
            assert [app.stdout.readline(), app.stdout.readline()] == [
                "Fault(kind='slept')\n",
                "Recovered()\n",
            ]
        finally:
            app.kill()


def test_the_speakers_own_output_is_no_microphone(table):
    assert [device.name for device in list_microphones()] == ["default"]
    table.unplug()
    with pytest.raises(Problem, match="speaker's own sound"):
        Microphone()


def test_no_device_at_all(table):
    table.stop_server()
    with pytest.raises(Problem, match="No microphone was found"):
        Microphone()


def test_no_portaudio(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Problem, match="apt install libportaudio2"):
        Microphone()


DEVICES = [
    Device(0, "Speakers", RATE, 0, 2, False, True),
    Device(1, "USB Mic 2", RATE, 1, 0, False, False),
    Device(2, "Built-in Mic", RATE, 2, 0, True, False),
]


@pytest.mark.parametrize(("wanted", "number"), [(None, 2), ("1", 1), ("2", 2), (" usb", 1)])
def test_a_microphone_is_chosen_by_number_or_name(wanted, number):
    assert find_microphone(wanted, DEVICES).number == number


@pytest.mark.parametrize(("wanted", "message"), [("mic", "Several"), ("0", "No microphone matches")])
def test_a_bad_choice_lists_the_good_ones(wanted, message):
    with pytest.raises(Problem, match=f"{message}.*1 USB Mic 2; 2 Built-in Mic"):
        find_microphone(wanted, DEVICES)
