"""The moves that the network chooses among, one for each of its outputs."""

from thirtyone.bots import hands
from thirtyone.engine import CALL, FOLD, KNOCK, STAND, STOCK, TAKE, THIRTY_ONE, Move, View

from .cardplay import prospects

SIZES = ((1, 0.0), (2, 0.5), (4, 1.0), (10, 2.0), (25, 4.0))
"""What a wager adds to the highest bet: at least so many dollars, or so many pots."""

OPTIONS = (
    "fold",
    "call",
    *(f"wager {least}" for least, _ in SIZES),
    "cap",
    "draw",
    "take",
    "knock",
)

Option = Move | int | None
"""A move, a wager's amount, or None where the output is not on offer."""


def options(view: View) -> list[Option]:
    """What each output stands for now. Legal but pointless moves are left out."""
    offered: list[Option] = [None] * len(OPTIONS)
    if view.phase == "turn":
        offered[-3:] = _turn(view)
        return offered
    if "call" in view.legal.actions:
        offered[:2] = FOLD, CALL
    if amounts := view.legal.amounts:
        highest, cap = amounts[0] - 1, amounts[-1]
        for place, (least, pots) in enumerate(SIZES, start=2):
            amount = highest + max(least, int(pots * view.pot))
            offered[place] = amount if amount < cap else None
        offered[-4] = cap
    return offered


def as_move(view: View, option: Option) -> Move:
    assert option is not None
    return option if isinstance(option, Move) else view.legal.wager(option)


def gains_by_waiting(view: View) -> bool:
    """Whether a winning hand can win more: from later bets, or from a knocker's lives."""
    if view.rules.for_lives:
        return view.rules.knock_penalty > 1 or len(view.still_in) > 2
    return view.rules.betting == "round" and all(view.chips[seat] for seat in view.still_in)


def _turn(view: View) -> tuple[Option, Option, Option]:
    assert view.top_discard is not None
    table = prospects(view.rules.three_of_a_kind)
    taking = hands.rows_taking(view.hand, view.top_discard)
    if max(map(table.score.item, taking)) == THIRTY_ONE:
        return None, TAKE, None
    if "knock" in view.legal.actions and view.score >= 30 and not gains_by_waiting(view):
        return None, None, KNOCK
    worth = table.worth if view.knocker is None else table.score
    helps = max(map(worth.item, taking)) > worth.item(hands.row(*view.hand))
    actions = view.legal.actions
    return (
        STOCK if "stock" in actions else STAND,
        TAKE if helps else None,
        KNOCK if "knock" in actions else None,
    )
