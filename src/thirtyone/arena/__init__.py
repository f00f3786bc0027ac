"""Bots against bots, with the luck of the deal evened out."""

from collections.abc import Generator
from functools import partial

from .block import BotFault, play_block
from .contest import Contest
from .pool import CORES, in_order
from .results import Results

__all__ = ["CORES", "BotFault", "Contest", "Results", "play_blocks", "run"]


def play_blocks(contest: Contest, jobs: int = CORES) -> Generator[Results, None, None]:
    """Each block's results in order, or the first BotFault."""
    return in_order((partial(play_block, contest, number) for number in contest.blocks), jobs)


def run(contest: Contest, jobs: int = CORES) -> Results:
    results = Results.empty(len(contest.kinds))
    for block in play_blocks(contest, jobs):
        results.merge(block)
    return results
