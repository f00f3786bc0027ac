"""All 22,100 hands of three cards, numbered, and their scores. A card is its `Card.index`."""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine import DECK, Rules
from thirtyone.engine.scoring import THREE_ACES

Ints = NDArray[np.int64]
"""Cards, sets of cards and money need all 64 bits, and in a browser NumPy's default has 32."""
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

POINTS: Ints = np.array([card.points for card in DECK], np.int64)
SUIT, VALUE = np.divmod(np.arange(len(DECK), dtype=np.int64), 13)

_a, _b, _c = np.ogrid[:52, :52, :52]
HANDS: Ints = np.argwhere((_a < _b) & (_b < _c)).astype(np.int64)
"""By hand: its three cards."""

NUMBER: Ints = np.zeros((52, 52, 52), np.int64)
"""By three cards in any order: the number of their hand. Where a card repeats, it is 0."""
for _cards in permutations(HANDS.T):
    NUMBER[_cards] = np.arange(len(HANDS))


def numbers(cards: Ints) -> Ints:
    """The hands that the first three of `cards`, along the last axis, make."""
    return NUMBER.take((cards[..., 0] * 52 + cards[..., 1]) * 52 + cards[..., 2])


def scores(rules: Rules) -> Floats:
    """By hand: its score."""
    return _scores(rules.three_of_a_kind, rules.three_aces)


@cache
def _scores(three_of_a_kind: float, three_aces: bool) -> Floats:
    points, suits, values = POINTS[HANDS.T], SUIT[HANDS.T], VALUE[HANDS.T]
    best: Floats = ((suits[:, None] == suits) * points).sum(axis=1).max(axis=0).astype(np.float32)
    alike = (values == values[0]).all(axis=0)
    if three_of_a_kind:
        best[alike] = three_of_a_kind
    if three_aces:
        best[alike & (values[0] == 0)] = THREE_ACES
    return best
