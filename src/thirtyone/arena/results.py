"""Running totals of arena games. They are whole numbers, so their order cannot matter."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from thirtyone.engine import Outcome, Rules

WHOLE_WIN = 2520
"""A win in parts that 1 to 9 winners can share evenly."""
Z_95 = 1.96
"""Standard errors in half of a 95% interval."""


class Estimate(NamedTuple):
    mean: float
    margin: float | None
    """Half the 95% interval, or None after a single deck."""

    def text(self, spec: str) -> str:
        """Such as "+1.50 +/- 0.25", for the format "+.2f"."""
        margin = "" if self.margin is None else f" +/- {self.margin:{spec.lstrip('+')}}"
        return f"{self.mean:{spec}}{margin}"


def net_heading(rules: Rules) -> str:
    return "Lives a game" if rules.for_lives else "Dollars a game"


def net_text(net: Estimate, rules: Rules) -> str:
    return net.text("+.3f" if rules.for_lives else "+.2f")


@dataclass
class Sums:
    """One bot's result with each deck, over all seats, which cancels most of the luck."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.merge(Sums(1, value, value * value))

    def merge(self, other: "Sums") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    def estimate(self, scale: float) -> Estimate:
        count = self.count
        mean = scale * self.total / count
        if count == 1:
            return Estimate(mean, None)
        variance = (count * self.squares - self.total**2) / (count * (count - 1))
        return Estimate(mean, Z_95 * scale * sqrt(variance / count))


@dataclass
class Results:
    """`nets` and `wins` are in the order in which the bots were entered."""

    nets: list[Sums]
    wins: list[Sums]
    endings: Counter[str] = field(default_factory=Counter)
    shown: Counter[float] = field(default_factory=Counter)
    won_with: Counter[float] = field(default_factory=Counter)

    @classmethod
    def empty(cls, bots: int) -> "Results":
        return cls([Sums() for _ in range(bots)], [Sums() for _ in range(bots)])

    @property
    def games(self) -> int:
        return self.endings.total()

    def net(self, bot: int) -> Estimate:
        """Chips a game."""
        return self.nets[bot].estimate(1 / len(self.nets))

    def win_percent(self, bot: int) -> Estimate:
        return self.wins[bot].estimate(100 / WHOLE_WIN / len(self.wins))

    def add_deck(self, outcomes: list[Outcome]) -> None:
        """Count one deck's games. In the nth of them, bot 0 sat in seat n."""
        bots = len(outcomes)
        nets, wins = [0] * bots, [0] * bots
        for shift, outcome in enumerate(outcomes):
            self.endings[outcome.ending] += 1
            for seat, points in enumerate(outcome.scores):
                bot, won = (seat - shift) % bots, seat in outcome.winners
                nets[bot] += outcome.net[seat]
                wins[bot] += WHOLE_WIN // len(outcome.winners) if won else 0
                if points is not None:
                    self.shown[points] += 1
                    self.won_with[points] += won
        for sums, value in zip(self.nets + self.wins, nets + wins, strict=True):
            sums.add(value)

    def merge(self, other: "Results") -> None:
        for mine, theirs in zip(self.nets + self.wins, other.nets + other.wins, strict=True):
            mine.merge(theirs)
        self.endings.update(other.endings)
        self.shown.update(other.shown)
        self.won_with.update(other.won_with)
