"""Plays many practice tables side by side on the real engine, so the network runs in batches."""

from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from thirtyone.bots.expert import cardplay
from thirtyone.bots.expert.features import features
from thirtyone.bots.expert.habits import Notebook
from thirtyone.bots.expert.network import Network, without_noise
from thirtyone.bots.expert.options import as_move, options
from thirtyone.bots.hands import row, rows_taking
from thirtyone.engine import Game, View, shuffled

from .tables import Networked, Plan, Practice

TABLES = 120
LIFE = 5
"""What a life counts for, in dollars."""
SECRETS = 8
STAKES = 4


class Question(NamedTuple):
    seat: Networked
    numbers: list[float]
    """The inputs; then `SECRETS` numbers and `STAKES` numbers that only the critic reads."""
    offered: list[bool]
    trail: list["Step"]


class Step(NamedTuple):
    numbers: np.ndarray
    offered: np.ndarray
    choice: int
    chance: float


class Episode(NamedTuple):
    steps: list[Step]
    reward: float


def secrets(game: Game, view: View, against_network: bool) -> list[float]:
    """What the critic may peek at. It only judges moves afterwards, so play stays honest."""
    table = cardplay.prospects(view.rules.three_of_a_kind)
    others = [game.view(seat).hand for seat in view.still_in if seat != view.seat]
    rows = [row(*hand) for hand in others]
    best = max(rows, key=table.score.item)
    points, mine = table.score.item(best), row(*view.hand)
    lead = table.score.item(mine) - points
    assert view.top_discard is not None
    taking = max(map(table.score.item, rows_taking(others[rows.index(best)], view.top_discard)))
    return [
        (points - 19) / 5,
        (lead > 0) - (lead < 0),
        lead / 5,
        (table.worth.item(mine) - table.worth.item(best)) / 3,
        (table.in_one.item(best) - 22) / 4,
        (max(taking, points) - 22) / 5,
        (min(map(table.score.item, rows)) - 19) / 5,
        against_network,
    ]


def stakes(view: View, at_deal: int) -> list[float]:
    """What the seat has paid so far, and the sums that its prospects scale with."""
    room = min(view.chips[seat] for seat in view.still_in)
    if view.rules.for_lives:
        return [0, LIFE, 0, 0]
    return [at_deal - view.chips[view.waiting[0]], view.pot, view.to_call, min(room, 300) / 20]


def starting_chips(practice: Practice, rng: Random) -> list[int]:
    if practice.even_money:
        return [practice.rules.starting_chips] * len(practice.seats)
    most = 4 if practice.rules.for_lives else rng.choice([20, 200, 200, 200, 600])
    return [rng.randint(1, most) for _ in practice.seats]


def play_game(
    practice: Practice, dealer: int, notebook: Notebook, rng: Random, episodes: list[Episode]
) -> Generator[Question, int, Game]:
    seats, chips = practice.seats, starting_chips(practice, rng)
    game = Game(shuffled(rng), chips=chips, dealer=dealer, rules=practice.rules)
    trails: list[list[Step]] = [[] for _ in seats]
    while (mover := game.to_move) is not None:
        view, seat = game.view(mover), seats[mover]
        if not isinstance(seat, Networked):
            game.play(seat.choose(view))
        elif view.phase == "discard":
            game.play(cardplay.discard(view))
        else:
            choices = options(view)
            offered = [choice is not None for choice in choices]
            choice = offered.index(True)
            if offered.count(True) > 1:
                numbers = features(view, notebook if seat.watches else _BLANK)
                if seat.learning:
                    numbers += secrets(game, view, isinstance(seats[1], Networked))
                    numbers += stakes(view, chips[mover])
                choice = yield Question(seat, numbers, offered, trails[mover])
            game.play(as_move(view, choices[choice]))
    assert game.outcome is not None
    net = game.outcome.net
    for trail, won in zip(trails, net, strict=True):
        if trail and practice.rules.for_lives:
            episodes.append(Episode(trail, LIFE * (won - (sum(net) - won) / (len(net) - 1))))
        elif trail:
            episodes.append(Episode(trail, won))
    return game


_BLANK = Notebook()


def play_table(plan: Plan, rng: Random, episodes: list[Episode]) -> Generator[Question, int, None]:
    share = rng.random()  # cuts the first sitting short, so that tables do not age in step
    while True:
        practice, notebook = plan(rng), Notebook()
        watched = any(isinstance(seat, Networked) and seat.watches for seat in practice.seats)
        for number in range(int(share * practice.games)):
            game = yield from play_game(
                practice, number % len(practice.seats), notebook, rng, episodes
            )
            if watched:
                notebook.watch(game.view(None))
        share = 1.0


class Hall:
    """Many tables, each waiting for a network's answer to its question."""

    def __init__(self, plans: Sequence[Plan], seed: int) -> None:
        rng = Random(seed)
        self._dice = np.random.default_rng(seed)
        self._episodes: list[Episode] = []
        self._tables = [
            play_table(plans[place % len(plans)], rng, self._episodes) for place in range(TABLES)
        ]
        self._questions = [next(table) for table in self._tables]

    def play(self, learner: Network, frozen: Network, decisions: int) -> list[Episode]:
        """The learner's finished games, once it has made about so many decisions."""
        while decisions > 0:
            decisions -= self._answer(learner, learning=True)
            self._answer(frozen, learning=False)
        episodes = self._episodes.copy()
        self._episodes.clear()
        return episodes

    def _answer(self, network: Network, *, learning: bool) -> int:
        places = [n for n, asked in enumerate(self._questions) if asked.seat.learning == learning]
        if not places:
            return 0
        questions = [self._questions[place] for place in places]
        numbers = np.array([question.numbers for question in questions], np.float32)
        offered = np.array([question.offered for question in questions])
        if learning:
            chances = network.chances(numbers[:, : -SECRETS - STAKES], offered)
        else:
            leans = [question.seat.lean for question in questions]
            chances = without_noise(network.chances(numbers, offered, leans))
        choices = (chances / self._dice.exponential(size=chances.shape)).argmax(axis=1)
        likelihoods = chances[np.arange(len(places)), choices].tolist()
        steps = map(Step, numbers, offered, choices.tolist(), likelihoods)
        for place, question, step in zip(places, questions, steps, strict=True):
            if learning:
                question.trail.append(step)
            self._questions[place] = self._tables[place].send(step.choice)
        return len(places)
