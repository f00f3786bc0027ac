"""Exact counts of what a card, drawn or thrown, does for a hand, and of what may follow."""

from collections.abc import Sequence

from thirtyone.bots import greedy
from thirtyone.engine import STOCK, SUITS, TAKE, THIRTY_ONE, Card, Move, View, score
from thirtyone.words.narration import hand_label

LONGEST_LIST = 3
"""Of cards in one suit. More are summed up in a phrase, where one fits them exactly."""


def score_with(hand: Sequence[Card], card: Card, view: View) -> float:
    """The best score to be had by keeping `card` in place of one of the three in `hand`."""
    a, b, c = hand
    return max(score((*pair, card), rules=view.rules) for pair in ((a, b), (a, c), (b, c)))


def outs(hand: Sequence[Card], view: View) -> tuple[Card, ...]:
    """The unseen cards that would raise the score of `hand`, if any can be drawn."""
    now = score(hand, rules=view.rules)
    drawable = view.unseen if view.stock_size else ()
    return tuple(card for card in drawable if score_with(hand, card, view) > now)


def mean_after_drawing(hand: Sequence[Card], view: View) -> float:
    """The average score of `hand` after drawing an unseen card."""
    now, unseen = score(hand, rules=view.rules), view.unseen
    return sum(max(now, score_with(hand, card, view)) for card in unseen) / len(unseen)


def wins_at_once(view: View, move: Move) -> bool:
    if move == TAKE and view.top_discard:
        return score_with(view.hand, view.top_discard, view) >= THIRTY_ONE
    return move.card is not None and view.score_without(move.card) >= THIRTY_ONE


def points_after(view: View, move: Move) -> float:
    """The score that a draw or a throw leaves; for the stock, its average."""
    if move.card is not None:
        return view.score_without(move.card)
    if move == TAKE:
        return greedy.score_with_discard(view)
    return mean_after_drawing(view.hand, view) if move == STOCK else view.score


def plain_play(view: View) -> Move:
    """The draw or the throw that leaves the most points."""
    if view.phase == "discard":
        return greedy.discard(view)
    blind = greedy.draw_blind(view)
    takes = wins_at_once(view, TAKE) or points_after(view, TAKE) > points_after(view, blind)
    return TAKE if takes else blind


def score_in_reach(view: View) -> float:
    """In betting, the score with the top discard for the first player, who is sure of it."""
    first = view.seat == view.still_in[0]
    return max(view.score, greedy.score_with_discard(view)) if first else view.score


def more_bets(view: View) -> bool:
    """Whether the next round would have betting, once everyone has called in this one."""
    highest = max(view.bets)
    funded = all(view.chips[seat] + view.bets[seat] > highest for seat in view.still_in)
    return funded and view.knocker is None and view.rules.has_betting(view.round + 1)


def named(cards: Sequence[Card], unseen: Sequence[Card]) -> str:
    """Exactly `cards`, out of those `unseen`, as in "any club from the 9 up, 4♥ 5♥"."""
    phrases, singles = [], []
    for suit in SUITS:
        ranked = sorted((card for card in unseen if card.suit == suit), key=_height)
        start = max((n + 1 for n, card in enumerate(ranked) if card not in cards), default=0)
        if len(ranked) - start > LONGEST_LIST:
            phrases.append(f"any {suit[:-1]}" + f" from the {ranked[start].rank} up" * (start > 0))
            ranked = ranked[:start]
        singles += [card for card in ranked if card in cards]
    return ", ".join(filter(None, [*phrases, hand_label(singles)]))


def _height(card: Card) -> tuple[int, int]:
    """The ace is high, as it scores most."""
    return card.points, card.value
