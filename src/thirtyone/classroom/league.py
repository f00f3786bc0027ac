"""Places by the pairings won. Money would reward whoever takes most from the worst entrants."""

from collections.abc import Mapping
from typing import Literal

from thirtyone.arena.results import Estimate, Sums

Result = Literal["won", "drawn", "lost"]
CrossTable = Mapping[str, Mapping[str, Result]]
"""By entrant and opponent."""
POINTS: dict[Result, float] = {"won": 1, "drawn": 0.5, "lost": 0}


class Pairing:
    """One entrant's results against another, each deck being played from both seats."""

    def __init__(self) -> None:
        self._net = Sums()
        self._lead = Sums()  # For lives, what one loses the other does not gain.

    def add(self, mine: int, theirs: int) -> None:
        self._net.add(mine)
        self._lead.add(mine - theirs)

    @property
    def decks(self) -> int:
        return self._net.count

    @property
    def net(self) -> Estimate:
        """Chips a game."""
        return self._net.estimate(1 / 2)

    @property
    def result(self) -> Result:
        lead, margin = self._lead.estimate(1)
        if margin is None or abs(lead) <= margin:
            return "drawn"
        return "won" if lead > 0 else "lost"


def all_have_met(results: CrossTable) -> bool:
    return all(len(each) == len(results) - 1 for each in results.values())


def league(results: CrossTable) -> list[list[str]]:
    """The names that share each place, best first.

    Where all have met, this is a run-off: those with the fewest points come last, and the rest
    are counted again without them. So a hopeless entrant's lucky draw cannot reorder those above
    it. Where each has met only some, too few pairings would be left to count again.
    """
    shares = {name: _share(list(each.values())) for name, each in results.items()}
    levels = [
        [name for name in shares if shares[name] == share]
        for share in sorted(set(shares.values()), reverse=True)
    ]
    if len(levels) < 2 or not all_have_met(results):
        return levels
    *above, last = levels
    return league(_among(results, set().union(*above))) + league(_among(results, set(last)))


def _among(results: CrossTable, names: set[str]) -> CrossTable:
    return {
        name: {other: result for other, result in each.items() if other in names}
        for name, each in results.items()
        if name in names
    }


def _share(results: list[Result]) -> float:
    """Of the points that were to be had. Those yet to play come last."""
    return sum(POINTS[result] for result in results) / len(results) if results else -1
