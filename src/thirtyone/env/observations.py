"""A view as numbers. Trained policies depend on these, so any change is a new version."""

from collections.abc import Iterable
from itertools import combinations
from math import log1p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine import DECK, Card, View, score

from .actions import ACTIONS, DISCARDS, legal_moves, slots

PHASES = ("betting", "matching", "turn", "discard")
TOP_SCORE = 33
TOP_POINTS = 11
MANY = 20
"""Rounds and moves are counted up to this."""


def observe(view: View) -> dict[str, NDArray[Any]]:
    """The `observation` and the `action_mask` of a seat's view."""
    if view.seat is None:
        raise ValueError("an observation is of a seat's view, not a watcher's")
    seats = len(view.players)
    numbers = [*_cards(view.hand), *_cards(view.discards[:1]), *_cards(view.discards)]
    numbers += _scores(view) + _table(view)
    for offset in range(seats):
        numbers += _seat(view, (view.seat + offset) % seats)
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[list(legal_moves(view))] = 1
    return {"observation": np.array(numbers, np.float32), "action_mask": mask}


def _scores(view: View) -> list[float]:
    """These follow from the cards, and spare a small network from learning to add."""
    hand, top = slots(view), view.top_discard
    taking = 0.0
    if top and len(hand) == 3:
        taking = max(score((*kept, top), rules=view.rules) for kept in combinations(hand, 2))
    keeping = [view.score_without(card) if len(hand) == 4 else 0 for card in hand]
    empty = [0] * (len(DISCARDS) - len(hand))
    return [
        *(each / TOP_SCORE for each in (view.score, taking, *keeping, *empty)),
        *(card.points / TOP_POINTS for card in hand),
        *empty,
    ]


def _table(view: View) -> list[float]:
    return [
        *(view.phase == phase for phase in PHASES),
        _count(view.round),
        view.stock_size / len(DECK),
        _chips(view, view.pot),
        _chips(view, view.to_call),
    ]


def _seat(view: View, seat: int) -> list[float]:
    events = [event for event in view.events if event.seat == seat]
    kinds = [event.kind for event in events]
    return [
        *_cards(view.known(seat)),
        *_cards(event.card for event in events if event.card and event.kind == "discard"),
        seat in view.still_in,
        seat == view.to_move,
        seat in view.waiting,
        seat == view.dealer,
        seat == view.knocker,
        _chips(view, view.chips[seat]),
        _chips(view, view.bets[seat]),
        _chips(view, sum(event.paid for event in events)),
        *(_count(kinds.count(kind)) for kind in ("raise", "stock", "take")),
    ]


def _cards(cards: Iterable[Card]) -> list[float]:
    plane = [0.0] * len(DECK)
    for card in cards:
        plane[card.index] = 1
    return plane


def _chips(view: View, amount: int) -> float:
    """On a scale that tells $1 from $2, and ends at all the chips in the game."""
    return log1p(amount) / log1p(sum(view.chips) + view.pot)


def _count(number: int) -> float:
    return min(number, MANY) / MANY
