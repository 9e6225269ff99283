"""What every source of sound delivers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias, runtime_checkable

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 48_000  # A bell's strongest partial can lie near 10 kHz.
METER_DB = 60
UNKNOWN = -1.0  # in place of what the app played, while it speaks through a stream of its own

Samples: TypeAlias = NDArray[np.float32]
FaultKind: TypeAlias = Literal["unplugged", "frozen", "silent", "clipping", "slept"]


@dataclass(frozen=True)
class Fault:
    """The microphone can't be trusted from here until `Recovered`."""

    kind: FaultKind


@dataclass(frozen=True)
class Recovered:
    """The microphone hears the table again."""


class Source(Protocol):
    live: bool

    @property
    def latency_s(self) -> float:
        """From a sound in the room to its block."""

    def blocks(self) -> Iterator[Samples | Fault | Recovered]:
        """Short mono blocks at RATE. Zeros keep coming during a fault: the sample count is the clock."""

    def close(self) -> None: ...


@runtime_checkable
class TwoWay(Protocol):
    """A source that may know what the app itself was saying."""

    played: Samples | None  # during the latest block, sample for sample; always None if it can't know


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    return np.asarray(soxr.resample(samples, rate, new_rate), np.float32)


def decibels(power: NDArray[np.floating]) -> NDArray[np.floating]:
    return 10 * np.log10(power + 1e-14)


def level(samples: Samples) -> float:
    """Loudness for a meter: 0 at METER_DB below full scale, 1 at full scale."""
    power = np.square(samples).sum() / max(1, len(samples))
    return float(np.clip(1 + decibels(power) / METER_DB, 0, 1))


def frames(samples: Samples, length: int, hop: int) -> Samples:
    """Every whole window of `length` samples, `hop` apart, as rows."""
    if len(samples) < length:
        return np.zeros((0, length), np.float32)
    return np.lib.stride_tricks.sliding_window_view(samples, length)[::hop]


def power_spectra(windows: Samples, size: int | None = None) -> NDArray[np.floating]:
    """The power in each frequency bin of each row; a full-scale tone comes out as 1."""
    taper = np.hanning(windows.shape[-1]).astype(np.float32)
    return np.abs(np.fft.rfft(windows * (2 * taper / taper.sum()), size)) ** 2
