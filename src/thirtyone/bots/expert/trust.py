"""Whether to play on an opponent's habits.

Play that exploits one style is open to another. So the expert tries its reading out, goes on
with it only while it is winning by more than luck explains, and is otherwise sound.
"""

import numpy as np
from numpy.typing import ArrayLike

from thirtyone.playout.hands import Flags

FIRST_READING = 10
"""The games that it only watches."""
TRIAL = 200
PROOF = (-0.5, 1.0)
"""The winnings needed as the trial begins and once it is over, in luck's usual swings."""
MEMORY = 400
"""Results fade over about this many games."""


class Trust:
    """In the reading of one player, or with a `shape` of many."""

    def __init__(self, *shape: int) -> None:
        self._games = 0
        self._won, self._variance = np.zeros((2, *shape))
        self.earned: Flags = np.zeros(shape, bool)

    def see(self, won: ArrayLike) -> None:
        """Count what the expert won in a game with them."""
        kept = 1 - 1 / MEMORY
        self._games += 1
        self._won = kept * self._won + won
        self._variance = kept**2 * self._variance + np.square(won)
        needed = np.interp(self._games, (FIRST_READING, TRIAL), PROOF) * np.sqrt(self._variance)
        self.earned = (self._won > needed) & (self._games >= FIRST_READING)
