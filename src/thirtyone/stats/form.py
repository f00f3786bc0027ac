"""A person's form: how many of their recent moves were sound.

It counts moves, since their cost in money is mostly that of a few large pots.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from thirtyone.words.narration import count

FEWEST, MOST = 150, 300
"""A figure comes from at least and at most so many of the latest decisions.

With the fewest, it tells `medium` from the expert 94 times in 100.
"""
GAMES_READ = 100
_CHART = 30
_LARGEST_COST = {"money": 20, "lives": 1}
"""No one mistake counts for more than this towards the costliest habit."""


class Mark(Struct, frozen=True):
    level: str
    figure: int


LEVELS = (Mark("easy", 88), Mark("medium", 91), Mark("expert", 97))
"""Their own figures over both stakes and rivals, from `benchmarks/trust.py skill`."""


class Form(Struct, frozen=True):
    name: str
    decisions: int
    needed: int
    """How many more must be graded before there is a figure."""
    figure: int | None
    """Of 100 moves, those that were no mistake."""
    summary: str
    chart: tuple[int, ...]
    """The figure after each recent game, the oldest first."""
    levels: tuple[Mark, ...]
    habit: str
    """The costliest kind of mistake, if one was made more than once."""


def form_of(name: str, games: Sequence[tuple[str, Sequence[Mapping[str, Any]]]]) -> Form:
    """From the stakes and the graded decisions of each game, the oldest first."""
    moves: list[tuple[str, float]] = []
    chart = []
    for stakes, decisions in games:
        moves += [
            (each["habit"], min(each["cost"] / _LARGEST_COST[stakes], 1)) for each in decisions
        ]
        del moves[:-MOST]
        if len(moves) >= FEWEST:
            chart.append(round(100 * sum(not habit for habit, _ in moves) / len(moves)))
    if not chart:
        needed = FEWEST - len(moves)
        summary = f"{count(needed, 'more move')} to play before there is a figure."
        return Form(name, len(moves), needed, None, summary, (), LEVELS, "")
    repeated = [each for each, times in Counter(h for h, _ in moves if h).items() if times > 1]
    habit = max(repeated, key=lambda each: sum(c for h, c in moves if h == each), default="")
    summary = f"{chart[-1]} moves in 100 were sound, over the last {len(moves)}."
    return Form(name, len(moves), 0, chart[-1], summary, tuple(chart[-_CHART:]), LEVELS, habit)
