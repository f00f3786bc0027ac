"""Plain card play: go for the best score right now."""

from thirtyone.engine import STAND, STOCK, TAKE, THIRTY_ONE, Move, View, score


def score_with_discard(view: View) -> float:
    """The best score to be had by taking the top discard and keeping it."""
    a, b, c = view.hand
    top, rules = view.top_discard, view.rules
    assert top is not None
    return max(
        score((a, b, top), rules=rules),
        score((a, c, top), rules=rules),
        score((b, c, top), rules=rules),
    )


def discard_wins(view: View) -> bool:
    """Whether taking the top discard ends the game, with a 31 or with three aces."""
    return score_with_discard(view) >= THIRTY_ONE


def draw(view: View) -> Move:
    """Take the discard if it raises the score."""
    return TAKE if score_with_discard(view) > view.score else draw_blind(view)


def draw_blind(view: View) -> Move:
    return STOCK if "stock" in view.legal.actions else STAND


def discard(view: View) -> Move:
    """Keep the three cards that score most, throwing the lower card in a tie."""
    card = max(view.legal.cards, key=lambda card: (view.score_without(card), -card.points))
    return Move("discard", card=card)
