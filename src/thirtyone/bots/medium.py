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

KNOCK = 0.72
HEAD = (7, 4, 2, 0)
LOOSE = 0.22
BIG = (5, 0.62)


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

    def _prospects(self, view: View) -> float:
        """Early on, a score is as good as a higher one at a showdown: all hands will grow."""
        head_start = HEAD[min(view.round, len(HEAD)) - 1]
        return self.win_rate(view, min(view.score + head_start, max(view.score, 30)))

    def _against_one(self, view: View, chance: float) -> float:
        return float(chance ** (1 / (len(view.still_in) - 1)))

    def bet(self, view: View) -> Move:
        chance = self._prospects(view)
        strength = self._against_one(view, chance) + self._rng.uniform(-0.15, 0.15)
        legal, cost = view.legal, view.to_call
        if "bet" in legal.actions:
            return legal.wager(BIG[0] if strength > BIG[1] else 3 if strength > 0.3 else 2)
        if legal.amounts and strength > 0.95 and max(view.bets) <= 10:
            return legal.wager(max(view.bets) + 5)
        if cost <= 10:
            hopeless = strength < 0 and cost > 5 and self._rng.random() < LOOSE
            return FOLD if hopeless else CALL
        # A big bet is seldom a weak hand, so it takes more than the bare odds.
        return CALL if chance**2 >= cost / (view.pot + cost) else FOLD

    def knocks(self, view: View) -> bool:
        if greedy.score_with_discard(view) >= min(view.score + 3, THIRTY_ONE):
            return False
        return (
            self._against_one(view, self.win_rate(view, view.score + (view.round < 3))) >= KNOCK
            or view.score >= 30
            or (view.round > 8 and view.score >= 22)
        )
