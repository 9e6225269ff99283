"""Sentences already rendered, in memory and on disk. The least recently used go first."""

import hashlib
import io
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import soundfile

from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE, Samples
from voiceref.problem import Problem
from voiceref.storage.home import cache, write_whole
from voiceref.tts.synthesiser import LONGEST_SOUND_S, Synthesiser

MEMORY_BYTES = 12_000_000  # about a minute of speech
DISK_BYTES = 100_000_000
PRUNE_EVERY = 100  # new sentences


def speech_folder() -> Path:
    return cache() / "speech"


class SpeechCache:
    """One thread at a time. A disk that fails only makes it slower."""

    def __init__(self, synthesiser: Synthesiser) -> None:
        self._synthesiser = synthesiser
        self._folder = speech_folder()
        self._memory: OrderedDict[Path, Samples] = OrderedDict()
        self._unwritten: dict[Path, Samples] = {}
        self._written = 0

    def has(self, sentence: str, rate: float) -> bool:
        path = self._path(sentence, rate)
        with suppress(OSError):
            return path in self._memory or path.exists()
        return False

    def get(self, sentence: str, rate: float) -> Samples:
        path = self._path(sentence, rate)
        if path not in self._memory:
            try:
                self._memory[path] = read_whole(path, LONGEST_SOUND_S)
                path.touch()
            except (Problem, OSError):
                self._memory[path] = self._synthesiser.render(sentence, rate)
                self._unwritten[path] = self._memory[path]
        self._memory.move_to_end(path)
        samples = self._memory[path]
        while sum(kept.nbytes for kept in self._memory.values()) > MEMORY_BYTES:
            self._memory.popitem(last=False)
        return samples

    def flush(self) -> None:
        """Write what is new to disk. It is apart from `get` so that no line waits for the disk."""
        while self._unwritten:
            self._write(*self._unwritten.popitem())

    def _path(self, sentence: str, rate: float) -> Path:
        key = f"{self._synthesiser.identity}\n{rate:.2f}\n{sentence}"
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def _write(self, path: Path, samples: Samples) -> None:
        flac = io.BytesIO()
        soundfile.write(flac, samples, RATE, format="FLAC")
        with suppress(OSError):
            write_whole(path, flac.getvalue())
            if self._written % PRUNE_EVERY == 0:
                self._prune()
            self._written += 1

    def _prune(self) -> None:
        files = [(path.stat(), path) for path in self._folder.glob("*.flac")]
        room = DISK_BYTES
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0:
                path.unlink()
