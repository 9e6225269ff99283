"""A virtual microphone and speaker for tests: a private PulseAudio server with two null sinks.

    with VirtualTable(echo=True) as table:
        app = subprocess.Popen(command, env=table.env)     # or table.install(monkeypatch)
        with table.record_speaker() as speaker:
            table.play(path_or_samples)
        assert speaker.loud_seconds > 1

Needs Debian's pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE, frames

RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def wait_until(condition, seconds=30):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def loud_seconds(samples):
    step = RATE // 100
    return np.count_nonzero(np.abs(frames(samples, step, step)).max(axis=1) > 0.01) / 100


class Heard:
    """What the speaker has played so far."""

    def __init__(self):
        self.data = bytearray()

    @property
    def samples(self):
        data = bytes(self.data)
        return np.frombuffer(data, np.float32, len(data) // 4)

    @property
    def loud_seconds(self):
        return loud_seconds(self.samples)

    def wait_for_quiet(self, seconds):
        """Until the last `seconds` of what it played are silent."""
        wait_until(lambda: not loud_seconds(self.samples[-round(seconds * RATE) :]))


class VirtualTable:
    def __init__(self, echo=False, rate=RATE, echo_ms=60):
        if not shutil.which("pulseaudio"):
            pytest.skip("PulseAudio is not installed")
        self._echo, self._rate, self._echo_ms = echo, rate, echo_ms
        self._players = []

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="table-"))  # pytest's own are too long for a socket.
        (self._folder / "asound.conf").write_text('pcm.default.type "pulse"\nctl.default.type "pulse"\n')
        (self._folder / "client.conf").write_text("autospawn=no\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(self._folder / "asound.conf"),
            "PULSE_SERVER": f"unix:{self._folder}/native",
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
        }
        self.start_server()
        return self

    def __exit__(self, *_):
        for player in self._players:
            player.kill()
            player.wait()
        self.stop_server()
        shutil.rmtree(self._folder)

    @property
    def env(self):
        """The environment for a subprocess that should use these devices."""
        return os.environ | self.variables

    def install(self, monkeypatch):
        """Make them the devices of this process's own Microphone and Voice."""
        for name, value in self.variables.items():
            monkeypatch.setenv(name, value)

    def play(self, sound, wait=True):
        """Make a sound at the table, from a file or samples. Returns the player's process."""
        samples = sound if isinstance(sound, np.ndarray) else read_whole(sound, 3600)
        raw = self._folder / f"sound-{len(self._players)}.raw"
        samples.astype("<f4").tofile(raw)
        # The server holds seconds of the sound, so a player that is kept waiting tears no hole in it.
        player = subprocess.Popen(["paplay", "-d", "table", "--latency-msec=10000", *RAW, raw], env=self.env)
        self._players.append(player)
        if wait:
            assert player.wait() == 0
        return player

    @contextmanager
    def record_speaker(self):
        heard = Heard()
        command = ["parec", "-d", "speaker.monitor", "--latency-msec=20", *RAW]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self.env) as recorder:

            def collect():
                while data := recorder.stdout.read1():
                    heard.data += data

            collector = threading.Thread(target=collect)
            collector.start()
            try:
                wait_until(lambda: heard.data)
                yield heard
            finally:
                recorder.kill()
                collector.join()

    def unplug(self):
        """Take the microphone away. PulseAudio moves its listeners to the speaker's monitor."""
        modules = self._pactl("list", "short", "modules").stdout.splitlines()
        self._pactl("unload-module", next(line.split()[0] for line in modules if "sink_name=table" in line))

    def plug_in(self):
        for module in self._microphone_modules():
            self._pactl("load-module", *module.split())
        self._pactl("set-default-source", "table.monitor")

    def freeze(self):
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def stop_server(self):
        """Take both devices away."""
        self._server.kill()
        self._server.wait()

    def start_server(self):
        (self._folder / "native").unlink(missing_ok=True)
        modules = [self._sink("speaker"), *self._microphone_modules()]
        script = [f"load-module {module}" for module in modules]
        script += ["set-default-sink speaker", "set-default-source table.monitor"]
        script += [f"load-module module-native-protocol-unix auth-anonymous=1 socket={self._folder}/native"]
        (self._folder / "server.pa").write_text("\n".join(script) + "\n")
        options = ["--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm"]
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "-F", self._folder / "server.pa", *options],
            env={"PATH": os.environ["PATH"], "HOME": self._folder, "XDG_RUNTIME_DIR": self._folder},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: self._pactl("info").returncode == 0)

    def _sink(self, name):
        # Without norewinds an idle null sink buffers two seconds.
        return f"module-null-sink sink_name={name} format=s16le channels=1 rate={self._rate} norewinds=1"

    def _microphone_modules(self):
        echo = f"module-loopback source=speaker.monitor sink=table latency_msec={self._echo_ms} adjust_time=0"
        pinned = "source_dont_move=true sink_dont_move=true"
        return [self._sink("table"), *([f"{echo} {pinned}"] if self._echo else [])]

    def _pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True, timeout=20)
