"""A sound file, heard as if through a microphone."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voiceref.audio.sound import RATE, Samples, silence
from voiceref.problem import Problem

BLOCK_S = 0.1
OWN_MARK = "voiceref 1: the microphone on the left, the referee on the right"  # a WAV file's comment
RATES_HZ = range(4_000, 768_001)


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Else soundfile seeks after every read, which garbles MP3."""
        return False


class Recording:
    live = False
    latency_s = 0.0

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._file = _open(self.path)
        self.rate: int = self._file.samplerate
        is_own = (self._file.comment, self._file.channels, self.rate) == (OWN_MARK, 2, RATE)
        self.played = silence(0) if is_own else None

    @property
    def app_speaks(self) -> bool:
        """Whether the app was speaking during the latest block, if the app made this recording."""
        return self.played is not None and bool(self.played.any())

    @property
    def seconds(self) -> float:
        return float(self._file.frames / self.rate)

    def blocks(self) -> Iterator[Samples]:
        resampler = soxr.ResampleStream(self.rate, RATE, 1)
        last = False
        while not last and not self._file.closed:
            block = self._read()
            last = not len(block)
            if len(resampled := block if self.rate == RATE else resampler.resample_chunk(block, last)):
                yield resampled

    def close(self) -> None:
        self._file.close()

    def _read(self) -> Samples:
        try:
            channels = self._file.read(round(BLOCK_S * self.rate), "float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise Problem("recording_damaged", path=self.path) from error
        # A floating-point file can hold any number, and one NaN would deafen every filter after it.
        if self.played is not None:
            heard, self.played = np.ascontiguousarray(channels.T)
            return np.asarray(heard)
        return np.asarray(np.nan_to_num(channels).clip(-1, 1).mean(axis=1), np.float32)


def read_whole(path: Path | str, at_most_s: float) -> Samples:
    """All of a short recording, at RATE. Raises Problem if it is unreadable or too long."""
    with closing(Recording(path)) as recording:
        if recording.seconds > at_most_s:
            raise Problem("recording_too_long", path=path, seconds=at_most_s)
        return np.concatenate([np.zeros(0, np.float32), *recording.blocks()])


def _open(path: Path) -> soundfile.SoundFile:
    try:
        if path.is_dir():
            raise Problem("recording_is_folder", path=path)
        if path.is_file() and not path.stat().st_size:
            raise Problem("recording_empty", path=path)
        path.open("rb").close()  # libsndfile says only "System error".
        file = _Stream(path)
    except FileNotFoundError as error:
        raise Problem("no_such_recording", path=path) from error
    except OSError as error:
        raise Problem("recording_unreadable", path=path, cause=error.strerror) from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a headerless .raw file.
        raise Problem("not_a_recording", path=path) from error
    if not file.frames or file.samplerate not in RATES_HZ:
        file.close()
        raise Problem("recording_rate", path=path)
    return file
