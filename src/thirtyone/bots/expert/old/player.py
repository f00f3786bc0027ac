"""The expert: a network bets, draws and knocks, and exact tables pick the discard."""

from random import Random

from thirtyone.engine import Move, View

from . import cardplay
from .features import features
from .habits import Notebook
from .network import Network, shipped, without_noise
from .options import as_move, options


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
        chances = without_noise(self._network.chances(features(view, self._notebook), offered))
        policy: dict[Move, float] = {}
        for choice, chance in zip(choices, chances.tolist(), strict=True):
            if chance:
                move = as_move(view, choice)
                policy[move] = policy.get(move, 0) + chance
        return policy

    def choose(self, view: View) -> Move:
        policy = self.policy(view)
        return self._rng.choices(list(policy), list(policy.values()))[0]

    def finish(self, view: View) -> None:
        if self._learns:
            self._notebook.watch(view)
