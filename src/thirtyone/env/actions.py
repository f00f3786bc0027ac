"""Moves as numbers. Trained policies depend on these, so any change is a new version."""

from operator import attrgetter, index
from typing import SupportsIndex

from thirtyone.engine import Card, IllegalMove, Move, View

PLAIN = ("fold", "call", "stock", "take", "knock", "stand")
DISCARDS = tuple(f"discard {slot}" for slot in range(4))
WAGERS = {"least": 0, "half pot": 0.5, "pot": 1, "two pots": 2, "four pots": 4, "most": 10**10}
"""What each adds to the highest bet, in pots."""
SMALLEST_POT = 4
"""A pot counts as this at least, so that the wagers differ when it is empty."""

ACTIONS = (*PLAIN, *DISCARDS, *WAGERS)


def slots(view: View) -> list[Card]:
    """The hand, in an order that does not depend on how it was drawn."""
    return sorted(view.hand, key=attrgetter("index"))


def legal_moves(view: View) -> dict[int, Move]:
    """By action. Of wagers that come to the same amount, only the first is legal."""
    legal = view.legal
    moves = {name: Move(name) for name in PLAIN if name in legal.actions}
    for name, card in zip(DISCARDS, slots(view), strict=False):
        if card in legal.cards:
            moves[name] = Move("discard", card=card)
    if legal.amounts:
        pot = max(view.pot + view.to_call, SMALLEST_POT)
        for name, pots in WAGERS.items():
            if (wager := legal.wager(max(view.bets) + int(pots * pot))) not in moves.values():
                moves[name] = wager
    return {ACTIONS.index(name): move for name, move in moves.items()}


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that `action` stands for in `view`, or IllegalMove."""
    moves = legal_moves(view)
    if index(action) not in moves:
        raise IllegalMove(f"action {action} is masked; the legal ones are {sorted(moves)}")
    return moves[index(action)]
