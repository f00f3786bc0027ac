"""The expert at a real table: a batch of one, and what it remembers of each opponent."""

from collections import defaultdict
from random import Random

import numpy as np

from thirtyone.engine import Move, View
from thirtyone.playout import leads, seen_in

from .habits import Habits, sightings
from .network import shipped
from .options import OUTPUTS
from .policy import Policy, policy
from .trust import Trust

_ONLY_ROW = np.array([0])


class Expert:
    def __init__(self, *, seed: int | None = None, learns: bool = True) -> None:
        self._rng = Random(seed)
        self._learns = learns
        self._habits: defaultdict[tuple[str, str], Habits] = defaultdict(Habits)
        self._trust: defaultdict[tuple[str, str], Trust] = defaultdict(Trust)

    def policy(self, view: View) -> dict[Move, float]:
        """The moves that it would make here, and how often each."""
        moves, chances = self._weigh(view)
        return {moves.move(0, n): chance for n, chance in enumerate(chances[0].tolist()) if chance}

    def choose(self, view: View) -> Move:
        moves, chances = self._weigh(view)
        return moves.move(0, *self._rng.choices(range(OUTPUTS), chances[0].tolist()))

    def finish(self, view: View) -> None:
        if not self._learns or view.outcome is None or view.seat not in view.order:
            return
        net = np.array([[view.outcome.net[seat] for seat in view.order]])
        won = leads(net, view.rules)[0, view.order.index(view.seat)]
        for seat, sighted in zip(view.order, sightings(seen_in(view))[0], strict=True):
            self._habits[_who(view, seat)].see(sighted)
            self._trust[_who(view, seat)].see(won)

    def _weigh(self, view: View) -> Policy:
        name, habits = str(view.rules.stakes), None
        if all(self._trust[_who(view, seat)].earned for seat in view.order if seat != view.seat):
            name += "-reader"
            habits = np.array([[self._habits[_who(view, seat)].summary for seat in view.order]])
        return policy(seen_in(view), _ONLY_ROW, shipped(name), habits)


def _who(view: View, seat: int) -> tuple[str, str]:
    """People play differently for money and for lives."""
    return view.players[seat], view.rules.stakes
