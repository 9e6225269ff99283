"""The machine's microphones and speakers."""

import logging
import platform
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from voiceref.audio.worker import Gone, Worker
from voiceref.problem import Message, Problem

OPENING_S = 8
DIALOG_S, PERMISSION_S = 3, 120  # until the dialog is mentioned, and for answering it

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    inputs: int  # channels
    outputs: int
    default_input: bool
    default_output: bool


@dataclass(frozen=True)
class Outlet:
    """How an open stream takes sound for the speaker."""

    rate: int
    channels: int
    latency_s: float


def list_devices() -> list[Device]:
    """What is plugged in now. Raises Problem if PortAudio is missing or the sound system hangs."""
    worker = device_worker("list")
    try:
        return list(first_reply(worker))
    finally:
        worker.stop()


def list_microphones() -> list[Device]:
    return [device for device in list_devices() if device.inputs]


def find_microphone(wanted: str | None, devices: Sequence[Device]) -> Device:
    """The default, or the one with that number, that name, or those letters in its name."""
    microphones = [device for device in devices if device.inputs]
    if not microphones:
        raise Problem("no_microphone")
    if wanted is None:
        return max(microphones, key=lambda device: device.default_input)
    key = wanted.strip().casefold()
    found = [device for device in microphones if key in (str(device.number), device.name.casefold())]
    if not found and not key.isdecimal():
        found = [device for device in microphones if key in device.name.casefold()]
    if len(found) != 1:
        choices = "; ".join(f"{device.number} {device.name}" for device in found or microphones)
        raise Problem("several_microphones" if found else "unknown_microphone", name=wanted, choices=choices)
    return found[0]


def device_worker(job: str, *arguments: object) -> Worker:
    return Worker("voiceref.audio.devices.portaudio", job, *arguments)


def first_reply(worker: Worker) -> Any:
    try:
        return worker.receive(OPENING_S)
    except (TimeoutError, Gone) as error:
        worker.stop()
        raise Problem("sound_system_hangs") from error


def permitted_reply(worker: Worker) -> Any:
    """A microphone's first reply, which macOS holds back while it asks the host for permission."""
    if platform.system() != "Darwin":
        return first_reply(worker)
    with suppress(TimeoutError, Gone):
        with suppress(TimeoutError):
            return worker.receive(DIALOG_S)
        log.warning(Message("awaiting_permission"))
        return worker.receive(PERMISSION_S)
    worker.stop()
    raise Problem("no_permission")
