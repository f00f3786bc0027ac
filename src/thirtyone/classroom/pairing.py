"""One entrant's results against another, each deck being played from both seats."""

from math import sqrt
from statistics import NormalDist

from thirtyone.arena.results import Z_95, Estimate, Sums

MATCH = 50
"""The games of the match that a score speaks of."""


class Pairing:
    def __init__(self) -> None:
        self._net = Sums()
        self._lead = Sums()  # For lives, what one loses the other does not gain.

    def add(self, mine: int, theirs: int) -> None:
        self._net.add(mine)
        self._lead.add(mine - theirs)

    def merge(self, other: "Pairing") -> None:
        self._net.merge(other._net)
        self._lead.merge(other._lead)

    @property
    def decks(self) -> int:
        return self._net.count

    @property
    def net(self) -> Estimate:
        """Chips a game."""
        return self._net.estimate(1 / 2)

    def score(self) -> Estimate:
        """The chance in 100 of being ahead after a match, whose lead is a sum of decks' leads."""
        lead, margin = self._lead.estimate(1)
        if not margin:
            return Estimate(100 if lead > 0 else 0 if lead < 0 else 50, margin)
        edge = lead / (margin / Z_95 * sqrt(self.decks))  # in standard deviations of one deck
        doubt = Z_95 * sqrt((1 + edge**2 / 2) / self.decks)
        chance = NormalDist(sigma=1 / sqrt(MATCH / 2)).cdf
        # The interval is lopsided, and this is its longer side, towards an even chance.
        return Estimate(100 * chance(edge), 100 * (chance(abs(edge)) - chance(abs(edge) - doubt)))
