"""A sound file, heard as if through a microphone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voiceref.audio.sound import RATE, Samples
from voiceref.problem import Problem

BLOCK_S = 0.1
RATES_HZ = range(4_000, 768_001)
CURE = "Give a WAV, FLAC, OGG or MP3 recording."
CONVERSION = (
    "Convert any other kind, such as m4a or WebM: export it as WAV from a sound editor, "
    "or run `ffmpeg -i FILE recording.wav`."
)


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Else soundfile seeks after every read, which garbles MP3."""
        return False


class Recording:
    live = False

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._file = _open(self.path)
        self.rate: int = self._file.samplerate

    @property
    def seconds(self) -> float:
        return float(self._file.frames / self._file.samplerate)

    def blocks(self) -> Iterator[Samples]:
        resampler = soxr.ResampleStream(self._file.samplerate, RATE, 1)
        last = False
        while not last and not self._file.closed:
            block = self._read()
            last = not len(block)
            if len(resampled := resampler.resample_chunk(block, last)):
                yield resampled

    def close(self) -> None:
        self._file.close()

    def _read(self) -> Samples:
        try:
            channels = self._file.read(round(BLOCK_S * self._file.samplerate), "float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise Problem(f"{self.path} is damaged part of the way through. Export it again.") from error
        # A floating-point file can hold any number, and one NaN would deafen every filter after it.
        return np.asarray(np.nan_to_num(channels).clip(-1, 1).mean(axis=1), np.float32)


def read_whole(path: Path | str, at_most_s: float) -> Samples:
    """All of a short recording, at RATE."""
    recording = Recording(path)
    try:
        if recording.seconds > at_most_s:
            raise Problem(f"{path} is longer than {at_most_s:g} seconds. Give a shorter recording.")
        return np.concatenate([np.zeros(0, np.float32), *recording.blocks()])
    finally:
        recording.close()


def _open(path: Path) -> soundfile.SoundFile:
    try:
        if path.is_dir():
            raise Problem(f"{path} is a folder. {CURE}")
        if path.is_file() and not path.stat().st_size:
            raise Problem(f"{path} is empty. {CURE}")
        path.open("rb").close()  # libsndfile says only "System error".
        file = _Stream(path)
    except FileNotFoundError as error:
        raise Problem(f"There is no file {path}. Check its name.") from error
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}. Check its name and permissions.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a headerless .raw file.
        raise Problem(f"{path} is not a sound file that can be read. {CURE} {CONVERSION}") from error
    if not file.frames or file.samplerate not in RATES_HZ:
        file.close()
        raise Problem(f"{path} holds no sound at a rate from 4 to 768 kHz. {CURE}")
    return file
