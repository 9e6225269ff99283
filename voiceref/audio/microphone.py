"""The microphone, which says when it fails and keeps trying until it is back."""

import time
from collections.abc import Generator, Iterator
from contextlib import suppress

import numpy as np
import soxr

from voiceref.audio.devices import OPENING_S, Device, device_worker, permitted_reply
from voiceref.audio.health import Health
from voiceref.audio.sound import RATE, Fault, FaultKind, Recovered, Samples, level, silence
from voiceref.audio.worker import Gone
from voiceref.problem import Problem

WAIT_S = 0.05
FROZEN_S = 1.5
SLEPT_S = 2.5
RETRY_S = 1.0
SILENT_RETRY_S = 5.0  # Some systems deliver zeros from an unplugged device until it is opened again.


class NoMicrophone(Problem):
    """There is nothing to listen with."""


class Microphone:
    live = True
    device: Device

    def __init__(self, device: str | None = None) -> None:
        """`device` is a number, a name or part of one; None is the system's default."""
        self._worker = device_worker("capture", device)
        try:
            self.device, self._channels = permitted_reply(self._worker)
        except Problem as problem:
            raise NoMicrophone(problem.key, **problem.arguments) from problem
        # Numbers shift on replugging, so any but the default is found again by its name.
        self._wanted = None if device is None or self.device.default_input else self.device.name
        self.level = 0.0  # of the latest block
        self._health = Health()
        self._fault: FaultKind | None = None
        self._closed = False

    def blocks(self) -> Iterator[Samples | Fault | Recovered]:
        """Sound from now until `close`, which any thread may call."""
        try:
            while not self._closed:
                fault = yield from self._listen()
                self.level = 0.0
                if not self._closed:
                    yield from self._report(fault)
                    yield from self._reopen()
        finally:
            self.close()

    def close(self) -> None:
        self._closed = True
        self._worker.stop()

    def _listen(self) -> Generator[Samples | Fault | Recovered, None, FaultKind]:
        """Deliver sound until the device must be opened again, and return why."""
        resampler = soxr.ResampleStream(self.device.rate, RATE, 1)
        self._worker.send("listen")
        waited_s, silent_s, last_arrival = 0.0, 0.0, None
        while waited_s < FROZEN_S and silent_s < SILENT_RETRY_S:
            try:
                arrival, data = self._worker.receive(WAIT_S)
            except TimeoutError:
                waited_s += WAIT_S
                if self._fault:
                    yield silence(WAIT_S)
                continue
            except Gone:
                return "unplugged"
            if last_arrival and arrival - last_arrival > SLEPT_S:
                return "slept"
            waited_s, last_arrival = 0.0, arrival
            heard = np.nan_to_num(np.frombuffer(data, np.float32)).reshape(-1, self._channels).mean(axis=1)
            if len(block := resampler.resample_chunk(heard)):
                self.level = level(block)
                yield from self._report(self._health.feed(block))
                silent_s = silent_s + len(block) / RATE if self._fault == "silent" else 0
                yield block
        if silent_s >= SILENT_RETRY_S:
            return "silent"
        if not self._fault:
            yield silence(waited_s)
        return "frozen"

    def _reopen(self) -> Iterator[Samples]:
        """Deliver zeros, in step with the clock, until the device opens."""
        while not self._closed:
            self._worker.stop()
            self._worker = device_worker("capture", self._wanted)
            with suppress(Gone, Problem):
                for _ in range(round(OPENING_S / WAIT_S)):
                    with suppress(TimeoutError):
                        self.device, self._channels = self._worker.receive(WAIT_S)
                        return
                    yield silence(WAIT_S)
            for _ in range(round(RETRY_S / WAIT_S)):
                time.sleep(WAIT_S)
                yield silence(WAIT_S)

    def _report(self, fault: FaultKind | None) -> Iterator[Fault | Recovered]:
        """One Fault for each spell of trouble, however its cause shifts."""
        was, self._fault = self._fault, fault
        if bool(was) != bool(fault):
            yield Fault(fault) if fault else Recovered()
