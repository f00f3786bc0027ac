"""How a game ends: who shows, who wins, and how the chips move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .cards import Card
from .rules import Rules
from .scoring import THIRTY_ONE, THREE_ACES

Ending = Literal["thirty-one", "fold", "showdown"]
Loss = Literal["beaten", "lowest", "lone knocker", "beaten knocker", "safe knocker", "reprieved"]
"""Why a seat lost lives: it was below a 31 or the best hand, was lowest, knocked and was lowest
alone, or knocked and had to win. Or why it did not: it knocked and tied for lowest, or everyone
would have been out."""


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
    losses: tuple[Loss | None, ...]
    """None for money, and for a seat whose lives were never in danger."""


def share_pot(chips: Sequence[int], pot: int, winners: Sequence[int]) -> tuple[int, ...]:
    """Everyone's money once `winners` have split the pot, odd dollars to the first of them."""
    after = list(chips)
    share, odd = divmod(pot, len(winners))
    for place, seat in enumerate(winners):
        after[seat] += share + (place < odd)
    return tuple(after)


def hands_shown(scores: Mapping[int, float], ending: Ending, rules: Rules) -> dict[int, float]:
    """Those of `scores`, the scores of the seats still in, that everyone gets to see."""
    best = max(scores.values())
    finds_lowest = rules.for_lives and rules.thirty_one_costs == "lowest" and best != THREE_ACES
    if ending == "showdown" or (ending == "thirty-one" and finds_lowest):
        return dict(scores)
    return {seat: best for seat in scores if scores[seat] == best and ending != "fold"}


def take_lives(
    lives: Sequence[int], scores: Mapping[int, float], knocker: int | None, rules: Rules
) -> tuple[tuple[int, ...], dict[int, Loss]]:
    """Everyone's lives after a game that ended with those `scores`, and the reasons."""
    losses = _losses(scores, knocker, rules)
    after = list(lives)
    for seat, loss in losses.items():
        if loss != "safe knocker":
            cost = rules.knock_penalty if loss == "lone knocker" else 1
            after[seat] = max(0, lives[seat] - cost)
    if any(after):
        return tuple(after), losses
    return tuple(lives), dict.fromkeys(losses, "reprieved")


def _losses(scores: Mapping[int, float], knocker: int | None, rules: Rules) -> dict[int, Loss]:
    best, least = max(scores.values()), min(scores.values())
    losses: dict[int, Loss] = {seat: "beaten" for seat in scores if scores[seat] < best}
    if best == THREE_ACES or (best == THIRTY_ONE and rules.thirty_one_costs == "all"):
        return losses
    lowest = [seat for seat in scores if scores[seat] == least and least != THIRTY_ONE]
    if best == THIRTY_ONE or rules.showdown_costs == "lowest":
        losses = dict.fromkeys(lowest, "lowest")
        if knocker in lowest and rules.tied_knocker == "safe":
            losses[knocker] = "safe knocker"
    if rules.knocker_must_win and knocker is not None and scores[knocker] < best < THIRTY_ONE:
        losses[knocker] = "beaten knocker"
    if lowest == [knocker]:
        losses[lowest[0]] = "lone knocker"
    return losses
