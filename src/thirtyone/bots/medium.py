"""The `medium` level: it goes by how often each hand value has won, and likes a game."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from thirtyone.engine import CALL, FOLD, THIRTY_ONE, Move, View

from . import greedy
from .styles import Sparrer, Style

Tallies = Mapping[tuple[str, int, float], tuple[int, int]]
"""By stakes, number of players dealt in and score: how many hands were shown, and how many won."""

SHIPPED = Path(__file__).with_name("win_rates.csv")
TRUST = 30
"""The shipped rate for a score counts as this many of the user's own hands."""

HEAD_START = (7, 4, 2, 0)
"""By round: an early score is as good as one so much higher at a showdown, as all hands grow."""


@cache
def _shipped_rates(players: int) -> dict[float, float]:
    with SHIPPED.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["players"]) == players]
    return {float(row["score"]): int(row["wins"]) / int(row["shown"]) for row in rows}


class Medium(Sparrer):
    def __init__(self, *, seed: int | None = None, tallies: Tallies | None = None) -> None:
        super().__init__(Style(), seed=seed)
        self._tallies = tallies or {}

    def win_rate(self, view: View, points: float) -> float:
        """How often that score wins against as many players as are still in."""
        players, points = len(view.still_in), min(points, THIRTY_ONE)
        shipped = _shipped_rates(players).get(int(points), 0)
        shown, wins = self._tallies.get((view.rules.stakes, players, points), (0, 0))
        return (TRUST * shipped + wins) / (TRUST + shown)

    def bet(self, view: View) -> Move:
        legal, cost, points = view.legal, view.to_call, view.score
        grown = min(points + HEAD_START[min(view.round, len(HEAD_START)) - 1], 30)
        chance = self.win_rate(view, max(points, grown))
        rivals = len(view.still_in) - 1
        strength = chance ** (1 / rivals) + self._rng.uniform(-0.15, 0.15)  # against each rival
        if "bet" in legal.actions:
            return legal.wager(5 if strength > 0.62 else 3 if strength > 0.3 else 2)
        if legal.amounts and strength > 0.95 and max(view.bets) <= 10:
            return legal.wager(max(view.bets) + 5)
        if cost <= 10:
            # In a crowd a poor hand has less hope, and the game goes on without it.
            hopeless = strength < 0 and cost > 5 if rivals == 1 else strength < 0.3 and cost > 2
            return FOLD if hopeless and self._rng.random() < 0.6 else CALL
        # A big bet is seldom a weak hand, so calling one takes more than the bare odds.
        return CALL if chance**2 >= cost / (view.pot + cost) else FOLD

    def knocks(self, view: View) -> bool:
        points = view.score
        if greedy.score_with_discard(view) >= min(points + 3, THIRTY_ONE):
            return False
        # Whatever the statistics say, it knocks on a 30 and does not let a game drag on.
        if points >= min(30, 40 - 2 * view.round):
            return True
        rate = self.win_rate(view, points + (view.round < 3))
        return rate >= (0.6 if len(view.still_in) == 2 else 0.42)
