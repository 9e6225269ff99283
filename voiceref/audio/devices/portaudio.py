"""The worker that holds a microphone, a speaker or both open: the only module that touches PortAudio."""

import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from itertools import product
from typing import Any

from voiceref.audio.devices.listing import Device, Outlet, find_microphone
from voiceref.audio.worker import Parent, serve
from voiceref.problem import Problem

BLOCK_S = 0.02
LATENCY_S, MOST_LATENCY_S = 0.04, 0.3
TWO_WAY_LATENCY_S = 0.08  # A gap in either direction shifts the echo.
HEARTBEAT_S = 0.25
MOST_BLOCKS = 100
ASK_PULSE_EVERY_S = 1.5


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        # Only on Linux does its wheel come without the library.
        raise Problem("no_portaudio" if sys.platform == "linux" else "portaudio_damaged") from error
    return sounddevice


def _devices() -> list[Device]:
    """Those of the usual host API alone, since Windows shows each device under several."""
    sd = _sounddevice()
    api = sd.query_hostapis(sd.default.hostapi)
    devices = []
    seen: Counter[tuple[str, bool]] = Counter()
    for info in map(sd.query_devices, api["devices"]):
        kind = info["name"], info["max_input_channels"] > 0
        seen[kind] += 1  # A device is found again by its name, so two of one make must differ.
        devices.append(
            Device(
                number=info["index"],
                name=info["name"] + (f" ({seen[kind]})" if seen[kind] > 1 else ""),
                rate=round(info["default_samplerate"]),
                inputs=info["max_input_channels"],
                outputs=info["max_output_channels"],
                default_input=info["index"] == api["default_input_device"],
                default_output=info["index"] == api["default_output_device"],
            )
        )
    return devices


def _latency_s(device: Device, side: str) -> float:
    """Never under the device's own default, below which Windows tears the sound."""
    default_s: float = _sounddevice().query_devices(device.number)[f"default_low_{side}_latency"]
    return max(LATENCY_S, default_s)


def _start(kind: Any, device: Device, latency_s: float, callback: Any) -> Any:
    """A running stream at the device's own rate: mono, or stereo where mono is refused."""
    block = round(BLOCK_S * device.rate)
    for channels in (1, 2):
        with suppress(_sounddevice().PortAudioError):
            stream = kind(
                device.rate, block, device.number, channels, "float32", latency_s, callback=callback
            )
            stream.start()
            return stream
    raise Problem("device_busy", name=device.name)


def _start_both(microphone: Device, speaker: Device, latency_s: float, callback: Any) -> Any:
    """One running stream for both, at the microphone's rate, or None where they can't share one."""
    sd, rate = _sounddevice(), microphone.rate
    numbers = microphone.number, speaker.number
    latencies = latency_s, max(latency_s, _latency_s(speaker, "output"))
    for channels in product((1, 2), repeat=2):
        with suppress(sd.PortAudioError):
            stream = sd.RawStream(
                rate, round(BLOCK_S * rate), numbers, channels, "float32", latencies, callback=callback
            )
            stream.start()
            return stream
    return None


class _Playlist:
    """The sound that waits for the speaker."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[memoryview, bool]] = deque()
        self._lock = threading.Lock()

    def follow(self, parent: Parent, asked: threading.Event | None = None) -> None:
        """For ever, queue each (float32 bytes, whether they are speech) that is sent. None cuts them.

        The first message of any kind sets `asked`, so that no speech goes unreported.
        """
        while True:
            sound = parent.inbox.get()
            if asked:
                asked.set()
            with self._lock:
                if sound is None:
                    self._waiting.clear()
                elif sound != "listen":
                    self._waiting.append((memoryview(sound[0]), sound[1]))

    def fill(self, out: Any) -> bytes:
        """Fill the speaker's buffer. Returns the same sound, with silence for all but speech."""
        block = spoken = b""
        with self._lock:
            while self._waiting and (room := len(out) - len(block)):
                sound, is_speech = self._waiting.popleft()
                block += sound[:room]
                spoken += sound[:room] if is_speech else bytes(len(sound[:room]))
                if len(sound) > room:
                    self._waiting.appendleft((sound[room:], is_speech))
        out[:] = block.ljust(len(out), b"\0")
        return spoken.ljust(len(out), b"\0")


def _hears_only_the_speaker() -> bool:
    """With no microphone, PulseAudio and PipeWire quietly offer the speaker's own output as one."""
    if not (pactl := shutil.which("pactl")):
        return False
    try:
        told = subprocess.run(
            [pactl, "info"], capture_output=True, timeout=1, env=os.environ | {"LC_ALL": "C"}
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    info = dict(line.partition(b": ")[::2] for line in told.stdout.splitlines())
    return info.get(b"Default Source") == info.get(b"Default Sink", b"") + b".monitor"


def _end_if_swapped() -> None:
    while not _hears_only_the_speaker():
        time.sleep(ASK_PULSE_EVERY_S)
    os._exit(0)


def capture(parent: Parent, wanted: str | None, two_way: bool) -> None:
    """Replies (device, channels, Outlet or None); then, once asked, every block.

    A block is (wall clock, float32 bytes heard, those spoken meanwhile, the input's latency).
    With an Outlet it also plays what it is sent, as `play` does.
    """
    devices = _devices()
    device = find_microphone(wanted, devices)
    speaker = next((each for each in devices if each.default_output and two_way), None)
    swapped = _hears_only_the_speaker()
    if swapped and wanted is None:
        raise Problem("only_speaker_input")
    blocks: queue.Queue[tuple[float, bytes, bytes]] = queue.Queue(MOST_BLOCKS)
    asked, overflowed, playlist = threading.Event(), threading.Event(), _Playlist()

    def copy(data: Any, _frames: int, _time: object, status: Any, spoken: bytes = b"") -> None:
        if asked.is_set() and not blocks.full():
            blocks.put((time.time(), bytes(data), spoken))
            if status.input_overflow or (spoken and status.output_underflow):
                overflowed.set()

    def exchange(data: Any, out: Any, frames: int, when: object, status: Any) -> None:
        copy(data, frames, when, status, playlist.fill(out))

    latency_s = _latency_s(device, "input")
    if speaker and (stream := _start_both(device, speaker, max(latency_s, TWO_WAY_LATENCY_S), exchange)):
        latency_s = max(latency_s, TWO_WAY_LATENCY_S)
        parent.send((device, stream.channels[0], Outlet(device.rate, stream.channels[1], stream.latency[1])))
    else:
        speaker, stream = None, _start(_sounddevice().RawInputStream, device, latency_s, copy)
        parent.send((device, stream.channels, None))
    threading.Thread(target=playlist.follow, args=[parent, asked], daemon=True).start()
    asked.wait()
    if device.default_input and shutil.which("pactl") and not swapped:
        threading.Thread(target=_end_if_swapped, daemon=True).start()
    while stream and stream.active:
        with suppress(queue.Empty):
            parent.send((*blocks.get(timeout=0.2), stream.latency[0] if speaker else stream.latency))
        if overflowed.is_set() and latency_s < MOST_LATENCY_S:  # Sound was lost: it needs a longer buffer.
            stream.close()
            overflowed.clear()
            latency_s *= 2
            if speaker:
                stream = _start_both(device, speaker, latency_s, exchange)
            else:
                stream = _start(_sounddevice().RawInputStream, device, latency_s, copy)


def play(parent: Parent) -> None:
    """Replies (name, Outlet); then plays what it is sent, as `_Playlist.follow` says.

    It keeps replying None for as long as the device takes sound.
    """
    speaker = next((device for device in _devices() if device.default_output), None)
    if speaker is None:
        raise Problem("no_speaker")
    playlist, called = _Playlist(), threading.Event()

    def fill(out: Any, *_: object) -> None:
        playlist.fill(out)
        called.set()

    def beat() -> None:
        while called.wait():
            called.clear()
            parent.send(None)
            time.sleep(HEARTBEAT_S)

    stream = _start(_sounddevice().RawOutputStream, speaker, _latency_s(speaker, "output"), fill)
    parent.send((speaker.name, Outlet(speaker.rate, stream.channels, stream.latency)))
    threading.Thread(target=beat, daemon=True).start()
    playlist.follow(parent)


def work(parent: Parent, job: str, wanted: str | None = None, two_way: bool = False) -> None:
    if job == "capture":
        capture(parent, wanted, two_way)
    elif job == "play":
        play(parent)
    else:
        parent.send(_devices())


if __name__ == "__main__":
    serve(work)
