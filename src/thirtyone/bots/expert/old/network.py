"""The trained policy: a small network that NumPy alone can run."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from thirtyone.bots.hands import Floats

SHIPPED = Path(__file__).with_name("weights.npz")
NOISE = 0.08
"""An option under this share of the likeliest one is left over from exploring."""


class Network:
    """Layers of weights and biases, with a rectifier between each two."""

    def __init__(self, arrays: Sequence[Floats]) -> None:
        self._arrays = [np.array(array, np.float32, order="C") for array in arrays]

    @staticmethod
    def load(path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as arrays:
            return Network([arrays[f"arr_{place}"] for place in range(len(arrays))])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *self._arrays)

    def chances(self, inputs: ArrayLike, offered: ArrayLike, lean: ArrayLike = 0) -> Floats:
        """How likely each option on offer is to be played, for one position or many."""
        signal = np.asarray(inputs, np.float32)
        *hidden, last = zip(self._arrays[::2], self._arrays[1::2], strict=True)
        for weights, bias in hidden:
            signal = np.maximum(signal @ weights + bias, 0)
        logits = np.where(
            offered, signal @ last[0] + last[1] + np.asarray(lean, np.float32), -np.inf
        )
        odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
        chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
        return chances


def without_noise(chances: Floats) -> Floats:
    kept = chances * (chances >= NOISE * chances.max(axis=-1, keepdims=True))
    rescaled: Floats = kept / kept.sum(axis=-1, keepdims=True)
    return rescaled


@cache
def shipped() -> Network:
    return Network.load(SHIPPED)
