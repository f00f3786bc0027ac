"""The state of many games, a row for each."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np

from thirtyone.engine import SEATS, Rules

from .hands import Flags, Floats, Ints, numbers, scores

PHASES = ("betting", "matching", "turn", "discard", "over")
BETTING, MATCHING, TURN, DISCARDING, OVER = range(len(PHASES))
NOBODY = -1

_PLACES = np.arange(SEATS[-1])
MEMBERS: Flags = np.arange(1 << len(_PLACES))[:, None] >> _PLACES & 1 == 1
"""By set of places and place: whether it is one of them."""
NEXT: Ints = np.where(
    MEMBERS[:, None], (_PLACES - _PLACES[:, None] - 1) % len(_PLACES), len(_PLACES)
).argmin(axis=2)
"""By set of places and place: the next of them round the table. After NOBODY comes the first."""


@dataclass(slots=True)
class Batch:
    """Games under the same rules, with the same number of players.

    A player is known by their *place* in the order, so the dealer is last, and a card by its
    `Card.index`. A set of places or of cards is a number with a bit for each.
    """

    rules: Rules

    # By row
    phase: Ints
    mover: Ints
    round: Ints
    still_in: Ints
    """The set of places that have not folded."""
    knocker: Ints
    pot: Ints
    highest_bet: Ints
    means: Ints
    """The most that the poorest player still in could have in this round."""
    top: Ints
    """The card that was put on the discard pile last. Those beneath are out of reach."""
    shown: Ints
    """The set of cards that have been face up."""
    stock_size: Ints
    stock: Ints
    """Its cards from the bottom up, of which the first `stock_size` are left."""

    # By row and place
    hands: Ints
    """Four cards each. The last is the one drawn, and counts only while discarding."""
    chips: Ints
    chips_at_deal: Ints
    bets: Ints
    tells: Ints
    """What each has given away; see `tells`."""

    def __len__(self) -> int:
        return len(self.phase)

    @property
    def players(self) -> int:
        return int(self.chips.shape[1])

    def take(self, rows: Ints) -> Batch:
        """Copies of `rows`, which may repeat."""
        arrays = (getattr(self, each.name).take(rows, axis=0) for each in fields(self)[1:])
        return Batch(self.rules, *arrays)

    def in_play(self) -> Ints:
        """The rows whose games are not over."""
        return np.flatnonzero(self.phase != OVER)

    def members(self, rows: Ints) -> Flags:
        """By row and place: whether that player is still in."""
        return MEMBERS.take(self.still_in[rows], axis=0)[:, : self.players]

    def scores(self, rows: Ints) -> Floats:
        """By row and place, whether folded or not."""
        return scores(self.rules).take(numbers(self.hands.take(rows, axis=0)))

    def may_knock(self, rows: Ints, points: Floats) -> Flags:
        """Whether a mover with that score could knock on their turn."""
        in_time = (self.knocker[rows] == NOBODY) & (self.round[rows] >= self.rules.knock_round)
        legal: Flags = in_time & (points >= self.rules.knock_min)
        return legal

    def cap(self, rows: Ints) -> Ints:
        means = self.means[rows]
        return np.minimum(means, self.rules.max_bet) if self.rules.max_bet else means
