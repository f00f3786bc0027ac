"""What a hand scores."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from .cards import Card
from .rules import STANDARD, Rules

THIRTY_ONE = 31
"""This score ends a game at once, and so does the only one above it."""
THREE_ACES = 33


def score(hand: Iterable[Card], *, rules: Rules = STANDARD) -> float:
    """The score of three cards: the most points in one suit, or three of a kind."""
    try:
        a, b, c = hand
    except ValueError:
        raise ValueError("a hand to score has three cards") from None
    if a.value == b.value or a.value == c.value or b.value == c.value:
        if a.index == b.index or a.index == c.index or b.index == c.index:
            raise ValueError(f"the hand holds {c if b.index == c.index else a} more than once")
        if a.value == b.value == c.value:
            if rules.three_aces and a.value == 1:
                return THREE_ACES
            if rules.three_of_a_kind:
                return rules.three_of_a_kind
    if a.suit == b.suit == c.suit:
        return a.points + b.points + c.points
    if a.suit == c.suit:
        b, c = c, b
    elif b.suit == c.suit:
        a, c = c, a
    if a.suit == b.suit:
        return max(a.points + b.points, c.points)
    return max(a.points, b.points, c.points)


def best_three(hand: Sequence[Card], rules: Rules) -> tuple[Card, ...]:
    """The three cards of `hand` that score most."""
    if len(hand) == 3:
        return tuple(hand)
    return max(combinations(hand, 3), key=lambda three: score(three, rules=rules))


def counting(hand: Sequence[Card], rules: Rules) -> tuple[Card, ...]:
    """The cards that make the score of `hand`, or of its best three."""
    three = best_three(hand, rules)
    points = score(three, rules=rules)
    for card in three:
        suited = tuple(other for other in three if other.suit == card.suit)
        if sum(other.points for other in suited) == points:
            return suited
    return three
