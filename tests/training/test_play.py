"""The half of training that needs no PyTorch."""

from functools import partial

from thirtyone.bots.expert.network import shipped
from training.play import Hall
from training.tables import CURRICULUM, against_one


def test_the_whole_curriculum_plays_with_the_shipped_network():
    episodes = Hall(CURRICULUM, seed=1).play(shipped(), shipped(), decisions=3000)
    steps = [step for episode in episodes for step in episode.steps]
    assert len(steps) > 2000
    assert all(step.offered[step.choice] and 0 < step.chance <= 1 for step in steps)


def test_rewards_are_the_learners_own_winnings():
    hall = Hall([partial(against_one, "shover")], seed=1)
    rewards = [episode.reward for episode in hall.play(shipped(), shipped(), decisions=3000)]
    assert (min(rewards), max(rewards)) == (-100, 100)
    assert sum(rewards) > 0
