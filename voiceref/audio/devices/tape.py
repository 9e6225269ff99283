"""Keeping the microphone's sound in a file, when the host asks for it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile

from voiceref.audio.devices.microphone import Microphone
from voiceref.audio.recording import OWN_MARK
from voiceref.audio.sound import RATE, Fault, Recovered, Samples
from voiceref.problem import Message, Problem
from voiceref.storage.home import OWNER_ONLY

MOST_HOURS = 6  # A WAV file holds 4 GB.

log = logging.getLogger(__name__)


class Tape:
    """A new WAV file, with the microphone on the left and the app's own speech on the right.

    Each block is written at once, and libsndfile reads a WAV file that was never closed, so a crash
    loses nothing.
    """

    def __init__(self, path: Path) -> None:
        """Raises Problem if the file exists or can't be made."""
        if path.suffix.lower() != ".wav":
            raise Problem("record_not_wav", path=path)
        try:
            path.touch(OWNER_ONLY, exist_ok=False)
            self._file = soundfile.SoundFile(path, "w", RATE, 2, "PCM_16")
        except FileExistsError as error:
            raise Problem("record_exists", path=path) from error
        except OSError as error:
            raise Problem("record_unwritable", path=path, cause=error.strerror) from error
        self._file.comment = OWN_MARK
        self._path, self._samples = path, 0
        self._lock = threading.Lock()

    @property
    def running(self) -> bool:
        return not self._file.closed

    def write(self, heard: Samples, played: Samples | None) -> None:
        """If the disk or the file is full, warn and stop: the game matters more."""
        with self._lock:
            if not self.running:
                return
            try:
                self._file.write(np.stack([heard, heard * 0 if played is None else played], axis=1))
                self._samples += len(heard)
                is_full = self._samples >= MOST_HOURS * 3_600 * RATE
            except (soundfile.SoundFileError, AssertionError):  # soundfile asserts that all was written.
                is_full = True
        if is_full:
            log.warning(Message("record_stopped", path=self._path, hours=MOST_HOURS))
            self.close()

    def close(self) -> None:
        """A file that got no sound is removed, so that its name can be used again."""
        with self._lock, suppress(soundfile.SoundFileError, OSError):
            if self.running:
                self._file.close()
                if not self._samples:
                    self._path.unlink()


class Taped:
    """A microphone whose sound also goes on a tape."""

    live = True

    def __init__(self, microphone: Microphone, tape: Tape) -> None:
        self._microphone, self._tape = microphone, tape

    @property
    def latency_s(self) -> float:
        return self._microphone.latency_s

    @property
    def played(self) -> Samples | None:
        return self._microphone.played

    def blocks(self) -> Iterator[Samples | Fault | Recovered]:
        for block in self._microphone.blocks():
            if isinstance(block, np.ndarray):
                self._tape.write(block, self.played)
            yield block

    def close(self) -> None:
        self._microphone.close()
