"""Moves tried out: each is played to the end of the game on the same imagined deals."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from thirtyone.bots.expert.policy import pick, policy
from thirtyone.engine import Move, View
from thirtyone.playout import Batch, Moves, imagined, play, settle
from thirtyone.playout.batch import OVER
from thirtyone.playout.hands import HANDS, Flags, Floats, Ints

from . import ordinary
from .belief import CARDS, EXPERT, ORDINARY, Belief
from .results import Rivals

Samples = NDArray[np.float64]

DEALS = {2: 1000, 3: 700, 4: 500, 5: 420, 6: 360, 7: 320, 8: 290, 9: 260}
"""By the players still in. Counting deals and not seconds makes advice repeat."""
WHEN_QUICK = 3
"""So many times more are played after a knock, or when a call is the only move to play out."""
EXPERT_SHARE = 0.1
"""Of the deals: those in which a rival who is not known to be the expert plays as the expert."""
LATER_DOLLARS, LATER_POTS = 20, 3
"""After the move, nobody bets more in all than the larger of these. Otherwise a few huge pots,
paid off by a rival who is only imagined, would outweigh all the other deals."""
TRIES = 12
"""Hands offered to a rival in each deal before all those that still fit are searched."""
DICE = 127
"""Rolled for each deal. The same moment of a game uses the same one, whichever move was tried."""
_NO_HAND = -1


class Trial(NamedTuple):
    """How a move did."""

    gains: Samples
    """By deal: the money or lives gained from here."""
    wins: float
    """The chance of winning, alone or not."""
    unopposed: float
    """The chance that all the others fold."""
    pot: float
    """What it came to, on average."""

    @property
    def value(self) -> float:
        return float(self.gains.mean())

    @property
    def wins_if_called(self) -> float:
        """The chance of winning in the deals where somebody stays in against it."""
        return (self.wins - self.unopposed) / (1 - self.unopposed or 1)


class Deals:
    """The hidden cards laid out in many ways that fit a view."""

    def __init__(self, view: View, beliefs: Mapping[int, Belief], rivals: Rivals) -> None:
        quick = view.knocker is not None or set(view.legal.actions) == {"call", "fold"}
        count = DEALS[len(view.still_in)] * (WHEN_QUICK if quick else 1)
        rng = RandomState(0)  # NumPy promises that this generator never changes, and no other.
        shares = [
            1 if seat == view.seat or is_expert(rivals[seat]) else EXPERT_SHARE
            for seat in view.order
        ]
        self._view, self._place = view, view.order.index(view.waiting[0])
        self._experts = rng.random_sample((count, len(shares))) < shares
        self.batch = _deal(view, beliefs, self._experts, rng)
        self._dice = rng.random_sample((count, DICE)).astype(np.float32)

    def try_out(self, moves: Sequence[Move], *, betting: bool) -> dict[Move, Trial]:
        """The expert plays the seat after the move. No move's trial depends on the others."""
        view, count = self._view, len(self.batch)
        deal = np.tile(np.arange(count), len(moves))
        batch = self.batch.take(deal)
        if not betting:
            _limit_bets(batch, 0)
        play(batch, np.arange(len(batch)), Moves(*np.repeat(Moves.of(moves), count, axis=1)))
        _limit_bets(batch, max(LATER_DOLLARS, LATER_POTS * view.pot))
        self._play_out(batch, deal)

        net, winners = settle(batch)
        gains = (net[:, self._place] + view.paid(view.waiting[0])).astype(float)
        won = winners[:, self._place]
        averaged = np.array([won, batch.still_in == 1 << self._place, batch.pot])
        return {
            move: Trial(gains[at], *averaged[:, at].mean(axis=1).tolist())
            for move, at in zip(moves, np.arange(len(batch)).reshape(-1, count), strict=True)
        }

    def _play_out(self, batch: Batch, deal: Ints) -> None:
        while True:
            batch.phase[batch.still_in >> self._place & 1 == 0] = OVER  # a fold ends it for us
            if not len(rows := batch.in_play()):
                return
            mover = batch.mover[rows]
            moment = (batch.round[rows] * OVER + batch.phase[rows]) * batch.players + mover
            dice, experts = self._dice[deal[rows], moment % DICE], self._experts[deal[rows], mover]
            chosen = np.empty((2, len(rows)), np.int64)
            for choose, whose in ((_as_the_expert, experts), (ordinary.choose, ~experts)):
                if whose.any():
                    chosen[:, whose] = choose(batch, rows[whose], dice[whose])
            play(batch, rows, Moves(*chosen))


def is_expert(level: str | None) -> bool:
    return level is not None and level.lower() == "expert"


def _as_the_expert(batch: Batch, rows: Ints, dice: Floats) -> Moves:
    options, chances = policy(batch, rows)
    chosen = np.arange(len(rows)), pick(chances.T, dice.astype(float))
    return Moves(options.action[chosen], options.detail[chosen])


def _limit_bets(batch: Batch, dollars: int) -> None:
    """Leave each player enough to call, and so many `dollars` more."""
    if batch.rules.for_lives:
        return
    most = batch.highest_bet + dollars
    batch.means = np.minimum(batch.means, most)
    spare = np.maximum(batch.chips + batch.bets - most[:, None], 0)
    batch.chips -= spare
    batch.chips_at_deal -= spare


def _deal(view: View, beliefs: Mapping[int, Belief], experts: Flags, rng: RandomState) -> Batch:
    """`experts` is by deal and place."""
    hands = np.zeros((*experts.shape, 3), np.int64)
    dealt, stuck = np.zeros(len(hands), np.int64), np.zeros(len(hands), bool)
    # The knocker is dealt first, since far fewer hands would explain a knock.
    others = sorted(set(view.still_in) - {*view.waiting[:1]}, key=lambda s: (s != view.knocker, s))
    for seat in others:
        place, weights = view.order.index(seat), beliefs[seat].chances(view, seat)
        hand = np.empty_like(dealt)
        for row, deals in ((EXPERT, experts[:, place]), (ORDINARY, ~experts[:, place])):
            hand[deals] = _draw_hands(weights[row], dealt[deals], rng)
        hands[:, place] = HANDS[hand]
        dealt, stuck = dealt | CARDS[hand], stuck | (hand == _NO_HAND)
    # The last few cards may leave a rival no possible hand. Then any deal that fits will do.
    for deal in np.flatnonzero(stuck).tolist():
        game, dealt[deal] = view.sample(Random(deal)), 0
        for seat in others:
            cards = [card.index for card in game.view(seat).hand]
            hands[deal, view.order.index(seat)] = cards
            dealt[deal] |= sum(1 << card for card in cards)
    # What is left over once the stock is made is what the folded players hold.
    unseen = np.array([card.index for card in view.unseen], np.int64)
    depths = rng.random_sample((len(dealt), len(unseen))) + (dealt[:, None] >> unseen & 1)
    return imagined(view, hands, unseen[depths.argsort(axis=1, kind="stable")])


def _draw_hands(weights: Floats, dealt: Ints, rng: RandomState) -> Ints:
    """For each set of cards `dealt`, a hand with none of them, as likely as its weight."""

    def among(hands: Ints, *shape: int) -> Ints:
        totals = weights[hands].cumsum(dtype=float)
        chosen: Ints = hands[totals.searchsorted(rng.random_sample(shape) * totals[-1])]
        return chosen

    possible = np.flatnonzero(weights)
    offers = among(possible, len(dealt), TRIES)
    fits = CARDS[offers] & dealt[:, None] == 0
    hands: Ints = offers[np.arange(len(dealt)), fits.argmax(axis=1)]
    cards = CARDS[possible]
    for deal in np.flatnonzero(~fits.any(axis=1)):
        free = possible[cards & dealt[deal] == 0]
        hands[deal] = among(free) if len(free) else _NO_HAND
    return hands
