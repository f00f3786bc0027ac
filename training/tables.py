"""The tables that a learner practises at: who sits there, with what money and rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Any

from thirtyone.bots import Bot, make_bot
from thirtyone.bots.expert.options import OPTIONS
from thirtyone.bots.lookahead import Lookahead
from thirtyone.bots.styles import Sparrer, Style
from thirtyone.engine import STANDARD, Rules


@dataclass(frozen=True)
class Networked:
    """A seat played by the network being trained, or else by the frozen one."""

    learning: bool = True
    watches: bool = True
    """Whether it is told the others' habits."""
    lean: tuple[float, ...] = field(default=(0.0,) * len(OPTIONS))
    """Added to the frozen network's outputs, to give it a temperament."""


@dataclass(frozen=True)
class Practice:
    seats: list[Networked | Bot]
    games: int
    rules: Rules = STANDARD
    even_money: bool = True


Plan = Callable[[Random], Practice]


def random_style(rng: Random) -> Bot:
    """An opponent with thresholds of its own, so that habits are learnt in general."""
    knock_at, knock_rise = rng.choice(
        [
            (rng.uniform(15, 29), 0),
            (rng.uniform(22, 27), 0),
            (rng.uniform(14, 21), rng.uniform(1, 3)),
        ]
    )
    tight = rng.uniform(-4, 8)
    free = (-inf, rng.choice([0, 1, 1, 1, 1, 1, 2, 3, 5, 10, 20]))
    calls = rng.choice(
        [
            ((-inf, inf),),
            ((tight, inf), free),
            ((tight, inf), free),
            ((tight + 2, inf), (tight - rng.uniform(1, 5), rng.choice([5, 10, 10, 20, 40])), free),
        ]
    )
    push_at = rng.choices(
        [inf, -inf, rng.uniform(-2, 10), tight + rng.uniform(-1, 4)], [5, 2, 6, 7]
    )
    style = Style(
        knock_at=knock_at,
        knock_rise=knock_rise,
        push_at=push_at[0],
        push_pots=rng.choice([0, 0.5, 1, 1, 1, 2]),
        push_least=rng.choice([1, 2, 3, 3, 3, 5, 10, 20, 1e9, *[1e9] * 6 * (push_at[0] < -9)]),
        bluffs=0 if push_at[0] == inf else rng.choice([0, 0, rng.uniform(0, 0.5)]),
        opens=rng.choice([(1,)] * 7 + [(1, 2, 3), (2, 5), (rng.randint(2, 6), rng.randint(5, 12))]),
        calls=calls,
        calls_pots=rng.choice([0, 0, rng.uniform(0.1, 0.4)]),
    )
    return (Lookahead if rng.random() < 0.15 else Sparrer)(style, seed=rng.getrandbits(32))


def frozen_one(rng: Random) -> Networked:
    spread = rng.choice([0, 0, 1, 2.5])
    return Networked(False, False, tuple(rng.gauss(0, spread) for _ in OPTIONS))


def house_rules(rng: Random, **fixed: Any) -> Rules:
    def sometimes(chance: float, *values: Any) -> Any:
        return rng.choice(values[1:]) if rng.random() < chance else values[0]

    drawn = {
        "ante": sometimes(0.45, 0, 1, 1, 2, 5, 5, 10, 25),
        "betting": sometimes(0.15, "round", "once"),
        "max_bet": sometimes(0.15, None, 1, 2, 5, 10, 20),
        "three_of_a_kind": sometimes(0.15, 30, 30.5, 0),
        "knock_min": sometimes(0.1, 0, 17, 19, 21, 25),
        "knock_round": sometimes(0.1, 1, 2, 2, 3, 5),
        "knock_penalty": sometimes(0.25, 2, 1),
    }
    return Rules(**drawn | fixed)


def _duel(rng: Random, seats: list[Networked | Bot], games: int) -> Practice:
    if rng.random() < 0.75:
        return Practice(seats, games)
    return Practice(seats, games // 2, house_rules(rng), even_money=rng.random() < 0.3)


def against_a_style(rng: Random) -> Practice:
    return _duel(rng, [Networked(), random_style(rng)], rng.choice([60, 300, 500]))


def against_itself(rng: Random) -> Practice:
    """Some of these seats know no habits, so that play with none known is sound."""
    return _duel(rng, [Networked(watches=rng.random() < 0.7) for _ in range(2)], 300)


def against_the_frozen_one(rng: Random) -> Practice:
    """That is an earlier self or a counter-strategy to one, often with a temperament."""
    return _duel(rng, [Networked(watches=rng.random() < 0.5), frozen_one(rng)], 300)


def without_betting(rng: Random) -> Practice:
    lookahead = Lookahead(Style())
    other = rng.choice([Networked(), lookahead, random_style(rng), make_bot("medium", seed=1)])
    rules = rng.choice([Rules(ante=100), house_rules(rng, stakes="lives")])
    return Practice([Networked(), other], 150, rules, even_money=rng.random() < 0.7)


def in_a_crowd(rng: Random) -> Practice:
    def anyone() -> Networked | Bot:
        level = make_bot(rng.choice(["easy", "medium", "medium"]), seed=rng.getrandbits(32))
        return rng.choices([Networked(), random_style(rng), level], weights)[0]

    weights = rng.choice([(1, 0, 0), (3, 2, 1), (1, 0, 1)])
    others = [anyone() for _ in range(rng.choice([2, 2, 3, 3, 3, 4, 5, 5, 6, 8]))]
    rules = rng.choice([STANDARD, house_rules(rng), house_rules(rng, stakes="lives")])
    return Practice([Networked(), *others], 60, rules, even_money=rng.random() < 0.6)


CURRICULUM: list[Plan] = [
    *[against_a_style] * 3,
    *[against_itself] * 8,
    *[against_the_frozen_one] * 3,
    *[without_betting] * 2,
    *[in_a_crowd] * 4,
]
"""Each plan's share of this list is about its share of the decisions."""


def against_one(opponent: str, rng: Random) -> Practice:
    """The table of a counter-strategy: one opponent, the standard game."""
    if opponent in ("expert", "expert-fixed"):
        other: Networked | Bot = Networked(learning=False, watches=opponent == "expert")
    else:
        other = make_bot(opponent, seed=rng.getrandbits(32))
    return Practice([Networked(watches=False), other], 1000)
