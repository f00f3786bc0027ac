"""Exact tables of what may become of each hand, and of what a set of cards in one suit holds."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from thirtyone.bots.draws import after_a_draw, after_drawing
from thirtyone.engine import THIRTY_ONE, Rules
from thirtyone.playout.hands import HANDS, POINTS, SUIT, Floats, Ints, scores

WINS_AT_ONCE = 4
"""The points that a 31 is worth beyond its score."""
GAINS = (0.5, 4, 8)
TARGETS = (25, THIRTY_ONE)
"""A hand's outs are the cards that would add each of `GAINS`, or reach each of `TARGETS`."""

ONE_SUIT = (1 << 13) - 1
_held = np.sort((np.arange(ONE_SUIT + 1)[:, None] >> np.arange(13) & 1) * POINTS[:13])
# By set of cards in one suit: the points of the highest, of the best two and of them all.
HIGHEST, BEST_TWO, TOTAL = (_held[:, -n:].sum(axis=1).astype(np.float32) for n in (1, 2, 13))


class Prospects:
    """Each table is by hand."""

    def __init__(self, rules: Rules) -> None:
        self.score = scores(rules)
        self.in_one = after_a_draw(
            np.where(self.score >= THIRTY_ONE, self.score + WINS_AT_ONCE, self.score)
        )
        self.worth = after_a_draw(after_a_draw(self.in_one))
        """The expected score after three more draws, which ranks hands better than the score."""
        self.after = after_drawing(self.score)
        """And by card: the score after drawing it."""
        levels: list[Floats | int] = [*(self.score[:, None] + gain for gain in GAINS), *TARGETS]
        self.outs = np.array([_as_sets(self.after >= level) for level in levels])
        in_suit = ((SUIT[HANDS.T][:, None] == SUIT[HANDS.T]) * POINTS[HANDS.T]).sum(axis=1)
        leading = (12 * in_suit + POINTS[HANDS.T]).argmax(axis=0)
        self.lead: Ints = HANDS[np.arange(len(HANDS)), leading]
        """The highest card of the best suit."""


def _as_sets(cards: NDArray[np.bool_]) -> Ints:
    packed = np.zeros((len(cards), 8), np.uint8)
    packed[:, :7] = np.packbits(cards, axis=1, bitorder="little")
    return packed.view("<i8")[:, 0]


def prospects(rules: Rules) -> Prospects:
    return _prospects(rules.three_of_a_kind, rules.three_aces)


@cache
def _prospects(three_of_a_kind: float, three_aces: bool) -> Prospects:
    return Prospects(Rules(three_of_a_kind=three_of_a_kind, three_aces=three_aces))
