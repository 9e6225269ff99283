"""The speaker. What is sounding is reckoned by the clock, so a dead device never holds up the game."""

import logging
import threading
import time

import numpy as np

from voiceref.audio.devices import device_worker, first_reply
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
        self._rate, self._channels, self._latency_s = RATE, 1, 0.0
        self._free_at = self._sounds_until = -np.inf
        self._retry_at: float | None = None
        self._closed = False
        self._open()

    @property
    def sounding(self) -> bool:
        return time.monotonic() < self._sounds_until + self._latency_s

    @property
    def audible(self) -> bool:
        return time.monotonic() < self._sounds_until + self._latency_s + ECHO_S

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

    def play(self, samples: Samples, pause_s: float = 0, *, speech: bool = True) -> None:
        """Queue the sound, and a pause after it. Only speech counts as sounding."""
        sound = np.pad(resample(samples, RATE, self._rate), (0, round(pause_s * self._rate)))
        with self._lock:
            if not self._worker.alive:
                return
            self._worker.send(np.repeat(sound, self._channels).tobytes())
            begins = max(time.monotonic(), self._free_at)
            self._free_at = begins + len(sound) / self._rate
            if speech:
                self._sounds_until = self._free_at - pause_s

    def cut(self) -> None:
        with self._lock:
            self._worker.send(None)
            self._free_at = time.monotonic()
            self._sounds_until = min(self._sounds_until, self._free_at)

    def close(self) -> None:
        self._closed = True
        self.cut()
        self._worker.stop()

    def _open(self) -> None:
        worker = device_worker("play")
        device, self._channels, self._latency_s = first_reply(worker)
        self.name, self._rate = device.name, device.rate
        self._worker, self._free_at, self._retry_at = worker, time.monotonic(), None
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
