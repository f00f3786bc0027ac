"""Gradient descent for a `Network`: backpropagation, and SOAP (arXiv 2409.11321) to take steps.

SOAP is Adam along the principal axes of each layer's gradients. Many inputs nearly repeat each
other, and it learns from their small differences far sooner.
"""

from itertools import pairwise

import numpy as np

from thirtyone.bots.expert.network import Network
from thirtyone.playout.hands import Floats

MOMENTUM = 0.9
MEMORY = 0.99
REALIGN_EVERY = 32
DAMPING = 0.02
"""Along an axis with under this share of the mean gradient, steps shrink: it is only noise."""
DECAY = 0.01


def untrained(sizes: list[int], rng: np.random.Generator) -> Network:
    layers = [rng.normal(0, ins**-0.5, (ins + 1, outs)) for ins, outs in pairwise(sizes)]
    layers[-1] *= 0.01
    return Network([layer.astype(np.float32) for layer in layers])


def gradients(network: Network, signals: list[Floats], slope: Floats) -> list[Floats]:
    """By layer, given the loss's `slope` at the outputs."""
    found = []
    for depth in reversed(range(len(network.layers))):
        found.append(np.vstack([signals[depth].T @ slope, np.ones_like(slope[:, 0]) @ slope]))
        if depth:
            slope = np.dot(slope, network.layers[depth][:-1].T)
            slope *= signals[depth] > 0
    return found[::-1]


class Soap:
    """Steps one layer, in place."""

    def __init__(self, layer: Floats) -> None:
        self._layer, self._steps = layer, 0
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._spreads = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - MEMORY) * (side @ side.T - spread)
        if self._steps % REALIGN_EVERY == 0:
            self._realign()
        self._steps += 1
        left, right = self._axes
        turned = left.T @ gradient @ right
        self._mean += (1 - MOMENTUM) * (turned - self._mean)
        self._square += (1 - MEMORY) * (turned * turned - self._square)
        size = np.sqrt(self._square / (1 - MEMORY**self._steps))
        step = left @ (self._mean / (size + DAMPING * size.mean() + 1e-12)) @ right.T
        self._layer -= rate * (step + DECAY * self._layer)

    def _realign(self) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = (old.T @ new for old, new in zip(self._axes, axes, strict=True))
        self._mean = left.T @ self._mean @ right
        self._square = (left * left).T @ self._square @ (right * right)
        self._axes = axes


class Descent:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._soaps = [Soap(layer) for layer in network.layers]

    def step(self, signals: list[Floats], slope: Floats, rate: float) -> None:
        found = gradients(self._network, signals, slope / len(slope))
        for soap, gradient in zip(self._soaps, found, strict=True):
            soap.step(gradient, rate)
