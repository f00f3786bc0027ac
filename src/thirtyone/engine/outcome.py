"""How a game ends: who shows, who wins, and how the chips move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .cards import Card
from .rules import Rules

Ending = Literal["thirty-one", "fold", "showdown"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game. All but `winners` and `pot` are by seat."""

    ending: Ending
    winners: tuple[int, ...]
    scores: tuple[float | None, ...]
    """None for a hand that is not shown."""
    chips: tuple[int, ...]
    hands: tuple[tuple[Card, ...] | None, ...]
    """None for a hand that is not shown."""
    net: tuple[int, ...]
    """Chips won or lost over the whole game."""
    pot: int


def share_pot(chips: Sequence[int], pot: int, winners: Sequence[int]) -> tuple[int, ...]:
    """Everyone's money once `winners` have split the pot, odd dollars to the first of them."""
    after = list(chips)
    share, odd = divmod(pot, len(winners))
    for place, seat in enumerate(winners):
        after[seat] += share + (place < odd)
    return tuple(after)


def take_lives(
    lives: Sequence[int],
    ending: Ending,
    shown: Mapping[int, float],
    knocker: int | None,
    rules: Rules,
) -> tuple[int, ...]:
    """Everyone's lives after a game in which the scores `shown` were shown."""
    if ending == "thirty-one":
        losses = {seat: 1 for seat in range(len(lives)) if seat not in shown}
    else:
        least = min(shown.values())
        lowest = [seat for seat in shown if shown[seat] == least]
        if lowest == [knocker]:
            losses = {lowest[0]: rules.knock_penalty}
        else:
            losses = {seat: 1 for seat in lowest if seat != knocker}
    after = tuple(max(0, had - losses.get(seat, 0)) for seat, had in enumerate(lives))
    return after if any(after) else tuple(lives)
