"""Which hands an opponent is likely to hold, given all that the table has seen them do.

Every one of the 22,100 hands gets a weight. The model is of a sensible player who keeps the
best cards, knocks on good hands and mostly bets high on them, but nothing is ruled out that
the rules allow.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np

from thirtyone.bots import hands
from thirtyone.bots.hands import HANDS, Floats
from thirtyone.bots.styles import par
from thirtyone.engine import DECK, THIRTY_ONE, Card, View

SLIPS = 0.06
"""How often a player does the senseless thing."""
_BITS = (1 << HANDS.astype(np.int64)).sum(axis=1)
_POINTS = np.array([card.points for card in DECK])


@cache
def gains(three_of_a_kind: float) -> Floats:
    """By card and hand: the points that the card would add."""
    scores = hands.scores(three_of_a_kind)
    return np.ascontiguousarray((hands.after_drawing(scores) - scores[:, None]).T)


@cache
def _counts(three_of_a_kind: float) -> np.ndarray:
    """By hand and place in it: whether that card counts toward the score."""
    suits, points = HANDS // 13, _POINTS[HANDS]
    in_suit = ((suits[:, :, None] == suits[:, None, :]) * points[:, None, :]).sum(axis=2)
    scores = hands.scores(three_of_a_kind)[:, None]
    counts: np.ndarray = (in_suit == scores) | (in_suit.max(axis=1, keepdims=True) < scores)
    return counts


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << card.index for card in cards)


def _rising(points: np.ndarray) -> Floats:
    rising: Floats = 1 / (1 + np.exp(-points))
    return rising


def knock_level(round_: int) -> float:
    """The score at which about half of all players knock."""
    return min(21 + round_, 25)


def _knocks(scores: Floats, round_: int) -> Floats:
    return 0.97 * _rising((scores - knock_level(round_)) / 1.6) + 0.002


def likely_hands(view: View, seat: int) -> Floats:
    """The chance of each hand that `seat` may hold, which must not be in mid-turn."""
    scores = hands.scores(view.rules.three_of_a_kind)
    known = view.known(seat)
    held, hidden = _bits(known), _bits(view.unseen)
    (rows,) = np.nonzero(((_BITS & ~hidden) == held) & (scores != THIRTY_ONE))
    weights = _from_cards(view, seat, rows) * _from_bets(view, seat, scores[rows])
    if seat == view.knocker:
        weights *= _knocks(scores[rows], view.round) * (scores[rows] >= view.rules.knock_min)
    chances = np.zeros(len(HANDS), np.float32)
    chances[rows] = weights / weights.sum()
    return chances


def _from_cards(view: View, seat: int, rows: hands.Rows) -> np.ndarray:
    """Hands only get better, so a card that was passed or thrown would not help this one."""
    kind = view.rules.three_of_a_kind
    scores, gain = hands.scores(kind), gains(kind)
    weights = np.ones(len(rows))
    top = last_turn = None
    turns = 0
    for event in view.events:
        if event.seat == seat and event.kind == "stock" and top:
            weights *= SLIPS + np.exp(-gain[top.index][rows] / 2.5)
        elif event.seat == seat and event.kind == "discard" and event.card:
            weights *= SLIPS / 2 + np.exp(-gain[event.card.index][rows] / 0.8)
            turns, last_turn = turns + 1, event
        top = event.card or top
    counts = _counts(kind).take(rows, axis=0)
    for card in view.known(seat):
        weights *= np.where(counts[HANDS[rows] == card.index], 1, 0.3)
    # A hand with idle cards could as well have thrown one of those.
    by_cards_that_count = np.array([0, 1 / 3, 1 / 2, 1]) ** min(max(turns, view.round - 1), 3)
    weights *= by_cards_that_count[counts @ [1, 1, 1]]
    if (untold := view.round - 1 - turns) > 0:
        # Turns that the view does not tell of, in a position set up by hand.
        weights *= (gain[:, rows] == 0).mean(axis=0) ** min(untold, 8)
    if last_turn and last_turn.card and last_turn.round >= view.rules.knock_round:
        # That turn began with a hand not worth a knock: this one, or one swap away from it.
        before = hands.before_throwing(rows, last_turn.card)
        weights *= 1 - _knocks(scores, last_turn.round)[before].mean(axis=0)
    return weights


def _from_bets(view: View, seat: int, scores: Floats) -> Floats:
    """Big bets and calls point to a good hand. Ordinary ones of up to $10 say little."""
    mine = [event for event in view.events if event.seat == seat and event.kind != "ante"]
    raised = any(event.kind == "raise" for event in mine)
    most = max((event.paid for event in mine), default=0)
    telling = 0.75 if most > 10 else 0.6 if raised else 0.3 if most > 2 else 0
    return 1 - telling + telling * _rising((scores - par(view) - 2) / 2)


class Dealer:
    """Deals the opponents who are still in the hands that they are likely to hold."""

    def __init__(self, view: View, rng: Random) -> None:
        self._rng = rng
        self._totals = {
            seat: np.cumsum(likely_hands(view, seat), dtype=float)
            for seat in view.still_in
            if seat != view.seat
        }

    def deal(self) -> dict[int, tuple[Card, ...]]:
        """By seat. One whose likely cards have all gone to others is left out."""
        dealt: dict[int, tuple[Card, ...]] = {}
        taken: set[int] = set()
        for seat, totals in self._totals.items():
            for _ in range(200):
                indices = HANDS[
                    totals.searchsorted(self._rng.random() * totals[-1], "right")
                ].tolist()
                if taken.isdisjoint(indices):
                    taken.update(indices)
                    dealt[seat] = tuple(DECK[index] for index in indices)
                    break
        return dealt
