"""Trains a small policy with Stable-Baselines3, and wraps it as a bot.

pip install ".[rl]" sb3-contrib
python examples/train_policy.py
thirty-one arena examples/train_policy.py easy
"""

from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from thirtyone import make_bot
from thirtyone.env import env, move_of, observe

POLICY = Path(__file__).with_name("policy.zip")
STEPS = 80_000
LEARNER = "player_0"
USUAL_POT = 10


class Against(gymnasium.Env):
    """One seat of the game, as the library trains a single agent. A bot plays the other."""

    def __init__(self, level):
        self.table, self.opponent = env(players=2), make_bot(level, seed=1)
        self.observation_space = self.table.observation_space(LEARNER)["observation"]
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
        return seen["observation"], reward / USUAL_POT, over, cut_short, info


class Trained:
    def __init__(self, seed=None):
        self.model = MaskablePPO.load(POLICY, device="cpu")

    def choose(self, view):
        seen = observe(view)
        action, _ = self.model.predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return move_of(view, action)


if __name__ == "__main__":
    torch.set_num_threads(1)  # So small a network is slower on several.
    model = MaskablePPO(
        "MlpPolicy",
        Against("easy"),
        learning_rate=1e-3,
        batch_size=256,
        n_epochs=4,
        gamma=1,
        ent_coef=0.01,
        seed=1,
        device="cpu",
        verbose=1,
    )
    model.learn(STEPS, log_interval=10).save(POLICY)
