import pickle
from functools import partial

import numpy as np
import pytest

from thirtyone import Rules
from thirtyone.bots.expert.network import Network, shipped, softmax
from thirtyone.engine import HOUSE_RULES
from training import counter, recipe
from training.descent import gradients, untrained
from training.drills import HOUSE
from training.hall import Hall
from training.learner import Decisions, Pace, slope
from training.opponents import Fixed, Styled
from training.schooling import follow
from training.scoring import score


def short(plan, *terms):
    """The course, with a few small laps of which the weights are the mean."""
    course = plan(*terms)
    course.decisions, course.laps, course.averaged = 4500, 2, 1
    for drill in course.drills:
        drill.hands //= 150
    return course


def weights(network):
    return b"".join(layer.tobytes() for layer in network.layers)


@pytest.mark.parametrize(
    "plan",
    [
        partial(recipe.sound, "money", 1),
        partial(recipe.hardened, "money", 1, start=shipped("money")),
        partial(recipe.reader, "lives", 1, start=shipped("lives")),
    ],
    ids=["sound", "hardened", "reader"],
)
def test_a_seed_gives_the_same_weights_twice_though_the_run_is_stopped(plan, tmp_path):
    whole = follow(partial(short, plan, 7), tmp_path / "whole")
    stopped = short(plan, 7)
    stopped.lap()
    assert stopped.done < stopped.decisions
    (tmp_path / "stopped").write_bytes(pickle.dumps(stopped))
    assert weights(follow(None, tmp_path / "stopped")) == weights(whole) != weights(stopped.network)


def test_the_gradients_are_those_of_the_loss():
    rng, pace = np.random.default_rng(1), Pace(rate=0, entropy=0.3, neglect=0.1)
    network = Network([rng.normal(size=layer.shape) for layer in untrained([4, 6, 3], rng).layers])
    numbers, offered = (
        rng.normal(size=(5, 4)) / 3,
        np.array([[True, True, n > 1] for n in range(5)]),
    )
    output, advantage = np.array([0, 1, 2, 0, 1]), rng.normal(size=5)

    def chances():
        return softmax(network.signals(numbers)[-1].T.astype(np.float32), offered.T).T

    before = chances()[range(5), output]

    def loss():
        now = chances()
        logs = np.log(now + ~offered)
        explored = pace.neglect * logs.sum() - pace.entropy * (now * logs).sum()
        return -(now[range(5), output] / before * advantage).sum() - explored

    signals = network.signals(numbers)
    some = Decisions(numbers, offered, output, before, advantage, value=None)
    found = gradients(network, signals, slope(signals[-1], some, pace))
    for layer, gradient in zip(network.layers, found, strict=True):
        for at in np.ndindex(layer.shape):
            layer[at] += 1e-3
            above = loss()
            layer[at] -= 2e-3
            assert (above - loss()) / 2e-3 == pytest.approx(gradient[at], abs=5e-3)
            layer[at] += 1e-3


def test_practice_covers_every_house_rule():
    assert {*HOUSE, "stakes", "put_back", "knocker_must_win"} == set(HOUSE_RULES)


@pytest.mark.parametrize("rules", [Rules(), Rules(ante=3, max_bet=9), Rules(stakes="lives")])
def test_the_engine_allows_every_move_of_the_practice_opponents(rules):
    rng = np.random.default_rng(1)
    learning = counter.expert(rules.stakes, "learning", 24, 3, rng)
    hall = Hall([learning, *[Styled(24, rng)] * 2], 24)
    _, margin = score(hall, rules, games=2, warmup=0, seed=1)
    assert margin > 0


def test_scoring_finds_the_stronger_player():
    rng = np.random.default_rng(1)
    hall = Hall([Fixed(shipped("lives"), rng), Styled(400, rng)], 400)
    lead, margin = score(hall, Rules(stakes="lives"), games=1, warmup=0, seed=1)
    assert lead > margin
