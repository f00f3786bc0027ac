"""Places by the pairings won. Money would reward whoever takes most from the worst entrants."""

from collections.abc import Mapping
from typing import Literal

from .results import Estimate, Sums

Result = Literal["won", "drawn", "lost"]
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


def all_have_met(results: Mapping[str, Mapping[str, Result]]) -> bool:
    return all(len(each) == len(results) - 1 for each in results.values())


def league(results: Mapping[str, Mapping[str, Result]]) -> list[list[str]]:
    """The names that share each place, best first, from each one's result against each other.

    Where all have met, this is a run-off: those with the fewest points take the last place, and
    the rest are counted again without them. So a lucky draw by a hopeless entrant cannot reorder
    those above it. Where each has met only some, too few pairings would be left to count again.
    """
    run_off = all_have_met(results)
    left, places = dict(results), list[list[str]]()
    shares = {name: _share(list(each.values())) for name, each in left.items()}
    while left:
        fewest = min(shares[name] for name in left)
        places.insert(0, [name for name in left if shares[name] == fewest])
        left = {name: each for name, each in left.items() if name not in places[0]}
        if run_off:
            shares = {
                name: _share([result for other, result in each.items() if other in left])
                for name, each in left.items()
            }
    return places


def _share(results: list[Result]) -> float:
    """Of the points that were to be had. Those yet to play come last."""
    return sum(POINTS[result] for result in results) / len(results) if results else -1
