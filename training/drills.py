"""Where the expert practises: with whom, under which rules, and with how many chips."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from thirtyone.engine import Rules
from thirtyone.playout.hands import Floats, Ints

from .hall import Hall

Rng = np.random.Generator

HOUSE = {
    "three_of_a_kind": (0.2, 30.5, 0),
    "three_aces": (0.25, True),
    "knock_min": (0.15, 17, 19, 21, 21, 25, 28),
    "knock_round": (0.15, 2, 2, 3, 5, 10),
    "ante": (0.7, 1, 1, 2, 2, 2, 4, 5, 8, 10, 16, 25, 40, 100),
    "betting": (0.25, "once", "none"),
    "max_bet": (0.2, 1, 2, 5, 10, 20),
    "knock_penalty": (0.3, 1),
    "tied_knocker": (0.3, "loses"),
    "showdown_costs": (0.3, "all"),
    "thirty_one_costs": (0.3, "lowest"),
}
"""By rule: how often a house changes it, and to what. No input depends on `put_back`."""
CROWDS = (3, 3, 3, 4, 4, 4, 4, 5, 6, 6, 7, 9)
PURSES = (20, 200, 200, 200, 200, 1000)
"""The most money that a player may have, when it is not even."""
MOST_LIVES = 4


def house_rules(stakes: str, rng: Rng) -> Rules:
    changed: dict[str, Any] = {
        name: values[rng.integers(len(values))]
        for name, (chance, *values) in HOUSE.items()
        if rng.random() < chance
    }
    if changed.get("betting") == "none":
        changed.setdefault("ante", 10)
    return Rules(stakes=stakes, **changed)


def some_chips(rules: Rules, games: int, players: int, uneven: float, rng: Rng) -> Ints:
    most = MOST_LIVES if rules.for_lives else rng.choice(PURSES, (games, 1))
    random = rng.integers(1, most + 1, (games, players))
    return np.where(rng.random((games, 1)) < uneven, random, rules.starting_chips)


@dataclass
class Drill:
    """One kind of table."""

    open_hall: Callable[[], Hall]
    hands: int
    """About how many are dealt in a sitting."""
    house: float = 0
    """The share of sittings under house rules."""
    uneven: float = 0
    """The share of games in which chips are not as at the start of a match."""
    stay: int = 1
    """The sittings before new players come."""
    _hall: Hall | None = field(default=None, init=False)

    def sit(self, stakes: str, rng: Rng) -> Floats:
        if self._hall is None or self._hall.sittings == self.stay:
            self._hall = self.open_hall()
        hall, players = self._hall, len(self._hall.chairs)
        rules = house_rules(stakes, rng) if rng.random() < self.house else Rules(stakes=stakes)
        games = hall.tables * max(1, self.hands // players // hall.tables)
        return hall.sit(rules, some_chips(rules, games, players, self.uneven, rng), rng)
