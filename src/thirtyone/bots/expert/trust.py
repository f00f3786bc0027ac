"""Whether to play on an opponent's habits.

Play that exploits one style is open to another, so the expert stakes on its reading only what
it has won from that player, and is otherwise sound.
"""

import numpy as np
from numpy.typing import ArrayLike

from thirtyone.playout.hands import Flags

MEMORY = 400
"""Results fade over about this many games."""
PROOF = 1.0
"""How many times more than luck's usual swing must be won before it is put down to skill."""


class Trust:
    """In the reading of one player, or with a `shape` of many."""

    def __init__(self, *shape: int) -> None:
        self._won, self._luck = np.zeros((2, *shape))

    @property
    def earned(self) -> Flags:
        earned: Flags = self._won > PROOF * np.sqrt(self._luck)
        return earned

    def see(self, won: ArrayLike) -> None:
        """Count what the expert won in a game with them."""
        self._luck = self._luck * (1 - 2 / MEMORY) + np.square(won) * ~self.earned
        self._won = self._won * (1 - 1 / MEMORY) + won
