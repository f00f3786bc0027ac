"""Arena entrants for measuring a counter-strategy, as training/rivals.py:Class."""

from pathlib import Path

from thirtyone.bots.expert import Expert
from thirtyone.bots.expert.network import Network

WEIGHTS = Path(__file__).parent / "runs" / "counter.npz"


class Counter(Expert):
    """The counter-strategy that was trained last."""

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__(seed=seed, learns=False, network=Network.load(WEIGHTS))


class FixedExpert(Expert):
    """The expert with its learning off."""

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__(seed=seed, learns=False)
