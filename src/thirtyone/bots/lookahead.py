"""The `lookahead` sparring style, which tests card play: it looks one draw ahead."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np

from thirtyone.engine import TAKE, THIRTY_ONE, Card, Move, Rules, View
from thirtyone.playout.hands import NUMBER, Floats, scores

from . import greedy
from .draws import after_a_draw, after_drawing
from .styles import Sparrer

THIRTY_ONE_WORTH = 38
HOPE = 0.65
"""The share of the next draw's mean gain that a hand is credited with."""
TAKE_MARGIN = 0.05


@cache
def _tables(three_of_a_kind: float, last_turn: bool) -> tuple[Floats, Floats]:
    """The value of each hand, and its value after drawing each card."""
    values = scores(Rules(three_of_a_kind=three_of_a_kind))
    if not last_turn:
        values = np.where(values == THIRTY_ONE, np.float32(THIRTY_ONE_WORTH), values)
        values = values + HOPE * (after_a_draw(values) - values)
    return values, after_drawing(values)


def _number(cards: Iterable[Card]) -> int:
    return NUMBER.item(*[card.index for card in cards])


class Lookahead(Sparrer):
    def knocks(self, view: View) -> bool:
        points = view.score
        if points < 22 + 0.65 * min(4, view.round - 1):
            return False
        return points >= 27 or greedy.score_with_discard(view) < max(25, points + 3)

    def draw(self, view: View) -> Move:
        values, drawing = _tables(view.rules.three_of_a_kind, view.knocker is not None)
        top, hand = view.top_discard, _number(view.hand)
        assert top is not None
        if greedy.discard_wins(view):
            return TAKE
        taking = max(values[_number((*two, top))] for two in combinations(view.hand, 2))
        blind = values[hand]
        if view.stock_size:
            unseen = [card.index for card in view.unseen]
            blind = drawing[hand, unseen].sum() / len(unseen)
        return TAKE if taking > blind + TAKE_MARGIN else greedy.draw_blind(view)

    def discard(self, view: View) -> Move:
        if view.score >= THIRTY_ONE:
            return greedy.discard(view)
        values, _ = _tables(view.rules.three_of_a_kind, view.knocker is not None)

        def keeping(thrown: Card) -> tuple[float, int]:
            return values[_number(card for card in view.hand if card != thrown)], -thrown.points

        return Move("discard", card=max(view.legal.cards, key=keeping))
