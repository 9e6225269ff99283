"""Whisper's weights, as OpenAI publishes them, read with NumPy alone."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray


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
