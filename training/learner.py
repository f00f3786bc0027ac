"""A player that learns, by proximal policy optimisation (PPO)."""

from typing import NamedTuple

import numpy as np

from thirtyone.bots.expert.inputs import inputs
from thirtyone.bots.expert.network import Network, softmax
from thirtyone.bots.expert.options import OUTPUTS, Options, options
from thirtyone.bots.expert.policy import pick
from thirtyone.playout import Batch, Moves
from thirtyone.playout.hands import Flags, Floats, Ints

from .descent import Descent, untrained
from .hall import Contender, Lineup
from .peeking import SECRETS, secrets

CRITIC = [72, 48]
TRACE = 0.7
"""The share of a later surprise that is put down to each move before it."""
CLIP = 0.2
MINIBATCH = 4096
LOOSENED = 0.6
NO_DARES = np.zeros(OUTPUTS, np.float32)


class Pace(NamedTuple):
    """How boldly to learn and to explore."""

    rate: float
    entropy: float
    neglect: float
    """Entropy alone lets an option die out. A huge bluff that is never tried is never met, and
    the network learns to fold to it; so each option is also kept from nearing zero."""


class Decisions(NamedTuple):
    """Each is by decision."""

    numbers: Floats
    """The inputs, and then the secrets."""
    offered: Flags
    output: Ints
    chance: Floats
    advantage: Floats
    value: Floats
    """The critic's. It and `advantage` are shares of the stake, or big pots would drown small."""


class _Step(NamedTuple):
    decisions: Decisions
    whose: tuple[Ints, Ints]
    stake: Floats
    paid: Ints


class Learner(Contender):
    def __init__(
        self,
        network: Network,
        rng: np.random.Generator,
        *,
        least_stake: float,
        reads: bool = False,
        dares: Floats = NO_DARES,
    ) -> None:
        """`dares` is by output: the share of the stake that it is paid for making that move."""
        self.network, self.reads = network, reads
        self._rng, self._least_stake, self._dares = rng, least_stake, dares
        self._inputs = len(network.layers[0]) - 1
        self._critic = untrained([self._inputs + SECRETS, *CRITIC, 1], rng)
        self._descents = Descent(network), Descent(self._critic)
        self._steps: list[_Step] = []
        self._judged: list[Decisions] = []

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        found = options(batch, rows)
        outputs = found.offered.argmax(axis=0)
        open_ = found.open()
        if len(open_):
            outputs[open_] = self._decide(batch, found.only(open_), lineup)
        return found.moves(outputs)

    def _decide(self, batch: Batch, found: Options, lineup: Lineup) -> Ints:
        seen = inputs(batch, found, lineup.habits if self.reads else None)
        chances = self.network.chances(seen, found.offered)
        output = pick(chances, self._rng.random(len(found.rows)))
        numbers = np.empty((len(output), self._inputs + SECRETS), np.float32)
        numbers[:, : self._inputs], numbers[:, self._inputs :] = seen.T, secrets(batch, found).T
        value = self._critic.signals(numbers)[-1][:, 0]
        chance = chances[output, np.arange(len(output))]
        whose = found.rows, batch.mover[found.rows]
        self._steps.append(
            _Step(
                Decisions(numbers, found.offered.T, output, chance, np.empty_like(value), value),
                whose,
                stake=self._least_stake + (batch.pot[found.rows] + found.price) / 2,
                paid=batch.chips_at_deal[whose] - batch.chips[whose],
            )
        )
        return output

    def finish(self, batch: Batch, leads: Floats, lineup: Lineup) -> None:
        later, advantage = leads.copy(), np.zeros_like(leads)
        while self._steps:
            decisions, whose, stake, paid = self._steps.pop()
            expected = decisions.value * stake - paid
            surprise = later[whose] - expected + self._dares[decisions.output] * stake
            advantage[whose] = surprise + TRACE * advantage[whose]
            later[whose] = expected
            decisions.advantage[:] = advantage[whose] / stake
            self._judged.append(decisions)

    def learn(self, pace: Pace, critic_rate: float) -> int:
        """Go once through the decisions since the last time, and return how many there were."""
        every = Decisions(*map(np.concatenate, zip(*self._judged, strict=True)))
        self._judged.clear()
        count = len(every.output)
        for lines in np.array_split(self._rng.permutation(count), max(1, count // MINIBATCH)):
            some = Decisions(*(each.take(lines, axis=0) for each in every))
            signals = self.network.signals(some.numbers[:, : self._inputs])
            self._descents[0].step(signals, slope(signals[-1], some, pace), pace.rate)
            signals = self._critic.signals(some.numbers)
            error = signals[-1] - (some.value + some.advantage)[:, None]
            self._descents[1].step(signals, error, critic_rate)
        return count


def loosened(network: Network) -> Network:
    """A copy that is less sure of each move: it explores, and need not learn the game again."""
    *hidden, last = (layer.copy() for layer in network.layers)
    return Network([*hidden, LOOSENED * last])


def slope(outputs: Floats, some: Decisions, pace: Pace) -> Floats:
    """Of PPO's clipped loss, with the two bonuses for exploring, by decision and output."""
    offered, chosen = some.offered.T.copy(), (some.output, np.arange(len(outputs)))
    chances = softmax(outputs.T, offered)
    ratio = chances[chosen] / some.chance
    unclipped = np.where(some.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    push = np.minimum(ratio, 3) * some.advantage * unclipped
    logs = np.log(chances + ~offered)
    logs -= (chances * logs).sum(axis=0)
    count = offered.sum(axis=0, dtype=np.float32)
    found = chances * (pace.entropy * logs + (push + pace.neglect * count))
    found -= np.float32(pace.neglect) * offered
    found[chosen] -= push
    return found.T.copy()
