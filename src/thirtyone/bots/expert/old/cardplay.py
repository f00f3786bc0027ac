"""What a hand is worth with its prospects counted, and so which card to throw."""

from functools import cache, lru_cache

import numpy as np

from thirtyone.bots import hands
from thirtyone.engine import THIRTY_ONE, Card, Move, View

CAUTION = 1.6
"""How much a point given to a lone opponent counts against a point kept."""


class Prospects:
    """By hand: its score, and what may become of it."""

    def __init__(self, three_of_a_kind: float) -> None:
        self.score = hands.scores(three_of_a_kind)
        self.in_one = hands.after_a_draw(hands.with_bonus(self.score, 35))
        self.worth = hands.after_a_draw(hands.after_a_draw(self.in_one))
        """The expected score after three more draws, which ranks hands better than the score."""
        self.thirty_one = hands.after_a_draw((self.score == THIRTY_ONE).astype(np.float32))
        drawing = hands.after_drawing(self.worth)
        self.worth_blind = (drawing.sum(axis=1) - 3 * self.worth) / 49
        self.gift: hands.Floats = np.maximum(drawing - self.worth_blind[:, None], 0)
        """By hand and card: how much better that card is than a draw from the stock."""


prospects = cache(Prospects)


@lru_cache(maxsize=4096)
def _gifts(three_of_a_kind: float, known: tuple[Card, ...]) -> list[float]:
    """By card: what it would likely give a player who is known to hold `known`."""
    table = prospects(three_of_a_kind)
    rows = hands.holding(known)
    # People take cards that suit their hand, so good hands are the likelier ones.
    likely = np.exp(table.worth[rows] / 4)
    gifts: list[float] = (likely @ table.gift[rows] / likely.sum()).tolist()
    return gifts


def discard_values(view: View) -> dict[Card, float]:
    """For each card that may be thrown: the worth of the rest, less the help it gives."""
    kind = view.rules.three_of_a_kind
    table = prospects(kind)
    worth = table.worth if view.knocker is None else table.score
    values = {card: worth.item(hands.row_without(view.hand, card)) for card in view.legal.cards}
    if view.knocker is None or len(view.waiting) > 1:
        follower = view.waiting[1] if len(view.waiting) > 1 else view.still_in[0]
        gifts = _gifts(kind, view.known(follower))
        caution = CAUTION / (len(view.still_in) - 1) if view.knocker is None else 0.01
        for card in values:
            values[card] -= caution * gifts[card.index]
    return values


def least_wanted(view: View) -> Card:
    values = discard_values(view)
    return max(values, key=lambda card: (view.score_without(card) == THIRTY_ONE, values[card]))


def discard(view: View) -> Move:
    return Move("discard", card=least_wanted(view))
