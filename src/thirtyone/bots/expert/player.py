"""The expert: a network bets, draws and knocks, and exact tables pick the discard."""

from random import Random

from thirtyone.engine import Move, View

from . import cardplay
from .features import features
from .habits import Notebook
from .network import Network, shipped
from .options import as_move, options

NOISE = 0.25
"""An option under this share of the likeliest one is left over from exploring, and dropped."""


class Expert:
    def __init__(
        self, *, seed: int | None = None, learns: bool = True, network: Network | None = None
    ) -> None:
        self._rng = Random(seed)
        self._learns = learns
        self._network = network or shipped()
        self._notebook = Notebook()

    def policy(self, view: View) -> dict[Move, float]:
        """The moves that it would make here, and how often each."""
        if view.phase == "discard":
            return {cardplay.discard(view): 1.0}
        choices = options(view)
        offered = [choice is not None for choice in choices]
        chances = self._network.chances(features(view, self._notebook), offered).tolist()
        floor = NOISE * max(chances)
        total = sum(chance for chance in chances if chance >= floor)
        policy: dict[Move, float] = {}
        for choice, chance in zip(choices, chances, strict=True):
            if chance >= floor:
                move = as_move(view, choice)
                policy[move] = policy.get(move, 0) + chance / total
        return policy

    def choose(self, view: View) -> Move:
        policy = self.policy(view)
        return self._rng.choices(list(policy), list(policy.values()))[0]

    def finish(self, view: View) -> None:
        if self._learns:
            self._notebook.watch(view)
