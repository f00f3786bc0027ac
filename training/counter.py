"""Train a fresh counter-strategy to the expert, and score it on the real engine."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from thirtyone.bots.expert.network import Network, shipped
from thirtyone.bots.expert.options import FOLD, KNOCK
from thirtyone.engine import SEATS, Rules

from .drills import Drill, Rng
from .hall import Contender, Hall
from .learner import Learner, Pace, loosened
from .opponents import Fixed, Watchful
from .recipe import LEAST_STAKE
from .schooling import RUNS, Schooling, follow
from .scoring import score

FLAW = {"money": FOLD, "lives": KNOCK}
FLAW_ODDS = 20
"""The flawed copy's odds of that move are so many times the expert's."""
HANDS = 48_000
WARMUP, SCORED = 200, 300
"""Games at each table, when the expert learns."""


def expert(stakes: str, kind: str, tables: int, players: int, rng: Rng) -> Contender:
    if kind == "learning":
        return Watchful(stakes, tables, players, rng)
    layers = [layer.copy() for layer in shipped(stakes).layers]
    if kind == "flawed":
        layers[-1][-1, FLAW[stakes]] += np.log(FLAW_ODDS)
    return Fixed(Network(layers), rng)


def facing(first: Contender, stakes: str, kind: str, tables: int, players: int, rng: Rng) -> Hall:
    return Hall([first, *[expert(stakes, kind, tables, players, rng)] * (players - 1)], tables)


def plan(stakes: str, kind: str, players: int, decisions: float, seed: int) -> Schooling:
    rng = np.random.default_rng(seed)
    learner = Learner(loosened(shipped(stakes)), rng, least_stake=LEAST_STAKE[stakes])
    hall = partial(facing, learner, stakes, kind, HANDS // players, players, rng)
    drill = Drill(hall, HANDS, stay=WARMUP + SCORED)
    paces = Pace(1e-3, 0.016, 0.001), Pace(5e-5, 0.001, 0.0001)
    return Schooling(stakes, learner, [drill], decisions, *paces, 0.05, rng)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.counter", description=__doc__)
    parser.add_argument("stakes", choices=FLAW)
    parser.add_argument("--against", choices=("fixed", "learning", "flawed"), default="fixed")
    parser.add_argument("--players", type=int, choices=SEATS, default=2)
    parser.add_argument("--decisions", type=float, default=30e6, help="how many to learn from")
    parser.add_argument("--games", type=int, default=60_000, help="about how many to score")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=Path, default=RUNS, help="the folder for checkpoints")
    given = parser.parse_args()
    stakes, players, seed = given.stakes, given.players, given.seed
    terms = stakes, given.against, players, given.decisions, seed
    name = f"counter-{stakes}-{given.against}-{players}-{given.decisions:.0f}-{seed}"
    network = follow(partial(plan, *terms), given.runs / f"{name}.pickle")
    both = given.against == "fixed" and players == 2
    for kind in [given.against, "learning"][: 1 + both]:
        rng = np.random.default_rng(seed)
        warmup, games = (WARMUP, SCORED) if kind == "learning" else (0, SCORED // 3)
        tables = players * max(2, given.games // games // players)
        hall = facing(Fixed(network, rng), stakes, kind, tables, players, rng)
        mean, margin = score(hall, Rules(stakes=stakes), games=games, warmup=warmup, seed=seed)
        print(f"{name} leads the {kind} expert by {mean:.3f} ± {margin:.3f} a game", flush=True)


if __name__ == "__main__":
    main()
