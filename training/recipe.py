"""The courses that make the shipped networks."""

from functools import partial

import numpy as np

from thirtyone.bots.expert.habits import Habits
from thirtyone.bots.expert.inputs import inputs
from thirtyone.bots.expert.network import Network
from thirtyone.bots.expert.options import CALL, KNOCK, OUTPUTS, THROWS, WAGERS, options
from thirtyone.engine import DECK, Game, Rules
from thirtyone.playout import seen_in

from .descent import untrained
from .drills import CROWDS, Drill, Rng
from .hall import Contender, Hall
from .learner import Learner, Pace, loosened
from .opponents import Moody, Styled
from .schooling import Schooling

SOUND = {"money": 75e6, "lives": 20e6}
HARDENED = {"money": 80e6}
READER = {"money": 36e6, "lives": 3e6}
"""The decisions that each network learns from."""
WIDTH = 112
LEAST_STAKE = {"money": 3, "lives": 1}
"""What is at stake before there is a pot."""
READER_LEAST_STAKE = {"money": 12, "lives": 1}
TABLES = 100

DARES = np.zeros(OUTPUTS, np.float32)
"""By output: the share of the stake that the challenger is paid for making that move."""
DARES[WAGERS] = 0.35 * np.array([0, 0, 0, 0, 0.1, 0.2, 0.4, 0.6, 0.8, 1])
DARES[[CALL, KNOCK]] = 0.04, -0.04


def sound(stakes: str, share: float, seed: int) -> Schooling:
    """Self-play, which tends toward play that nobody can exploit."""
    rng = np.random.default_rng(seed)
    learner = Learner(_novice(stakes, rng), rng, least_stake=LEAST_STAKE[stakes])
    duel = partial(Hall, [learner] * 2, 1)
    drills = [
        Drill(duel, hands=18_000, uneven=0.15),
        Drill(duel, hands=5000, house=1, uneven=0.6),
        Drill(partial(_crowd, [learner], rng), hands=7000, house=0.5, uneven=0.4),
    ]
    paces = Pace(2e-3, 0.035, 0.002), Pace(1e-4, 0.006, 0.0005)
    return Schooling(stakes, learner, drills, share * SOUND[stakes], *paces, 0.15, rng)


def hardened(stakes: str, share: float, seed: int, start: Network) -> Schooling:
    """Practice against a challenger that learns too, and is paid to stay in and bet big.

    Self-play meets too few huge bets to learn just how often to call one. Folding a little too
    often costs far more than calling a little too often, and the dares make that the safe side.
    """
    rng, least = np.random.default_rng(seed), LEAST_STAKE[stakes]
    learner = Learner(Network([layer.copy() for layer in start.layers]), rng, least_stake=least)
    challenger = Learner(loosened(start), rng, least_stake=least, dares=DARES)
    duel = partial(Hall, [learner] * 2, 1)
    drills = [
        Drill(partial(Hall, [learner, challenger], 1), hands=16_000, uneven=0.1),
        Drill(duel, hands=7000, uneven=0.1),
        Drill(duel, hands=3000, house=1, uneven=0.6),
        Drill(partial(_crowd, [learner], rng), hands=4000, house=0.5, uneven=0.4),
    ]
    paces = Pace(6e-4, 0.012, 0.0007), Pace(3e-5, 0.004, 0.0003)
    challengers = ((challenger, Pace(1e-3, 0.014, 0.0005)),)
    decisions = share * HARDENED[stakes]
    return Schooling(stakes, learner, drills, decisions, *paces, 0.25, rng, challengers)


def reader(stakes: str, share: float, seed: int, start: Network) -> Schooling:
    """From sound play to making the most of each opponent's habits."""
    rng = np.random.default_rng(seed)
    first, *rest = (layer.copy() for layer in start.layers)
    unread = np.zeros((Habits().summary.size, WIDTH), np.float32)
    network = Network([np.vstack([first[:-1], unread, first[-1:]]), *rest])
    learner = Learner(network, rng, least_stake=READER_LEAST_STAKE[stakes], reads=True)
    styled, moody = partial(Styled, TABLES, rng), partial(Moody, start, TABLES, rng)
    drills = [
        Drill(partial(_meet, learner, styled, (2,), rng), 16_000, uneven=0.2, stay=7),
        Drill(partial(_meet, learner, styled, (2,), rng), 6000, 1, uneven=0.5, stay=9),
        Drill(partial(_meet, learner, moody, (2,), rng), 6000, 0.3, uneven=0.3, stay=8),
        Drill(partial(Hall, [learner] * 2, TABLES), 6000, uneven=0.2, stay=6),
        Drill(partial(_meet, learner, styled, CROWDS, rng), 8000, 0.5, uneven=0.4, stay=5),
    ]
    paces = Pace(2e-3, 0.02, 0.001), Pace(1e-4, 0.003, 0.0002)
    return Schooling(stakes, learner, drills, share * READER[stakes], *paces, 0.05, rng)


def _novice(stakes: str, rng: Rng) -> Network:
    batch = seen_in(Game(DECK, rules=Rules(stakes=stakes)).view(1))
    size = len(inputs(batch, options(batch, np.array([0]))))
    network = untrained([size, WIDTH, WIDTH, OUTPUTS], rng)
    # Starting with small bets and calls keeps it from settling on all in.
    leaning = network.layers[-1][-1]
    leaning[WAGERS] = np.linspace(0.5, -3, len(leaning[WAGERS]))
    leaning[[CALL, KNOCK, THROWS.start]] = 1.5, -1, 2
    return network


def _crowd(players: list[Contender], rng: Rng) -> Hall:
    return Hall(players * rng.choice(CROWDS), 1)


def _meet(learner: Learner, stranger: partial[Contender], sizes: tuple[int, ...], rng: Rng) -> Hall:
    """The learner has every third chair, and strangers of one kind the others."""
    other = stranger()
    return Hall([other if chair % 3 else learner for chair in range(rng.choice(sizes))], TABLES)
