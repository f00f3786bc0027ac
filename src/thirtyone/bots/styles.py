"""Sparring styles: simple, fixed ways to play, for measuring and training other bots."""

from dataclasses import dataclass
from math import inf
from random import Random

from thirtyone.engine import CALL, FOLD, KNOCK, TAKE, Move, View

from . import greedy

ALWAYS_KNOCKS = 27


def par(view: View) -> int:
    """A middling score for this round."""
    return min(25, 12 + 2 * view.round)


@dataclass(frozen=True, kw_only=True)
class Style:
    """Thresholds. Those for betting are points above `par`; the defaults are `caller`."""

    knock_at: float = 25
    knock_rise: float = 0
    """Added to `knock_at` for each round, up to `ALWAYS_KNOCKS`."""
    push_at: float = inf
    push_pots: float = 1
    push_least: float = 3
    """A push adds `push_pots` times the pot to the highest bet, and at least this."""
    bluffs: float = 0
    """The share of other hands that are pushed all the same."""
    opens: tuple[int, ...] = (1,)
    """The bets to choose from when not pushing."""
    calls: tuple[tuple[float, float], ...] = ((-inf, inf),)
    """Pairs of the points needed, and the most that they will call."""
    calls_pots: float = 0
    """A call of at most this share of the pot is made with any hand."""


_A_DOLLAR = (-inf, 1)
STYLES = {
    "caller": Style(),
    "quick": Style(knock_at=17),
    "shover": Style(push_at=-inf, push_least=inf),
    "rock": Style(push_at=6, calls=((3, inf), _A_DOLLAR)),
    "bluffer": Style(push_at=4, bluffs=0.3, calls=((0, inf), _A_DOLLAR)),
    "steady": Style(
        knock_at=17, knock_rise=2, push_at=4, calls=((6, inf), (0, 10), _A_DOLLAR), calls_pots=0.25
    ),
    "casual": Style(opens=(5, 10), calls=((0, inf), (-inf, 10))),
}


class Sparrer:
    """Bets and knocks by a `Style`, and plays its cards greedily. It never misses a win."""

    def __init__(self, style: Style, *, seed: int | None = None) -> None:
        self.style = style
        self._rng = Random(seed)

    def choose(self, view: View) -> Move:
        if view.phase == "discard":
            return self.discard(view)
        if view.phase != "turn":
            return self.bet(view)
        if "knock" in view.legal.actions and self.knocks(view):
            return TAKE if greedy.discard_wins(view) else KNOCK
        return self.draw(view)

    def bet(self, view: View) -> Move:
        style, legal, points = self.style, view.legal, view.score - par(view)
        if legal.amounts and (points >= style.push_at or self._rng.random() < style.bluffs):
            return legal.wager(max(view.bets) + max(style.push_least, style.push_pots * view.pot))
        if "bet" in legal.actions:
            return legal.wager(style.opens[int(self._rng.random() * len(style.opens))])
        cost = view.to_call
        affordable = any(points >= needed and cost <= most for needed, most in style.calls)
        return CALL if affordable or cost <= style.calls_pots * view.pot else FOLD

    def knocks(self, view: View) -> bool:
        return view.score >= min(
            ALWAYS_KNOCKS, self.style.knock_at + self.style.knock_rise * view.round
        )

    def draw(self, view: View) -> Move:
        return greedy.draw(view)

    def discard(self, view: View) -> Move:
        return greedy.discard(view)
