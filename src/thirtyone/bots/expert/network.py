"""The trained networks: small enough for NumPy alone to run."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from thirtyone.playout.hands import Flags, Floats

SHIPPED = Path(__file__).with_name("weights")
_NEVER = np.float32(-1e4)


@dataclass(frozen=True)
class Network:
    """Layers with a rectifier between each two. A layer's last line holds its biases."""

    layers: list[Floats]

    @staticmethod
    def load(path: Path) -> Network:
        with np.load(path, allow_pickle=False) as arrays:
            return Network([arrays[f"arr_{depth}"] for depth in range(len(arrays))])

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers)

    def signals(self, inputs: Floats) -> list[Floats]:
        """The inputs and what each layer makes of them, all with a line for each position."""
        signals = [inputs]
        for layer in self.layers:
            signal = signals[-1] @ layer[:-1]
            signal += layer[-1]
            if layer is not self.layers[-1]:
                np.maximum(signal, np.zeros(layer.shape[1], np.float32), out=signal)
            signals.append(signal)
        return signals

    def chances(self, inputs: Floats, offered: Flags) -> Floats:
        """By output and position, from inputs by input and position."""
        return softmax(self.signals(inputs.T)[-1].T, offered)


def softmax(outputs: Floats, offered: Flags) -> Floats:
    odds: Floats = _NEVER * ~offered
    odds += outputs
    odds -= odds.max(axis=0)
    # The floor keeps exp() clear of numbers so small that they are slow to work with.
    odds = np.exp(np.maximum(odds, -30, out=odds), out=odds)
    odds *= offered
    odds /= odds.sum(axis=0)
    return odds


@cache
def warm_up() -> None:
    """Large batches run up to three times as fast once OpenBLAS has touched all of its buffers."""
    np.ones((1024, 400), np.float32) @ np.ones((400, 400), np.float32)


@cache
def shipped(name: str) -> Network:
    """Sound play is named by the stakes. With "-reader" added, it is play that reads habits."""
    return Network.load(SHIPPED / f"{name}.npz")
