"""The `lookahead` sparring style, which tests card play: it looks one draw ahead."""

from functools import cache

from thirtyone.engine import TAKE, THIRTY_ONE, Move, View

from . import greedy, hands
from .styles import Sparrer


@cache
def _tables(three_of_a_kind: float, last_turn: bool) -> tuple[hands.Floats, hands.Floats]:
    """The value of each hand, and its value after drawing each card."""
    values = hands.scores(three_of_a_kind)
    if not last_turn:
        values = hands.with_bonus(values, 38)
        values = values + 0.65 * (hands.after_a_draw(values) - values)
    return values, hands.after_drawing(values)


class Lookahead(Sparrer):
    def knocks(self, view: View) -> bool:
        points = view.score
        if points < 22 + 0.65 * min(4, view.round - 1):
            return False
        return points >= 27 or greedy.score_with_discard(view) < max(25, points + 3)

    def draw(self, view: View) -> Move:
        values, drawing = _tables(view.rules.three_of_a_kind, view.knocker is not None)
        assert view.top_discard is not None
        if greedy.discard_wins(view):
            return TAKE
        taking = max(values[row] for row in hands.rows_taking(view.hand, view.top_discard))
        row = hands.row(*view.hand)
        blind = values[row]
        if view.stock_size:
            unseen = [card.index for card in view.unseen]
            blind = drawing[row, unseen].sum() / len(unseen)
        return TAKE if taking > blind + 0.05 else greedy.draw_blind(view)

    def discard(self, view: View) -> Move:
        if view.score >= THIRTY_ONE:
            return greedy.discard(view)
        values, _ = _tables(view.rules.three_of_a_kind, view.knocker is not None)
        card = max(
            view.legal.cards,
            key=lambda card: (values[hands.row_without(view.hand, card)], -card.points),
        )
        return Move("discard", card=card)
