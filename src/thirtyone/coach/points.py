"""What can be counted exactly: the score after a draw or a throw, and the price of a call."""

from collections.abc import Sequence
from itertools import combinations

from thirtyone.bots.greedy import score_with_discard
from thirtyone.engine import STOCK, TAKE, Card, Move, View, score


def points_after(view: View, move: Move) -> float:
    """The score that a turn or a throw leaves; for the stock, its average."""
    if move.card:
        return view.score_without(move.card)
    if move == TAKE:
        return score_with_discard(view)
    scores = draws(view.hand, view) if move == STOCK else [view.score]
    return sum(scores) / len(scores)


def score_with(hand: Sequence[Card], card: Card, view: View) -> float:
    """The score of the best three cards out of `hand` and `card`."""
    return max(score(three, rules=view.rules) for three in combinations([*hand, card], 3))


def draws(hand: Sequence[Card], view: View) -> list[float]:
    """The score of `hand` after drawing each unseen card, or as it is if there is none."""
    return [score_with(hand, card, view) for card in view.unseen] or [score(hand, rules=view.rules)]


def outs(view: View) -> tuple[Card, ...]:
    """On a turn: the unseen cards that would raise the score, if any can be drawn."""
    now, drawable = view.score, view.unseen if view.phase == "turn" and view.stock_size else ()
    return tuple(card for card in drawable if score_with(view.hand, card, view) > now)


def replaced(view: View) -> Card:
    """The card whose place the top discard would best take."""
    taken = view._replace(hand=(*view.hand, top(view)))
    return max(view.hand, key=lambda card: (taken.score_without(card), -card.points))


def must_win(view: View) -> float:
    """The share of games that a call must win to break even, if no more money goes in."""
    return view.to_call / (view.pot + view.to_call)


def top(view: View) -> Card:
    assert view.top_discard is not None
    return view.top_discard
