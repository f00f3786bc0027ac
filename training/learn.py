"""Proximal policy optimisation, with each advantage measured against its state's spread."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from thirtyone.bots.expert.features import features
from thirtyone.bots.expert.habits import Notebook
from thirtyone.bots.expert.network import Network
from thirtyone.bots.expert.options import OPTIONS
from thirtyone.engine import DECK, Game

from .play import SECRETS, STAKES, Episode

INPUTS = len(features(Game(DECK).view(1), Notebook()))
WIDTH = 128
TRACE = 0.7
CLIP = 0.2
EPOCHS = 3
MINIBATCH = 1024
FIRST_LEANING = (0, 1, 1.5, 0, 0, -0.5, -1.5, -2, 0, 0, -1)
"""By option. Starting with small bets and calls keeps it from settling on all in."""


def _body(inputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = _body(INPUTS)
        self.policy = nn.Linear(WIDTH, len(OPTIONS))
        # Guessing the best hidden hand teaches the body to read opponents sooner.
        self.guess = nn.Linear(WIDTH, 2)
        # The spread must not see the secrets: weighting by them would bias the policy.
        self.spread = nn.Linear(WIDTH, 1)
        self.critic = nn.Sequential(_body(INPUTS + SECRETS), nn.Linear(WIDTH, STAKES))
        with torch.no_grad():
            for head in (self.policy, self.spread, self.critic[1]):
                head.weight *= 0.01
            self.policy.bias.copy_(torch.tensor(FIRST_LEANING))

    def network(self) -> Network:
        layers = (self.body[0], self.body[2], self.policy)
        return Network([each.detach().numpy().T for x in layers for each in (x.weight, x.bias)])

    def value(self, numbers: Tensor) -> Tensor:
        """The dollars that the game is expected to net, as shares of the sums at stake."""
        shares = self.critic(numbers[:, :-STAKES])
        paid, sums = numbers[:, -STAKES], numbers[:, 1 - STAKES :]
        return shares[:, 0] + (shares[:, 1:] * sums).sum(dim=1) - paid

    def spread_of(self, hidden: Tensor, numbers: Tensor) -> Tensor:
        at_stake = 2 + numbers[:, 1 - STAKES] + numbers[:, 2 - STAKES]
        return 0.3 + at_stake * (0.02 + self.spread(hidden.detach())[:, 0].clamp(max=4).exp() / 3)


def _advantages(episodes: Sequence[Episode], values: list[float]) -> Tensor:
    advantages, place = [0.0] * len(values), len(values)
    for episode in reversed(episodes):
        later, advantage = episode.reward, 0.0
        for _ in episode.steps:
            place -= 1
            advantage = advantages[place] = later - values[place] + TRACE * advantage
            later = values[place]
    return torch.tensor(advantages)


def improve(
    model: Model, optimiser: torch.optim.Optimizer, episodes: Sequence[Episode], left: float
) -> int:
    """Learn from `episodes`, and return how many decisions they held.

    Steps and exploration both shrink with `left`, the share of the run that is still to come.
    """
    optimiser.param_groups[0]["lr"] = 5e-5 + 8e-4 * left
    columns = zip(*(step for episode in episodes for step in episode.steps), strict=True)
    numbers, offered, choices, chances = (torch.from_numpy(np.array(each)) for each in columns)
    with torch.no_grad():
        values = model.value(numbers)
        spreads = model.spread_of(model.body(numbers[:, :INPUTS]), numbers)
    advantages = _advantages(episodes, values.tolist())
    batch = (numbers, offered, choices, chances.float(), values + advantages, advantages, spreads)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(values)).tensor_split(max(1, len(values) // MINIBATCH)):
            optimiser.zero_grad()
            _loss(model, left, *(each[rows] for each in batch)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 3)
            optimiser.step()
    return len(values)


def _loss(model: Model, left: float, *batch: Tensor) -> Tensor:
    numbers, offered, choices, chances, returns, advantages, spreads = batch
    hidden = model.body(numbers[:, :INPUTS])
    logs = model.policy(hidden).masked_fill(~offered, -1e4).log_softmax(dim=1)
    ratio = logs.gather(1, choices[:, None])[:, 0].exp() / chances
    # Undivided, $100 pots would drown the small ones.
    gain = advantages / spreads
    policy = -torch.min(ratio.clamp(max=4) * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain)
    entropy = -(logs.exp() * logs).sum(dim=1)
    # Entropy alone lets an option die out. A huge bluff that is never tried is never met,
    # and the network learns to fold to it; so each option is also kept from nearing zero.
    neglect = -(logs * offered).sum(dim=1)
    exploring = (0.0007 + 0.002 * left) * neglect - (0.006 + 0.02 * left**2) * entropy
    critic = ((model.value(numbers) - returns) / spreads).square()
    spread = model.spread_of(hidden, numbers)
    surprise = spread.log() + (advantages / spread).square().clamp(max=400) / 2
    guess = (model.guess(hidden) - numbers[:, INPUTS : INPUTS + 2]).square().sum(dim=1)
    return (policy + exploring + 0.3 * critic + 0.2 * surprise + 0.1 * guess).mean()
