"""Bots against bots, with the luck of the deal evened out."""

from .block import BotFault
from .contest import Contest
from .pool import play_blocks
from .results import Estimate, Results

__all__ = ["BotFault", "Contest", "Estimate", "Results", "play_blocks", "run"]


def run(contest: Contest, jobs: int | None = None) -> Results:
    results = Results.empty(len(contest.kinds))
    for block in play_blocks(contest, jobs):
        results.merge(block)
    return results
