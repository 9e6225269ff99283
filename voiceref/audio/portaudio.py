"""The worker that holds a microphone or a speaker open: the only module that touches PortAudio."""

import os
import queue
import shutil
import subprocess
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from typing import Any

from voiceref.audio.devices import Device, find_microphone
from voiceref.audio.worker import Parent, serve
from voiceref.problem import Problem

BLOCK_S = 0.02
LATENCY_S, MOST_LATENCY_S = 0.04, 0.3
HEARTBEAT_S = 0.25
MOST_BLOCKS = 100
ASK_PULSE_EVERY_S = 1.5


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Problem("no_portaudio") from error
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


def capture(parent: Parent, wanted: str | None) -> None:
    """Replies (device, channels); then, once asked, (wall clock, float32 bytes) for every block."""
    device = find_microphone(wanted, _devices())
    swapped = _hears_only_the_speaker()
    if swapped and wanted is None:
        raise Problem("only_speaker_input")
    blocks: queue.Queue[tuple[float, bytes]] = queue.Queue(MOST_BLOCKS)
    asked, overflowed = threading.Event(), threading.Event()

    def copy(data: Any, _frames: int, _time: object, status: Any) -> None:
        if asked.is_set() and not blocks.full():
            blocks.put((time.time(), bytes(data)))
            if status.input_overflow:
                overflowed.set()

    latency_s = _latency_s(device, "input")
    stream = _start(_sounddevice().RawInputStream, device, latency_s, copy)
    parent.send((device, stream.channels))
    parent.inbox.get()
    asked.set()
    if device.default_input and shutil.which("pactl") and not swapped:
        threading.Thread(target=_end_if_swapped, daemon=True).start()
    while stream.active:
        with suppress(queue.Empty):
            parent.send(blocks.get(timeout=0.2))
        if overflowed.is_set() and latency_s < MOST_LATENCY_S:  # Sound was lost: it needs a longer buffer.
            stream.close()
            overflowed.clear()
            latency_s *= 2
            stream = _start(_sounddevice().RawInputStream, device, latency_s, copy)


def play(parent: Parent) -> None:
    """Replies (device, channels, latency); then plays the float32 bytes that it is sent. None cuts them.

    It keeps replying None for as long as the device takes sound.
    """
    speaker = next((device for device in _devices() if device.default_output), None)
    if speaker is None:
        raise Problem("no_speaker")
    waiting: deque[memoryview] = deque()
    lock, called = threading.Lock(), threading.Event()

    def fill(out: Any, *_: object) -> None:
        block = b""
        with lock:
            while waiting and (room := len(out) - len(block)):
                sound = waiting.popleft()
                block += sound[:room]
                if len(sound) > room:
                    waiting.appendleft(sound[room:])
        out[:] = block.ljust(len(out), b"\0")
        called.set()

    def beat() -> None:
        while called.wait():
            called.clear()
            parent.send(None)
            time.sleep(HEARTBEAT_S)

    stream = _start(_sounddevice().RawOutputStream, speaker, _latency_s(speaker, "output"), fill)
    parent.send((speaker, stream.channels, stream.latency))
    threading.Thread(target=beat, daemon=True).start()
    while True:
        sound = parent.inbox.get()
        with lock:
            if sound is None:
                waiting.clear()
            else:
                waiting.append(memoryview(sound))


def work(parent: Parent, job: str, wanted: str | None = None) -> None:
    if job == "capture":
        capture(parent, wanted)
    elif job == "play":
        play(parent)
    else:
        parent.send(_devices())


if __name__ == "__main__":
    serve(work)
