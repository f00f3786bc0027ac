from random import Random

import pytest


@pytest.fixture(autouse=True)
def _no_surprises(monkeypatch):
    """A shuffled game is never a dealt 31, and the coach is quick."""
    monkeypatch.setattr("thirtyone.table.match.SystemRandom", lambda: Random(0))
    monkeypatch.setattr("thirtyone.coach.trials.DEALS", dict.fromkeys(range(2, 10), 40))
