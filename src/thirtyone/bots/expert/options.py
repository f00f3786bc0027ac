"""The moves that the network chooses among, one for each of its outputs.

Legal but pointless moves are left out. Arrays here have a column for each position.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from thirtyone.engine import THIRTY_ONE
from thirtyone.playout import Batch, Moves, moves
from thirtyone.playout.batch import BETTING, DISCARDING, NEXT, NOBODY, OVER, TURN
from thirtyone.playout.hands import NUMBER, POINTS, SUIT, Flags, Floats, Ints
from thirtyone.playout.tells import DRAWS_SINCE_TAKING, KNOWN

from .prospects import BEST_TWO, ONE_SUIT, prospects

FOLD, CALL, WAGERS, DRAW, TAKE, KNOCK, THROWS = 0, 1, slice(2, 12), 12, 13, 14, slice(15, 18)
OUTPUTS = THROWS.stop

DOLLARS = np.array([1, 2, 3, 5, 8, 13, 21, 34, 55, 200])[:, None]
POTS = np.array([0, 0.2, 0.33, 0.5, 0.75, 1, 1.5, 2.25, 3.5, 10])[:, None]
"""A wager adds so many dollars to the highest bet, or so many pots if that is more."""

LEAST_KNOCK = 15
"""A knock on less only gives up, which gains nothing and is no fun to meet."""
CROWD = 4
"""For lives at a table of so many, even a poor hand is seldom the lowest, and may knock."""
SURE_KNOCK = 30
"""On so much it must knock, unless waiting can win more."""

SLACK, SLACK_A_POINT = 0.5, 0.2
"""The worth that may be given up to keep a card from the next player: a little, and more for
each point that they would be known to have in its suit."""

_OTHER_THREE = np.array([np.insert([52 * 52, 52, 1], card, 0) for card in range(4)])
"""Times four cards, this gives where in `NUMBER` the hand without each of them is."""
_LOW_CARDS_FIRST = POINTS / 1e3 + np.arange(52) / 1e5
_ACTIONS = np.array(
    [moves.FOLD, moves.CALL, *[moves.RAISE] * 10, moves.STOCK, moves.TAKE, moves.KNOCK]
    + [moves.DISCARD] * 3
)[:, None]


class Options(NamedTuple):
    rows: Ints
    offered: Flags
    action: Ints
    detail: Ints
    """These three are by output."""
    cards: Ints
    """The hand, and the card drawn or else the top discard."""
    hands: Ints
    """The hand without that fourth card, and then what is left by each of the throws."""
    price: Ints
    """Of a call."""

    def open(self) -> Ints:
        """The columns in which there is a choice."""
        several: Flags = self.offered.sum(axis=0) > 1
        return several.nonzero()[0]

    def only(self, columns: Ints) -> Options:
        return Options._make(each.take(columns, axis=-1) for each in self)

    def moves(self, outputs: Ints) -> Moves:
        chosen = outputs, np.arange(len(outputs))
        return Moves(self.action[chosen], self.detail[chosen])


def options(batch: Batch, rows: Ints) -> Options:
    """What each output stands for in each of `rows`."""
    place, phase = batch.mover[rows], batch.phase[rows]
    cards = batch.hands[rows, place].T.copy()
    discarding = phase == DISCARDING
    cards[3] = np.where(discarding, cards[3], batch.top[rows])
    found = Options(
        rows,
        offered=np.zeros((OUTPUTS, len(rows)), bool),
        action=_ACTIONS.repeat(len(rows), axis=1),
        detail=np.zeros((OUTPUTS, len(rows)), np.int64),
        cards=cards,
        hands=np.empty_like(cards),
        price=np.zeros(len(rows), np.int64),
    )
    worth = _rank_throws(batch, found, place, discarding)
    bets, matches, turns, throws = np.bincount(phase, minlength=OVER).tolist()
    if bets or matches:
        _offer_bets(batch, found, place, phase)
    if turns:
        _offer_turn(batch, found, phase == TURN, worth)
    if throws:
        _offer_throws(batch, found, place, discarding, worth)
    return found


def _rank_throws(batch: Batch, found: Options, place: Ints, discarding: Flags) -> Floats:
    """Find the three best throws, and return the worth of each of `found.hands`."""
    rows, cards, table = found.rows, found.cards, prospects(batch.rules)
    left = NUMBER.take(_OTHER_THREE @ cards)
    more_turns = np.logical_and(batch.knocker[rows] == NOBODY, batch.stock_size[rows])
    worth: Floats = np.where(more_turns, table.worth.take(left), table.score.take(left))
    loss = _LOW_CARDS_FIRST.take(cards) - worth
    from_stock = np.logical_and(discarding, batch.tells[rows, place, DRAWS_SINCE_TAKING])
    loss[3][~from_stock] = np.inf
    order = np.empty_like(cards)
    order[0], order[1:] = 3, loss.argsort(axis=0, kind="stable")[:3]
    order = order * len(rows) + np.arange(len(rows))
    found.hands[:], found.detail[THROWS] = left.take(order), cards.take(order[1:])
    return worth.take(order)


def _offer_bets(batch: Batch, found: Options, place: Ints, phase: Ints) -> None:
    rows = found.rows
    highest = batch.highest_bet[rows]
    found.price[:] = (highest - batch.bets[rows, place]) * (phase < TURN)
    sizes = np.maximum(DOLLARS, (POTS * (batch.pot[rows] + found.price)).astype(np.int64))
    found.detail[CALL] = highest
    totals = found.detail[WAGERS] = np.minimum(highest + sizes, batch.cap(rows))
    larger = totals > found.detail[CALL : WAGERS.stop - 1]
    found.offered[WAGERS] = larger & (phase == BETTING)
    found.offered[FOLD] = found.offered[CALL] = found.price > 0
    np.copyto(found.action[WAGERS], moves.BET, where=highest == 0)


def _offer_turn(batch: Batch, found: Options, here: Flags, worth: Floats) -> None:
    rules, rows = batch.rules, found.rows
    score, taking = prospects(rules).score.take(found.hands[:2])
    least = 0 if rules.for_lives and batch.players >= CROWD else LEAST_KNOCK
    no_31 = here & (taking < THIRTY_ONE)
    knocks = found.offered[KNOCK] = no_31 & batch.may_knock(rows, score) & (score >= least)
    sure = knocks & (score >= SURE_KNOCK)
    if np.count_nonzero(sure):
        sure &= ~_gains_by_waiting(batch, rows)
    found.offered[DRAW] = no_31 & ~sure
    found.offered[TAKE] = here & ~sure & ((worth[1] > worth[0]) | (taking > score))
    np.copyto(found.action[DRAW], moves.STAND, where=batch.stock_size[rows] == 0)


def _gains_by_waiting(batch: Batch, rows: Ints) -> Flags:
    """Whether a winning hand can win more: from later bets, or from others' lives."""
    rules = batch.rules
    if rules.for_lives:
        return np.full(len(rows), rules.knock_penalty > 1 or batch.players > 2)
    return (batch.means[rows] > batch.highest_bet[rows]) & (rules.betting == "round")


def _offer_throws(batch: Batch, found: Options, place: Ints, here: Flags, worth: Floats) -> None:
    rows, best = found.rows, found.detail[THROWS.start]
    follower, knocker = NEXT[batch.still_in[rows], place], batch.knocker[rows]
    followed = np.where(knocker == NOBODY, batch.stock_size[rows] > 0, follower != knocker)
    followed &= prospects(batch.rules).score.take(found.hands[1]) < THIRTY_ONE
    known = BEST_TWO.take(batch.tells[rows, follower, KNOWN] >> 13 * SUIT.take(best) & ONE_SUIT)
    slack = SLACK + SLACK_A_POINT * (known + POINTS.take(best))
    found.offered[THROWS] = (worth[1] - worth[1:] < slack) & here & followed
    found.offered[THROWS.start] = here
