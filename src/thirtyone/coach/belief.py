"""Which hands a rival is likely to hold, given all that the table has seen them do.

Each of the 22,100 hands has a weight, which follows the rival from move to move. A move
multiplies it by the chance that someone holding that hand would have made the move, and a
discard passes it on to the hands that could be left. Nothing that the rules allow is ruled out.

There are two rows of weights: one if the rival is the expert, and one if an ordinary player.
"""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from thirtyone.bots.expert.policy import policy
from thirtyone.bots.expert.prospects import prospects
from thirtyone.engine import DECK, THIRTY_ONE, Card, Move, Rules, View
from thirtyone.playout import Batch, Moves, history
from thirtyone.playout.batch import NOBODY, TURN
from thirtyone.playout.hands import HANDS, NUMBER, Flags, Floats, Ints, scores

from . import ordinary

EXPERT, ORDINARY = range(2)

CARDS: Ints = (1 << HANDS).sum(axis=1)
"""By hand: the set of its cards."""

REMEMBERED = 150
"""How many of a game's moves are read. Earlier ones say little about the hands now."""
GAINS = (0.5, 3.5, 6.5, 9.5, THIRTY_ONE)
SAMPLES = 3
"""Asking the expert about every hand would be slow. So hands are grouped by score and by how
many of `GAINS` the top discard adds to their appeal, and it is asked about so many of each."""
POINTS_PER_WORTH = 4
"""A point of what the expert thinks a hand worth counts as so many of an ordinary player's."""

_ONLY_ROW = np.array([0])
_PAIRS = np.array([HANDS[:, a] * len(DECK) + HANDS[:, b] for a, b in ((0, 1), (0, 2), (1, 2))])
_UNLIKELIEST = np.float32(1e-20)


class Belief:
    """About one rival's hand."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._scores = scores(rules)
        self._weights: Floats = np.ones((2, len(HANDS)), np.float32)
        self.weigh(self._scores < THIRTY_ONE)

    def weigh(self, chances: Floats | Flags) -> None:
        """Take in something that had those `chances`, by hand, or by row and hand."""
        self._weights *= chances
        self._weights /= self._weights.sum(axis=1, keepdims=True)

    def made(self, move: Move, before: Batch) -> None:
        """They made `move`, which is no discard, in the position `before`."""
        top, (kind,) = int(before.top[0]), ordinary.kinds(Moves.of([move]), before)
        self.weigh(~_holds(top))
        gains = _gains(self._scores, top)
        levels, level_of = _levels(self._rules)
        if before.phase[0] == TURN:
            usual = ordinary.knocking(before, _ONLY_ROW, levels).take(level_of)
            if kind != ordinary.KNOCK:
                takes = ordinary.taking(gains)
                usual = (1 - usual) * (takes if kind == ordinary.TAKE else 1 - takes)
        else:
            usual = ordinary.betting(before, _ONLY_ROW, levels)[kind].take(level_of)
        usual += ordinary.SLIPS / 2
        tempting = _gains(_appeal(self._rules, before.knocker[0] != NOBODY)[EXPERT], top)
        tempting[self._scores + gains >= THIRTY_ONE] = THIRTY_ONE
        groups = level_of * (len(GAINS) + 1) + np.digitize(tempting, GAINS)
        # An expert who slips plays as others do, so even a move that it never makes says something.
        expert = self._expert_makes(kind, before, groups) + ordinary.SLIPS * usual
        self.weigh(np.array([expert, usual], np.float32))

    def threw(self, card: int, taken: int | None, *, last_turn: bool) -> None:
        """They discarded `card`, having drawn `taken` from the discard pile, or from the stock."""
        swaps, appeal = _swaps(card), _appeal(self._rules, last_turn)
        self._weights += self._weights.take(swaps, axis=1).sum(axis=1)
        possible = ~_holds(card) & (self._scores < THIRTY_ONE)
        if taken is not None and taken != card:
            possible &= _holds(taken)
        self.weigh(ordinary.keeping(appeal, appeal.take(swaps, axis=1).swapaxes(0, 1)) * possible)

    def drew_unseen(self, cards: Sequence[Card]) -> None:
        """They drew one of `cards` and kept their best three, while nobody was watching."""
        before = self._weights * np.float32(1 / len(cards))
        self._weights *= ordinary.SLIPS
        for card in cards:
            after = _improved(self._rules, card.index)
            self._weights += [np.bincount(after, weights, len(HANDS)) for weights in before]
        self.weigh(self._scores < THIRTY_ONE)

    def took_unseen(self, card: Card) -> None:
        """They took `card` from the discard pile, and nobody noted what they threw."""
        self.weigh(ordinary.taking(_gains(self._scores, card.index)) * ~_holds(card.index))
        self.drew_unseen([card])

    def chances(self, view: View, seat: int) -> Floats:
        """By row and hand: its weight, or 0 if it does not fit what `view` knows of `seat`."""
        fits = CARDS & ~_card_set(view.unseen) == _card_set(view.known(seat))
        fits &= self._scores < THIRTY_ONE
        if seat == view.knocker:
            fits &= self._scores >= view.rules.knock_min
        chances: Floats = np.maximum(self._weights, _UNLIKELIEST) * fits
        return chances

    def _expert_makes(self, kind: int, before: Batch, groups: Ints) -> Floats:
        """By hand: how often the expert makes that kind of move with a hand of the same group."""
        weights, ranked = self._weights[EXPERT], groups.astype(np.int16).argsort(kind="stable")
        totals = np.bincount(groups, weights)
        held = np.flatnonzero(totals)
        marks = (
            totals.cumsum()[held, None] - totals[held, None] * (np.arange(SAMPLES) + 0.5) / SAMPLES
        )
        typical = ranked.take(weights[ranked].cumsum(dtype=float).searchsorted(marks), mode="clip")
        asked = before.take(_ONLY_ROW.repeat(typical.size))
        asked.hands[:, before.mover[0], :3] = HANDS[typical.ravel()]
        options, chances = policy(asked, np.arange(len(asked)))
        alike = (chances * (ordinary.kinds(options, before) == kind)).sum(axis=1)
        by_group = np.zeros(len(totals), np.float32)
        by_group[held] = alike.reshape(-1, SAMPLES).mean(axis=1)
        return by_group.take(groups)


def read_rivals(view: View) -> dict[int, Belief]:
    """By seat, for the others who are still in."""
    beliefs = {seat: Belief(view.rules) for seat in view.still_in if seat != view.seat}
    taken = None
    for before, move in deque(history(view), REMEMBERED):
        belief = beliefs.get(view.order[before.mover[0]])
        if belief and move.card:
            belief.threw(move.card.index, taken, last_turn=before.knocker[0] != NOBODY)
        elif belief:
            belief.made(move, before)
        taken = int(before.top[0]) if move.action == "take" else None
    return beliefs


def _card_set(cards: Sequence[Card]) -> int:
    return sum(1 << card.index for card in cards)


def _holds(card: int) -> Flags:
    holds: Flags = CARDS & 1 << card != 0
    return holds


def _swaps(card: int) -> Ints:
    """Three rows by hand: what it becomes with `card` in place of each of its own."""
    swaps: Ints = NUMBER[card].take(_PAIRS)
    return swaps


def _gains(values: Floats, card: int) -> Floats:
    """By hand: what keeping `card` does to its value, such as its score."""
    gains: Floats = values.take(_swaps(card)).max(axis=0) - values
    return gains


@lru_cache(maxsize=8)
def _appeal(rules: Rules, last_turn: bool) -> Floats:
    """By row and hand: how much they like it. The expert looks ahead to any later turns."""
    usual = ordinary.appeal(rules)
    return np.array([usual if last_turn else POINTS_PER_WORTH * prospects(rules).worth, usual])


@lru_cache(maxsize=8)
def _levels(rules: Rules) -> tuple[Floats, Ints]:
    """The scores that there are, and by hand the place of its own among them."""
    return np.unique(scores(rules), return_inverse=True)


@lru_cache(maxsize=len(DECK))
def _improved(rules: Rules, card: int) -> Ints:
    """By hand: the best that it can become by drawing `card`."""
    hands = np.arange(len(HANDS))
    choices = np.vstack([hands, _swaps(card)])
    best = ordinary.appeal(rules).take(choices).argmax(axis=0)
    return np.where(_holds(card), hands, choices[best, hands])
