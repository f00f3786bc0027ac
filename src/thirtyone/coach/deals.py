"""Imagined deals: the hidden cards laid out in many ways that fit a view."""

from collections.abc import Mapping
from random import Random

import numpy as np

from thirtyone.engine import View
from thirtyone.playout import Batch, imagined
from thirtyone.playout.hands import HANDS, Floats, Ints

from .belief import CARDS, Belief

TRIES = 12
"""Hands offered to a rival in each deal before all those that still fit are searched."""
_NONE = -1


def imagine_deals(
    view: View, beliefs: Mapping[int, Belief], manners: Ints, rng: np.random.Generator
) -> Batch:
    """A deal for each of `manners`, whose rivals all play in that one."""
    hands = np.zeros((len(manners), len(view.order), 3), np.int64)
    dealt, stuck = np.zeros(len(manners), np.int64), np.zeros(len(manners), bool)
    # The knocker is dealt first, since far fewer hands would explain a knock.
    for seat in sorted(beliefs, key=lambda seat: seat != view.knocker):
        hand = np.empty_like(dealt)
        for manner, weights in enumerate(beliefs[seat].chances(view, seat)):
            hand[manners == manner] = _draw(weights, dealt[manners == manner], rng)
        hands[:, view.order.index(seat)] = HANDS[hand]
        dealt, stuck = dealt | CARDS[hand], stuck | (hand == _NONE)
    # The last few cards may leave a rival no possible hand. Then any deal that fits will do.
    for row in np.flatnonzero(stuck):
        game, dealt[row] = view.sample(Random(int(row))), 0
        for seat in beliefs:
            hand = np.array([card.index for card in game.view(seat).hand], np.int64)
            hands[row, view.order.index(seat)] = hand
            dealt[row] |= (1 << hand).sum()
    # What is left over once the stock is made is what the folded players hold.
    unseen = np.array([card.index for card in view.unseen], np.int64)
    depths = rng.random((len(dealt), len(unseen))) + (dealt[:, None] >> unseen & 1)
    return imagined(view, hands, unseen[depths.argsort(axis=1)])


def _draw(weights: Floats, dealt: Ints, rng: np.random.Generator) -> Ints:
    """For each set of cards `dealt`, a hand with none of them, as likely as its weight."""
    possible = np.flatnonzero(weights)
    cards, odds = CARDS[possible], weights[possible].astype(float)
    offers = rng.choice(len(possible), (len(dealt), TRIES), p=odds / odds.sum())
    fits = cards[offers] & dealt[:, None] == 0
    hands: Ints = possible[offers[np.arange(len(dealt)), fits.argmax(axis=1)]]
    for row in np.flatnonzero(~fits.any(axis=1)):
        free = np.flatnonzero(cards & dealt[row] == 0)
        totals = odds[free].cumsum()
        chosen = free[totals.searchsorted(rng.random() * totals[-1])] if len(free) else None
        hands[row] = _NONE if chosen is None else possible[chosen]
    return hands
