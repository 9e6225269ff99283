"""What macOS and Windows do, against stand-ins for their libraries."""

import os
import platform
import runpy
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from support.virtual_table import wait_until

from voiceref.audio.devices import listing as devices
from voiceref.audio.devices.microphone import Microphone
from voiceref.audio.sound import Recovered
from voiceref.problem import Problem
from voiceref.terminal import keyboard

# Two microphones of one make. A file named "dialog" holds up their opening; one named "busy" overflows them.
SOUNDDEVICE = """
import random, threading, time
from pathlib import Path
from types import SimpleNamespace

HERE = Path(__file__).parent
default = SimpleNamespace(hostapi=0)
PortAudioError = OSError

def query_hostapis(_):
    return dict(devices=[0, 1, 2], default_input_device=0, default_output_device=-1)

def query_devices(index):
    return dict(
        index=index, name="USB Mic" if index else "Laptop", default_samplerate=48000,
        max_input_channels=1, max_output_channels=0, default_low_input_latency=0.09,
    )

class RawInputStream:
    def __init__(self, rate, block, device, channels, dtype, latency, callback):
        while (HERE / "dialog").exists():
            time.sleep(0.02)
        with (HERE / "opened").open("a") as log:
            print(device, latency, file=log)
        self.channels, self.latency, self.active, self.callback = channels, latency, True, callback

    def start(self):
        threading.Thread(target=self.run).start()

    def run(self):
        while self.active:
            sound = b"".join(random.randbytes(3) + b"<" for _ in range(960))
            self.callback(sound, 960, None, SimpleNamespace(input_overflow=(HERE / "busy").exists()))
            time.sleep(0.02)

    def close(self):
        self.active = False
"""


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Gives the device and latency of each stream so far."""
    (tmp_path / "sounddevice.py").write_text(SOUNDDEVICE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PATH", "")  # no pactl
    return lambda: (tmp_path / "opened").read_text().splitlines()


@pytest.mark.parametrize("number", ["1", "2"])
def test_one_of_two_microphones_of_a_name_is_opened_again(opened, number):
    with closing(Microphone(number)) as microphone:
        blocks = microphone.blocks()
        microphone._worker.stop()
        wait_until(lambda: isinstance(next(blocks), Recovered))
    assert opened() == [f"{number} 0.09"] * 2


def test_the_buffer_starts_at_the_devices_default_and_grows_when_it_overflows(opened, tmp_path):
    (tmp_path / "busy").touch()
    with closing(Microphone()) as microphone:
        blocks = microphone.blocks()
        wait_until(lambda: next(blocks) is not None and len(opened()) == 3)
    assert opened() == ["0 0.09", "0 0.18", "0 0.36"]


@pytest.fixture
def dialog(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(devices, "OPENING_S", 0)
    monkeypatch.setattr(devices, "DIALOG_S", 0)
    (tmp_path / "dialog").touch()
    return tmp_path / "dialog"


def test_the_permission_dialog_is_mentioned_and_waited_for(dialog, monkeypatch):
    monkeypatch.setattr(devices.log, "warning", lambda advice: "Allow" in str(advice) and dialog.unlink())
    with closing(Microphone()) as microphone:
        assert microphone.device.name == "Laptop"


def test_a_dialog_left_unanswered_is_named_as_the_cause(dialog, monkeypatch):
    monkeypatch.setattr(devices, "PERMISSION_S", 0)
    with pytest.raises(Problem, match="Allow in the dialog"):
        Microphone()


class Console:
    """As Microsoft's C library: an arrow's second half waits in a one-letter buffer, unseen by `kbhit`."""

    def __init__(self, keys):
        self.keys, self.held = list(keys), ""

    def kbhit(self):
        return bool(self.keys)

    def getwch(self):
        key = self.held or self.keys.pop(0)
        self.held = key[1:]
        return key[0]

    def ungetwch(self, letter):
        if self.held:
            raise OSError
        self.held = letter


def test_a_grave_accent_is_a_letter_and_an_arrow_is_one_key(monkeypatch):
    keys = ["à", "2", "àK", "\0;", "u", "à"]
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", Console(keys))
        windows.setattr(sys, "platform", "win32")
        module = SimpleNamespace(**runpy.run_path(keyboard.__file__))
    with module._single_keys() as read_key:
        assert [read_key() for _ in keys] == keys
