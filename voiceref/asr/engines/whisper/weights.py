"""Whisper's weights, as OpenAI publishes them and as CTranslate2 stores them, read with NumPy alone."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import numpy as np
from numpy.typing import NDArray

STORED_VERSION = 6  # of CTranslate2's model.bin
STORED_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)


class Layer(Protocol):
    @property
    def weight(self) -> NDArray[np.float32]: ...
    @property
    def bias(self) -> NDArray[np.float32]: ...


@dataclass(frozen=True)
class Arrays:
    weight: NDArray[np.float32]
    bias: NDArray[np.float32]


class Weights:
    """One branch of the dotted names in an open safetensors file."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name

    def __truediv__(self, branch: str) -> "Weights":
        return Weights(self._file, f"{self._name}.{branch}")

    @property
    def weight(self) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(f"{self._name}.weight"), np.float32)

    @property
    def bias(self) -> NDArray[np.float32]:
        if self._name.endswith("k_proj"):  # Whisper's keys have none.
            return np.zeros(len(self.weight), np.float32)
        return np.asarray(self._file.get_tensor(f"{self._name}.bias"), np.float32)


def stored_arrays(path: Path, prefix: str) -> dict[str, NDArray[Any]]:
    """The arrays of a model.bin whose names begin with `prefix`, named without it.

    Raises ValueError or struct.error if the file is of another version or cut short.
    """
    arrays = {}
    with path.open("rb") as file:
        if _numbers(file, "I") != (STORED_VERSION,):
            raise ValueError(f"{path} is not in version {STORED_VERSION} of CTranslate2's format")
        _text(file)
        _revision, count = _numbers(file, "II")
        for _ in range(count):
            name = _text(file)
            shape = _numbers(file, "I" * _numbers(file, "B")[0])
            kind, size = _numbers(file, "BI")
            values = np.frombuffer(file.read(size), STORED_TYPES[kind]).reshape(shape)
            if name.startswith(prefix):
                arrays[name.removeprefix(prefix)] = values
    return arrays


def _numbers(file: BinaryIO, kinds: str) -> tuple[int, ...]:
    return struct.unpack(f"<{kinds}", file.read(struct.calcsize(f"<{kinds}")))


def _text(file: BinaryIO) -> str:
    return file.read(_numbers(file, "H")[0]).rstrip(b"\0").decode()
