"""Exact tables over all 22,100 hands of three cards. Each hand is a row."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine import DECK, THIRTY_ONE, Card, Rules, score

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

HANDS = np.array(list(combinations(range(52), 3)))
"""The three card indices of each row."""

_NO_HAND = len(HANDS)
_ROWS: Rows = np.full((52, 52, 52), _NO_HAND)
for _a, _b, _c in permutations(HANDS.T):
    _ROWS[_a, _b, _c] = np.arange(len(HANDS))


def row(a: Card, b: Card, c: Card) -> int:
    found: int = _ROWS.item(a.index, b.index, c.index)
    return found


def rows_taking(hand: Sequence[Card], card: Card) -> tuple[int, int, int]:
    """The hands that `hand` can become by keeping `card`."""
    a, b, c = hand
    return row(card, b, c), row(a, card, c), row(a, b, card)


def row_without(hand: Sequence[Card], card: Card) -> int:
    return row(*[kept for kept in hand if kept.index != card.index])


def holding(cards: Sequence[Card]) -> Rows:
    """The rows of all hands that hold `cards`."""
    if not cards:
        return np.arange(len(HANDS))
    rows: Rows = np.unique(_ROWS[tuple(card.index for card in cards)])
    return np.extract(rows != _NO_HAND, rows)


def before_throwing(rows: Rows, card: Card) -> Rows:
    """For each of `rows`, a column of the four hands that it was before drawing and throwing."""
    a, b, c = HANDS.take(rows, axis=0).T
    swapped = _ROWS[card.index]
    before = np.array([rows, swapped[a, b], swapped[a, c], swapped[b, c]])
    return np.where(before == _NO_HAND, rows, before)


def after_drawing(values: Floats) -> Floats:
    """By hand and card: the best of `values` that the hand reaches by drawing that card."""
    cube = np.append(values, np.float32(-np.inf))[_ROWS]
    a, b, c = HANDS.T
    best: Floats = np.maximum(cube[a, b], cube[a, c])
    np.maximum(best, cube[b, c], out=best)
    return np.maximum(best, values[:, None], out=best)


def after_a_draw(values: Floats) -> Floats:
    """By hand: the mean of `values` after drawing one of the other 49 cards."""
    mean: Floats = (after_drawing(values).sum(axis=1) - 3 * values) / 49
    return mean


@cache
def scores(three_of_a_kind: float) -> Floats:
    rules = Rules(three_of_a_kind=three_of_a_kind)
    return np.array([score(hand, rules=rules) for hand in combinations(DECK, 3)], np.float32)


def with_bonus(points: Floats, thirty_one: float) -> Floats:
    """Scores with 31 counted as more, since it wins at once."""
    return np.where(points == THIRTY_ONE, np.float32(thirty_one), points)
