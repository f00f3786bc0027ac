"""The chance of ending with the best hand if nobody folds. A tie for best counts as a win.

Each seat's final score is a distribution over half points, taken as independent of the others'.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from thirtyone.bots import hands
from thirtyone.engine import THIRTY_ONE, Card, View

from .belief import gains, knock_level, likely_hands

Spread = NDArray[np.float64]
"""The chance of each score, by twice the score."""

_SLOTS = 2 * THIRTY_ONE + 1
_WORTH_TAKING = 2.5
"""About what a draw from the stock adds to a middling hand."""


def _spread(scores: hands.Floats, weights: hands.Floats | None = None) -> Spread:
    return np.bincount((2 * scores).astype(int), weights, _SLOTS).astype(float)


@cache
def _draws(three_of_a_kind: float) -> tuple[hands.Floats, Spread]:
    """The spread after one draw: for each hand, and for a typical hand of each score."""
    scores = hands.scores(three_of_a_kind)
    now = (2 * scores).astype(int)
    rows = np.arange(len(scores))
    slots = now + (2 * gains(three_of_a_kind)).astype(int) + _SLOTS * rows
    counts = np.bincount(slots.ravel(), minlength=_SLOTS * len(rows)).reshape(-1, _SLOTS)
    counts[rows, now] -= 3  # a hand cannot draw its own cards
    by_hand = (counts / 49).astype(np.float32)
    by_score = np.identity(_SLOTS)
    for slot in np.unique(now):
        by_score[slot] = by_hand[now == slot].mean(axis=0)
    return by_hand, by_score


class Chances:
    """For the seat whose move it is."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._scores = hands.scores(view.rules.three_of_a_kind)
        self._gains = gains(view.rules.three_of_a_kind)
        self._by_hand, self._by_score = _draws(view.rules.three_of_a_kind)
        self._me = view.waiting[0]
        place = view.still_in.index(self._me)
        others = view.still_in[place + 1 :] + view.still_in[:place]
        self._beliefs = {seat: likely_hands(view, seat) for seat in others}

    @cached_property
    def outs(self) -> tuple[Card, ...]:
        """The unseen cards that would raise the score of a hand of three, if one can be drawn."""
        if not self._view.stock_size:
            return ()
        row = hands.row(*self._view.hand)
        return tuple(card for card in self._view.unseen if self._gains[card.index, row])

    def after_knocking(self) -> float:
        chance = _best_of(self._certain(self._view.score), self._replies())
        return _corrected(chance, power=1.07, factor=0.81)

    def safe_after_knocking(self) -> float:
        """With lives: the chance that nobody makes 31 and somebody ends no higher."""
        mine = int(2 * self._view.score)
        no_thirty_one = np.prod([reply[:-1].sum() for reply in self._replies()])
        all_higher = np.prod([reply[mine + 1 : -1].sum() for reply in self._replies()])
        return float(no_thirty_one - all_higher)

    def of_winning(self) -> float:
        view = self._view
        if view.score == THIRTY_ONE:
            return 1.0
        mine = self._own_turn()
        if view.knocker is not None:
            ends = [
                self._turn(belief) if seat in view.waiting else _spread(self._scores, belief)
                for seat, belief in self._beliefs.items()
            ]
            return _best_of(mine, ends)
        if "knock" in view.legal.actions and view.score >= knock_level(view.round):
            return self.after_knocking()
        others = [self._turn(belief) for belief in self._beliefs.values()]
        return _corrected(self._race(mine, others), power=0.85, factor=0.82)

    def _race(self, mine: Spread, others: list[Spread]) -> float:
        """Lap by lap, until a hand is good enough to knock on."""
        view, chance, going_on = self._view, 0.0, 1.0
        laps = range(view.round + 1, view.round + 2 + min(6, view.stock_size // len(view.still_in)))
        for lap in laps:
            level = int(2 * knock_level(lap))
            quiet = np.prod([spread[:level].sum() for spread in (mine, *others)])
            ends = 1.0 if lap == laps[-1] else max(0.0, 1 - float(quiet))
            mine, others = self._lap(mine, level), [self._lap(each, level) for each in others]
            chance += going_on * ends * _best_of(mine, others)
            going_on *= 1 - ends
        return min(chance, 1.0)

    def _lap(self, spread: Spread, level: int) -> Spread:
        """Hands under `level` draw again; the others knock, or have little to gain."""
        drawing = np.arange(_SLOTS) < level
        after: Spread = (spread * drawing) @ self._by_score + spread * ~drawing
        return after

    def _own_turn(self) -> Spread:
        view = self._view
        if view.phase == "discard":
            return self._certain(max(map(view.score_without, view.legal.cards)))
        row = hands.row(*view.hand)
        unseen = [card.index for card in view.unseen]
        blind = self._gains[unseen, row] if view.stock_size else np.zeros(1, np.float32)
        if view.top_discard and (view.phase == "turn" or view.still_in[0] == self._me):
            gain = self._gains[view.top_discard.index, row]
            if gain > blind.mean():
                return self._certain(view.score + gain)
        return _spread(self._scores[row] + blind) / len(blind)

    def _replies(self) -> list[Spread]:
        """The others' last turns. Only the first of them is offered the present discard."""
        first, *later = self._beliefs.values()
        return [self._turn(first, self._view.top_discard), *map(self._turn, later)]

    def _turn(self, belief: hands.Floats, offered: Card | None = None) -> Spread:
        if offered is None:
            return (belief @ self._by_hand).astype(float)
        gain = self._gains[offered.index]
        taking = belief * np.minimum(gain / _WORTH_TAKING, 1)
        return _spread(self._scores + gain, taking) + self._turn(belief - taking)

    @staticmethod
    def _certain(points: float) -> Spread:
        return _spread(np.array([points], np.float32))


def _corrected(chance: float, *, power: float, factor: float) -> float:
    """The model alone is a few points too hopeful. This bends its odds to fit arena games."""
    odds_for, odds_against = factor * chance**power, (1 - chance) ** power
    return float(odds_for / (odds_for + odds_against))


def _best_of(mine: Spread, others: list[Spread]) -> float:
    return min(1.0, float(mine @ np.prod([other.cumsum() for other in others], axis=0)))
