"""The expert's play over a batch. Training, real games and the coach all come through here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thirtyone.playout import Batch, Moves
from thirtyone.playout.hands import Floats, Ints

from .inputs import inputs
from .network import Network, shipped
from .options import Options, options

NOISE = 0.04
"""An option under this share of the likeliest one is left over from exploring."""


class Policy(NamedTuple):
    """Both are by row and output."""

    moves: Moves
    chances: Floats


def policy(
    batch: Batch, rows: Ints, network: Network | None = None, habits: Floats | None = None
) -> Policy:
    """The moves that the mover would make in each of `rows`, and how often each."""
    found = options(batch, rows)
    weighed = chances(batch, found, network or shipped(batch.rules.stakes), habits)
    return Policy(Moves(found.action.T, found.detail.T), weighed.T)


def chances(batch: Batch, found: Options, network: Network, habits: Floats | None = None) -> Floats:
    """By output and position. The network is asked only where there is a choice."""
    open_ = found.open()
    if len(open_) < len(found.rows):
        weighed = found.offered.astype(np.float32)
        if len(open_):
            weighed[:, open_] = chances(batch, found.only(open_), network, habits)
        return weighed
    weighed = network.chances(inputs(batch, found, habits), found.offered)
    weighed *= weighed >= NOISE * weighed.max(axis=0)
    weighed /= weighed.sum(axis=0)
    return weighed


def pick(weighed: Floats, dice: NDArray[np.float64]) -> Ints:
    """An output for each position, given dice from 0 up to 1."""
    running = weighed.cumsum(axis=0)
    outputs: Ints = (running <= dice * running[-1]).sum(axis=0)
    return outputs
