"""The speaker. What is sounding is reckoned by the clock, so a dead device never holds up the game."""

import logging
import threading
import time

import numpy as np

from voiceref.audio.devices.listing import Outlet, device_worker, first_reply
from voiceref.audio.sound import RATE, Samples, resample
from voiceref.audio.worker import Gone, Worker
from voiceref.problem import Message, Problem

ECHO_S = 0.2  # across the table and back, and the room's ring
FROZEN_S = 2.5
RETRY_S = 5.0

log = logging.getLogger(__name__)


class Speaker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.name = ""
        self._shared: tuple[Worker, Outlet] | None = None
        self._free_at = self._sounds_until = -np.inf
        self._retry_at: float | None = None
        self._closed = False
        self._open()
        self._route: tuple[Worker, Outlet] = self._worker, self._outlet  # of what was queued last

    @property
    def sounding(self) -> bool:
        return time.monotonic() < self._sounds_until + self._latency_s

    @property
    def sounding_apart(self) -> bool:
        """Whether it sounds through its own stream, and not a microphone's."""
        return self._route[0] is self._worker and self.sounding

    @property
    def audible(self) -> bool:
        return time.monotonic() < self._sounds_until + self._latency_s + ECHO_S

    @property
    def _latency_s(self) -> float:
        return self._route[1].latency_s

    def share(self, stream: tuple[Worker, Outlet] | None) -> None:
        """From the next silence on, play through a microphone's stream; with None, through its own again."""
        self._shared = stream

    def revive(self) -> None:
        """Open the device again if it has gone. This can take seconds."""
        if self._worker.alive or self._closed or time.monotonic() < (self._retry_at or 0):
            return
        try:
            self._open()
        except Problem as problem:
            if self._retry_at is None:
                log.warning(Message("speaker_gone", problem=problem))
            self._retry_at = time.monotonic() + RETRY_S

    def play(self, samples: Samples, pause_s: float = 0, *, speech: bool = True) -> float:
        """Queue the sound, and a pause after it. Only speech counts as sounding.

        Returns when it begins, by `time.monotonic`.
        """
        with self._lock:
            now = time.monotonic()
            if now >= self._free_at or not self._route[0].alive:
                shared = self._shared
                self._route = shared if shared and shared[0].alive else (self._worker, self._outlet)
                self._free_at = now
            (worker, outlet), begins = self._route, self._free_at
            if worker.alive:
                sound = np.pad(resample(samples, RATE, outlet.rate), (0, round(pause_s * outlet.rate)))
                worker.send((np.repeat(sound, outlet.channels).tobytes(), speech))
                self._free_at += len(sound) / outlet.rate
                if speech:
                    self._sounds_until = self._free_at - pause_s
            return begins + outlet.latency_s

    def cut(self) -> None:
        with self._lock:
            self._route[0].send(None)
            self._free_at = time.monotonic()
            self._sounds_until = min(self._sounds_until, self._free_at)

    def close(self) -> None:
        self._closed = True
        self.cut()
        self._worker.stop()

    def _open(self) -> None:
        worker = device_worker("play")
        self.name, self._outlet = first_reply(worker)
        self._worker, self._retry_at = worker, None
        threading.Thread(target=_end_if_frozen, args=[worker], name="speaker", daemon=True).start()
        if self._closed:
            worker.stop()


def _end_if_frozen(worker: Worker) -> None:
    try:
        while True:
            worker.receive(FROZEN_S)
    except TimeoutError:
        worker.stop()
        log.warning(Message("speaker_frozen"))
    except Gone:
        return
