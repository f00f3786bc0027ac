"""The expert's play over a batch. Training, real games and the coach all come through here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine import LAST_ROUND, SEATS
from thirtyone.playout import Batch, Moves, play
from thirtyone.playout.batch import OVER
from thirtyone.playout.hands import Floats, Ints

from .inputs import inputs
from .network import Network, shipped, warm_up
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
    weighed = found.offered.astype(np.float32)
    open_ = np.flatnonzero(weighed.sum(axis=0) > 1)
    if len(open_):
        asked = found if len(open_) == len(found.rows) else found.only(open_)
        odds = network.chances(inputs(batch, asked, habits), asked.offered)
        odds *= odds >= NOISE * odds.max(axis=0)
        weighed[:, open_] = odds / odds.sum(axis=0)
    return weighed


def pick(weighed: Floats, dice: NDArray[np.float64]) -> Ints:
    """An output for each position, given dice from 0 up to 1."""
    running = weighed.cumsum(axis=0)
    outputs: Ints = (running <= dice * running[-1]).sum(axis=0)
    return outputs


def play_out(batch: Batch, luck: Ints) -> None:
    """Play every row to its end, with a sound expert in each place.

    `luck` is a random 63-bit number for each row. Rows with the same luck roll the same dice at
    the same moment of a game, so that little differs between them but the move being tried.
    """
    warm_up()
    network = shipped(batch.rules.stakes)
    moments = np.random.default_rng(0).integers(2**63, size=(LAST_ROUND + 1, OVER, SEATS[-1])) | 1
    while len(rows := batch.in_play()):
        found = options(batch, rows)
        mixed = luck[rows] * moments[batch.round[rows], batch.phase[rows], batch.mover[rows]]
        dice = (mixed >> 40) / 2**24 + 0.5
        play(batch, rows, found.moves(pick(chances(batch, found, network), dice)))
