"""What an opponent tends to do, as running averages over the games seen."""

import numpy as np

from thirtyone.engine import THIRTY_ONE
from thirtyone.playout import Batch, tells
from thirtyone.playout.hands import Floats

MEMORY = 200
"""Each average fades over about this many sightings, so a change of style is noticed."""
DOUBT = 4
"""After this many sightings an average is half believed."""
PRICES = (1, 2, 5, 11, 31)
"""Folding is counted apart for calls that cost from each of these up to the next."""
HABITS = len(PRICES) + 13


def sightings(batch: Batch) -> Floats:
    """By finished game and place: whether each habit was on show, and then what was seen.

    That runs from about -1 to 1. Scores count only at a showdown, where all could see them.
    """
    rows, told = np.arange(len(batch)), batch.tells.transpose(2, 0, 1)
    members, round_ = batch.members(rows), batch.round[:, None]
    scores = batch.scores(rows) * members
    showdown = (members.sum(axis=1) > 1) & (scores.max(axis=1) < THIRTY_ONE)
    shown, strength = members & showdown[:, None], (scores - 22) / 5
    knocked = np.arange(batch.players) == batch.knocker[:, None]
    turns = told[tells.DRAWS] + told[tells.TAKES]
    folds, pushed = np.where(members, -1, 1), told[tells.PUSHES] > 0
    declined, called = np.digitize(told[[tells.DECLINED, tells.MOST_CALLED]], PRICES)
    bet = pushed | (declined + called > 0)
    habits = [
        *(
            ((declined == price) | (called == price), np.where(declined == price, 1, -1))
            for price in range(1, len(PRICES) + 1)
        ),
        (bet, np.where(turns == 0, folds, -1)),
        (bet & (turns > 0), folds),
        (pushed, folds),
        (bet, 2 * told[tells.PUSHES] / (turns + 1) - 1),
        (pushed, np.minimum(np.log1p(told[tells.LAST_PUSH]) / 2 - 1, 1.5)),
        (knocked | (turns > 0), 4 * knocked / (turns + 1) - 1),
        (knocked, np.log1p(turns) - 1),
        (turns > 0, 4 * told[tells.TAKES] / np.maximum(turns, 1) - 1),
        (shown & knocked & (round_ <= 2), strength),
        (shown & knocked & (round_ > 2), strength),
        (shown & ~knocked, strength),
        (shown & pushed, strength),
        (shown & (told[tells.MOST_CALLED] >= PRICES[2]), strength),
    ]
    seen = np.array(habits, np.float32)
    seen[:, 1] *= seen[:, 0]
    return seen.transpose(2, 3, 1, 0)


class Habits:
    """Those of one player, or with a `shape` those of many."""

    def __init__(self, *shape: int) -> None:
        self._sums = np.zeros((*shape, 2, HABITS), np.float32)

    def see(self, sighted: Floats) -> None:
        self._sums += sighted
        self._sums *= MEMORY / np.maximum(self._sums[..., :1, :], MEMORY)

    @property
    def summary(self) -> Floats:
        """How far each average is believed, and then each as far as it is believed."""
        believed = self._sums / (self._sums[..., :1, :] + DOUBT)
        return believed.reshape(*believed.shape[:-2], -1)
