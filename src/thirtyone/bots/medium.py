"""The `medium` level: it goes by how often each hand value has won, and likes a game.

Its numbers are chosen for its character. `benchmarks/strength.py` measures a change to one.
"""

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
BEST_SHOWDOWN = THIRTY_ONE - 1

# Betting goes by strength: the chance of beating each rival, give or take a whim.
WHIM = 0.15
STRONG, FAIR = 0.62, 0.3
STRONG_BET, FAIR_BET, WEAK_BET = 5, 3, 2
RAISES_ABOVE = 0.95
RAISE = 5
SMALL_BET = 10
"""The most that it raises over, or calls without working out the odds."""
ANY_HAND_CALLS, ANY_HAND_CALLS_IN_A_CROWD = 5, 2
FOLDS_HOPELESS = 0.6
"""The share of hopeless hands that it gives up to a small bet."""

WORTH_A_TURN = 3
"""A discard that adds so many points is taken in place of a knock."""
PATIENCE, PATIENCE_LOST_EACH_ROUND = 40, 2
"""It knocks on any score as high as its patience, so that no game drags on."""
EARLY_ROUNDS = 2
"""In these a knock leaves the others so little time that it is worth a point."""
KNOCK_RATE, KNOCK_RATE_IN_A_CROWD = 0.6, 0.42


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
        grown = min(points + HEAD_START[min(view.round, len(HEAD_START)) - 1], BEST_SHOWDOWN)
        chance = self.win_rate(view, max(points, grown))
        rivals = len(view.still_in) - 1
        strength = chance ** (1 / rivals) + self._rng.uniform(-WHIM, WHIM)
        if "bet" in legal.actions:
            bet = STRONG_BET if strength > STRONG else FAIR_BET if strength > FAIR else WEAK_BET
            return legal.wager(bet)
        if legal.amounts and strength > RAISES_ABOVE and max(view.bets) <= SMALL_BET:
            return legal.wager(max(view.bets) + RAISE)
        if cost > SMALL_BET:
            # A big bet is seldom a weak hand, so calling one takes more than the bare odds.
            return CALL if chance**2 >= cost / (view.pot + cost) else FOLD
        if cost <= view.rules.ante:
            return CALL
        if rivals == 1:
            hopeless = strength < 0 and cost > ANY_HAND_CALLS
        else:  # In a crowd a poor hand has less hope, and the game goes on without it.
            hopeless = strength < FAIR and cost > ANY_HAND_CALLS_IN_A_CROWD
        return FOLD if hopeless and self._rng.random() < FOLDS_HOPELESS else CALL

    def knocks(self, view: View) -> bool:
        points = view.score
        if greedy.score_with_discard(view) >= points + WORTH_A_TURN:
            return False
        if points >= min(BEST_SHOWDOWN, PATIENCE - PATIENCE_LOST_EACH_ROUND * view.round):
            return True
        rate = self.win_rate(view, points + (view.round <= EARLY_ROUNDS))
        return rate >= (KNOCK_RATE if len(view.still_in) == 2 else KNOCK_RATE_IN_A_CROWD)
