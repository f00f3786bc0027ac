"""How a bot plays, from a sample of its games: its habits, and its costliest decisions."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from thirtyone.bots import make_bot
from thirtyone.classroom.batch import Seated
from thirtyone.coach import Decision, review_game
from thirtyone.engine import Move, View
from thirtyone.engine.players import LEVELS
from thirtyone.files.record import GameRecord

SAMPLE_SIZE = 100
"""Games for each student."""
MOST_REVIEWED = 8
ENOUGH_DECISIONS = 40
"""The coach takes a tenth of a second over a decision, so it starts no game after so many."""
COSTLIEST = 3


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


class _Choice(NamedTuple):
    view: View
    yours: Move
    experts: Move


def analyse(games: list[Seated]) -> PlayAnalysis:
    games = games[:: len(games) // SAMPLE_SIZE | 1]  # an odd step, as the dealer alternates
    expert = make_bot("expert", seed=0)
    choices = [
        _Choice(view, move, expert.choose(view))
        for game in games
        for view, move in game.moves()
        if view.phase != "discard"
    ]
    reviewed, decisions = _review(games)
    costly = [(decision, record) for decision, record in decisions if decision.grade != "good"]
    costly.sort(key=lambda each: -each[0].cost)
    return PlayAnalysis(len(games), list(_habits(choices)), reviewed, costly[:COSTLIEST])


def _habits(choices: list[_Choice]) -> Iterator[Habit]:
    def habit(
        name: str, action: str, figure: Callable[[list[Move]], str], scores: range = range(34)
    ) -> Iterator[Habit]:
        met = [c for c in choices if action in c.view.legal.actions and int(c.view.score) in scores]
        if met:
            yours, experts = [each.yours for each in met], [each.experts for each in met]
            yield Habit(name, len(met), figure(yours), figure(experts))

    def share(action: str) -> Callable[[list[Move]], str]:
        return lambda moves: f"{fmean(move.action == action for move in moves):.0%}"

    def mean_bet(moves: list[Move]) -> str:
        return f"${fmean(move.amount or 0 for move in moves):,.2f}"

    yield from habit("Folds, when facing a bet", "fold", share("fold"))
    yield from habit("Raises, when it may", "raise", share("raise"))
    yield from habit("Its average opening bet", "bet", mean_bet)
    yield from habit("Takes the top discard", "take", share("take"))
    for name, scores in _KNOCK_SCORES.items():
        yield from habit(f"Knocks on {name}", "knock", share("knock"), scores)


_KNOCK_SCORES = {
    "16 or less": range(17),
    "17 to 20": range(17, 21),
    "21 to 24": range(21, 25),
    "25 to 27": range(25, 28),
    "28 or more": range(28, 31),
}


def _review(games: list[Seated]) -> tuple[int, list[tuple[Decision, GameRecord]]]:
    """Its worst games come first, as the costliest decisions are most likely there."""

    def net(game: Seated) -> int:
        assert game.record.outcome is not None
        return game.record.outcome.net[game.seat]

    reviewed, decisions = 0, list[tuple[Decision, GameRecord]]()
    for record, seat, opponent in sorted(games, key=net)[:MOST_REVIEWED]:
        if len(decisions) < ENOUGH_DECISIONS:
            rivals = [opponent.kind if opponent.kind in LEVELS else None] * 2
            rivals[seat] = None
            decisions += [(d, record) for d in review_game(record, seat, rivals=rivals).decisions]
            reviewed += 1
    return reviewed, decisions
