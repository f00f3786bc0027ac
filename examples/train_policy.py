"""Trains a small policy with Stable-Baselines3, and wraps it as a bot.

pip install ".[rl]" sb3-contrib
python examples/train_policy.py
thirty-one arena examples/train_policy.py easy --stakes lives
"""

from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from thirtyone import Rules, make_bot
from thirtyone.env import env, move_of, observe

POLICY = Path(__file__).with_name("policy.zip")
STEPS = 150_000
LEARNER = "player_0"
INPUTS = 8


def inputs(seen):
    """A few of the observation's numbers, spread out. With them all it learns far more slowly."""
    numbers = seen["observation"]
    score, after_a_move, rounds = numbers[156], numbers[157:162], numbers[170]
    changes = np.where(after_a_move > 0, after_a_move - score, 0)
    return np.float32([*10 * changes, 10 * (score - 0.65), 5 * rounds, numbers[169]])


class Against(gymnasium.Env):
    """One seat of a game for lives, as the library trains a single agent. `easy` has the other."""

    def __init__(self):
        self.table, self.opponent = env(2, Rules(stakes="lives")), make_bot("easy", seed=1)
        self.observation_space = gymnasium.spaces.Box(-10, 10, (INPUTS,))
        self.action_space = self.table.action_space(LEARNER)

    def reset(self, *, seed=None, options=None):
        self.table.reset(seed=seed)
        observation, _, over, _, info = self._come_round()
        return self.reset() if over else (observation, info)

    def step(self, action):
        self.table.step(action)
        return self._come_round()

    def action_masks(self):
        return self.mask

    def _come_round(self):
        table = self.table
        while (agent := table.agent_selection) != LEARNER:
            table.step(
                None if table.terminations[agent] else self.opponent.choose(table.view(agent))
            )
        seen, reward, over, cut_short, info = table.last()
        self.mask = seen["action_mask"]
        return inputs(seen), reward, over, cut_short, info


class Trained:
    def __init__(self, seed=None):
        self.model = MaskablePPO.load(POLICY, device="cpu")
        self.bettor = make_bot("medium", seed=seed)

    def choose(self, view):
        if view.phase in ("betting", "matching"):  # It has learnt only how to play the cards.
            return self.bettor.choose(view)
        seen = observe(view)
        mask = seen["action_mask"]
        action, _ = self.model.predict(inputs(seen), action_masks=mask, deterministic=True)
        return move_of(view, action)


if __name__ == "__main__":
    torch.set_num_threads(1)  # So small a network is slower on several.
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(Against, n_envs=32),
        learning_rate=2e-3,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        gamma=1,
        gae_lambda=0.7,
        seed=1,
        device="cpu",
        verbose=1,
    )
    model.learn(STEPS, log_interval=10).save(POLICY)
