"""The machine's microphones and speakers."""

import logging
import platform
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from voiceref.audio.worker import Gone, Worker
from voiceref.problem import Problem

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
        raise Problem("No microphone was found. Plug one in, or play with --typed.")
    if wanted is None:
        return max(microphones, key=lambda device: device.default_input)
    key = wanted.strip().casefold()
    found = [device for device in microphones if key in (str(device.number), device.name.casefold())]
    if not found and not key.isdecimal():
        found = [device for device in microphones if key in device.name.casefold()]
    if len(found) != 1:
        choices = "; ".join(f"{device.number} {device.name}" for device in found or microphones)
        count = "Several microphones match" if found else "No microphone matches"
        raise Problem(f"{count} {wanted!r}. Give --device one of these numbers or names: {choices}.")
    return found[0]


def device_worker(job: str, *arguments: object) -> Worker:
    return Worker("voiceref.audio.portaudio", job, *arguments)


def first_reply(worker: Worker) -> Any:
    try:
        return worker.receive(OPENING_S)
    except (TimeoutError, Gone) as error:
        worker.stop()
        raise Problem("The sound system doesn't answer. Restart it, or the machine.") from error


def permitted_reply(worker: Worker) -> Any:
    """A microphone's first reply, which macOS holds back while it asks the host for permission."""
    if platform.system() != "Darwin":
        return first_reply(worker)
    with suppress(TimeoutError, Gone):
        with suppress(TimeoutError):
            return worker.receive(DIALOG_S)
        log.warning("Waiting for the microphone. If macOS shows a dialog about it, choose Allow.")
        return worker.receive(PERMISSION_S)
    worker.stop()
    raise Problem(
        "The microphone didn't open. Choose Allow in the dialog of macOS, or allow this terminal in "
        "System Settings, Privacy & Security, Microphone. Then try again."
    )
