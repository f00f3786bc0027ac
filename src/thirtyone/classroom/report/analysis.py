"""How a bot plays, from a sample of its games: its habits, and its costliest decisions."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from thirtyone.bots import make_bot
from thirtyone.classroom.batch import Seated
from thirtyone.coach import Decision, review_game
from thirtyone.engine import Move
from thirtyone.engine.players import LEVELS
from thirtyone.files.record import GameRecord

SAMPLE_SIZE = 100
"""Games for each student."""
MOST_REVIEWED = 8
ENOUGH_DECISIONS = 40
"""The coach takes a tenth of a second over a decision, so it starts no game after so many."""
COSTLIEST = 3

HABITS = [
    ("Folds, when facing a bet", "fold", 0, 33),
    ("Raises, when it may", "raise", 0, 33),
    ("Its average opening bet", "bet", 0, 33),
    ("Takes the top discard", "take", 0, 33),
    ("Knocks on 16 or less", "knock", 0, 16),
    *((f"Knocks on {a} to {b}", "knock", a, b) for a, b in ((17, 20), (21, 24), (25, 27))),
    ("Knocks on 28 or more", "knock", 28, 33),
]
"""Each one's name and action, and the least and the greatest score of the hands that it covers."""


class Habit(NamedTuple):
    """What a bot did in one kind of position, and what the expert does in the very same ones."""

    name: str
    positions: int
    yours: str
    experts: str


class PlayAnalysis(NamedTuple):
    games: int
    habits: list[Habit]
    reviewed: int
    """Games."""
    costliest: list[tuple[Decision, GameRecord]]


def analyse(games: list[Seated]) -> PlayAnalysis:
    games = games[:: len(games) // SAMPLE_SIZE | 1]  # an odd step, as the dealer alternates
    reviewed, decisions = 0, list[tuple[Decision, GameRecord]]()
    # Its worst games come first, as the costliest decisions are most likely there.
    for record, seat, opponent in sorted(games, key=_net)[:MOST_REVIEWED]:
        if len(decisions) < ENOUGH_DECISIONS:
            rivals = [opponent.kind if opponent.kind in LEVELS else None] * 2
            rivals[seat] = None
            decisions += [(d, record) for d in review_game(record, seat, rivals=rivals).decisions]
            reviewed += 1
    costly = [(decision, record) for decision, record in decisions if decision.grade != "good"]
    costly.sort(key=lambda each: -each[0].cost)
    return PlayAnalysis(len(games), list(_habits(games)), reviewed, costly[:COSTLIEST])


def _net(game: Seated) -> int:
    assert game.record.outcome is not None
    return game.record.outcome.net[game.seat]


def _habits(games: list[Seated]) -> Iterator[Habit]:
    expert = make_bot("expert", seed=0)
    made = (each for record, seat, _ in games for each in record.choices(seat))
    choices = [(view, move, expert.choose(view)) for view, move in made if view.phase != "discard"]
    for name, action, least, most in HABITS:
        met = [
            (yours, experts)
            for view, yours, experts in choices
            if action in view.legal.actions and least <= int(view.score) <= most
        ]
        if met:
            yield Habit(name, len(met), *(_figure(action, each) for each in zip(*met, strict=True)))


def _figure(action: str, moves: tuple[Move, ...]) -> str:
    if action == "bet":
        return f"${fmean(move.amount or 0 for move in moves):,.2f}"
    return f"{fmean(move.action == action for move in moves):.0%}"
