"""Imagined deals: the hidden cards laid out in many ways that fit a view."""

from collections.abc import Mapping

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
) -> tuple[Batch, Ints]:
    """A deal for each of `manners`, whose rivals all play in that one, and the deals' manners.

    A deal that leaves a rival no possible hand is dropped.
    """
    hands = np.zeros((len(manners), len(view.order), 3), np.int64)
    dealt = np.zeros(len(manners), np.int64)
    # The knocker is dealt first, since far fewer hands would explain a knock.
    for seat in sorted(beliefs, key=lambda seat: seat != view.knocker):
        hand = np.empty_like(dealt)
        for manner, weights in enumerate(beliefs[seat].chances(view, seat)):
            hand[manners == manner] = _draw(weights, dealt[manners == manner], rng)
        hands[:, view.order.index(seat)] = HANDS[hand]
        hands, dealt, manners = (
            each[hand != _NONE] for each in (hands, dealt | CARDS[hand], manners)
        )
    # What is left over once the stock is made is what the folded players hold.
    unseen = np.array([card.index for card in view.unseen], np.int64)
    depths = rng.random((len(dealt), len(unseen))) + (dealt[:, None] >> unseen & 1)
    return imagined(view, hands, unseen[depths.argsort(axis=1)]), manners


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
