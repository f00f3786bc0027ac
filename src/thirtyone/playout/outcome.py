"""Who wins finished games, and how the chips move."""

from typing import NamedTuple

import numpy as np

from thirtyone.engine import THIRTY_ONE, Rules

from .batch import Batch
from .hands import Flags, Floats, Ints


class Outcomes(NamedTuple):
    """Both are by row and place."""

    net: Ints
    """Chips won or lost over the whole game."""
    winners: Flags


def settle(batch: Batch) -> Outcomes:
    """The outcomes of a batch whose games are all over."""
    rows = np.arange(len(batch))
    scores = batch.scores(rows) * batch.members(rows)
    best = scores == scores.max(axis=1, keepdims=True)
    if batch.rules.for_lives:
        lost = np.minimum(_lives_owed(batch, scores, best), batch.chips)
        lost[(lost == batch.chips).all(axis=1)] = 0
        return Outcomes(-lost, best & (lost == 0))
    share, odd = np.divmod(batch.pot[:, None], best.sum(axis=1, keepdims=True))
    won = best * (share + (best.cumsum(axis=1) <= odd))
    return Outcomes(batch.chips + won - batch.chips_at_deal, best)


def leads(net: Ints, rules: Rules) -> Floats:
    """What a player plays for: their money, or their change in lives less their rivals' mean."""
    if rules.for_lives:
        rivals: Floats = (net.sum(axis=1, keepdims=True) - net) / (net.shape[1] - 1)
        return (net - rivals).astype(np.float32)
    return net.astype(np.float32)


def _lives_owed(batch: Batch, scores: Floats, best: Flags) -> Ints:
    rules, top = batch.rules, scores.max(axis=1, keepdims=True)
    knocked = np.arange(batch.players) == batch.knocker[:, None]
    lowest = (scores == scores.min(axis=1, keepdims=True)) & (scores < THIRTY_ONE)
    caught = knocked & lowest & (lowest.sum(axis=1, keepdims=True) == 1)
    lowest_pay = np.where(
        caught, rules.knock_penalty, lowest & ~(knocked & (rules.tied_knocker == "safe"))
    )
    all_pay = np.where(caught, rules.knock_penalty, ~best)
    at_showdown = all_pay if rules.showdown_costs == "all" else lowest_pay
    if rules.knocker_must_win:
        at_showdown = np.maximum(at_showdown, knocked & ~best)
    return np.select(
        [top < THIRTY_ONE, (top == THIRTY_ONE) & (rules.thirty_one_costs == "lowest")],
        [at_showdown, lowest_pay],
        ~best,
    )
