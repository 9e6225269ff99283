"""The microphone, which says when it fails and keeps trying until it is back."""

import time
from collections.abc import Generator, Iterator
from contextlib import suppress

import numpy as np
import soxr

from voiceref.audio.devices.health import Health
from voiceref.audio.devices.listing import OPENING_S, Device, Outlet, device_worker, permitted_reply
from voiceref.audio.devices.speaker import Speaker
from voiceref.audio.sound import RATE, UNKNOWN, Fault, FaultKind, Recovered, Samples, level, silence
from voiceref.audio.worker import Gone
from voiceref.problem import Problem

WAIT_S = 0.05
FROZEN_S = 1.5
SLEPT_S = 2.5
RETRY_S = 1.0
LOUDEST = 0.999  # so that nothing played passes for UNKNOWN
SILENT_RETRY_S = 5.0  # Some systems deliver zeros from an unplugged device until it is opened again.


class Microphone:
    live = True
    latency_s = 0.0
    device: Device
    _outlet: Outlet | None

    def __init__(self, device: str | None = None, speaker: Speaker | None = None) -> None:
        """`device` is a number, a name or part of one; None is the system's default.

        A `speaker` plays through the microphone's stream where it can, and `played` tells what it says.
        """
        self._speaker, self._two_way = speaker, speaker is not None
        self.played = silence(0) if speaker else None
        self._worker = device_worker("capture", device, self._two_way)
        self.device, self._channels, self._outlet = permitted_reply(self._worker)
        # Numbers shift on replugging, so any but the default is found again by its name.
        self._wanted = None if device is None or self.device.default_input else self.device.name
        self.level = 0.0  # of the latest block
        self._health = Health()
        self._fault: FaultKind | None = None
        self._closed = False
        self._share(True)

    def blocks(self) -> Iterator[Samples | Fault | Recovered]:
        """Sound from now until `close`, which any thread may call."""
        try:
            while not self._closed:
                fault = yield from self._listen()
                self.level = 0.0
                self._share(False)
                if not self._closed:
                    yield from self._report(fault)
                    yield from self._reopen()
        finally:
            self.close()

    def close(self) -> None:
        self._closed = True
        self._share(False)
        self._worker.stop()

    def _listen(self) -> Generator[Samples | Fault | Recovered, None, FaultKind]:
        """Deliver sound until the device must be opened again, and return why."""
        resampler = soxr.ResampleStream(self.device.rate, RATE, 2 if self._outlet else 1)
        self._worker.send("listen")
        self._share(not self._fault)
        self._two_way = False  # If this stream never delivers, the speaker may be why.
        waited_s, silent_s, last_arrival = 0.0, 0.0, None
        while waited_s < FROZEN_S and silent_s < SILENT_RETRY_S:
            try:
                arrival, data, spoken, self.latency_s = self._worker.receive(WAIT_S)
            except TimeoutError:
                waited_s += WAIT_S
                if self._fault:
                    yield self._gap(WAIT_S)
                continue
            except Gone:
                return "unplugged"
            if last_arrival and arrival - last_arrival > SLEPT_S:
                return "slept"
            waited_s, last_arrival = 0.0, arrival
            heard = np.nan_to_num(np.frombuffer(data, np.float32)).reshape(-1, self._channels).mean(axis=1)
            self._two_way = self._speaker is not None
            sides = [heard]
            if self._outlet:
                sides.append(np.frombuffer(spoken, np.float32)[:: self._outlet.channels])
            block, *played = resampler.resample_chunk(np.stack(sides, axis=1)).T
            if len(block):
                self.level = level(block)
                yield from self._report(self._health.feed(block))
                silent_s = silent_s + len(block) / RATE if self._fault == "silent" else 0
                self._share(not self._fault)  # A faulty one may be closed in the middle of a sentence.
                self._note_played(played[0] if played else np.zeros_like(block))
                yield np.ascontiguousarray(block)
        if silent_s >= SILENT_RETRY_S:
            return "silent"
        if not self._fault:
            yield self._gap(waited_s)
        return "frozen"

    def _reopen(self) -> Iterator[Samples]:
        """Deliver zeros, in step with the clock, until the device opens."""
        while not self._closed:
            self._worker.stop()
            self._worker = device_worker("capture", self._wanted, self._two_way)
            with suppress(Gone, Problem):
                for _ in range(round(OPENING_S / WAIT_S)):
                    with suppress(TimeoutError):
                        self.device, self._channels, self._outlet = self._worker.receive(WAIT_S)
                        return
                    yield self._gap(WAIT_S)
                self._two_way = False  # It hung.
            for _ in range(round(RETRY_S / WAIT_S)):
                time.sleep(WAIT_S)
                yield self._gap(WAIT_S)

    def _share(self, shared: bool) -> None:
        if self._speaker:
            self._speaker.share((self._worker, self._outlet) if shared and self._outlet else None)

    def _gap(self, seconds: float) -> Samples:
        self._note_played(silence(seconds))
        return silence(seconds)

    def _note_played(self, played: Samples) -> None:
        if self._speaker:
            apart = self._speaker.sounding_apart
            self.played = np.full_like(played, UNKNOWN) if apart else played.clip(-LOUDEST, LOUDEST)

    def _report(self, fault: FaultKind | None) -> Iterator[Fault | Recovered]:
        """One Fault for each spell of trouble, however its cause shifts."""
        was, self._fault = self._fault, fault
        if bool(was) != bool(fault):
            yield Fault(fault) if fault else Recovered()
