"""What the reviews of several games add up to."""

from collections.abc import Sequence

from thirtyone.engine import Rules
from thirtyone.words.narration import chips, count

from .advice import GameReview


def about(amount: float, rules: Rules, *, signed: bool = False) -> str:
    """An average of money or lives, as in "$0.40" and "-0.25 lives"."""
    size = abs(amount)
    figure = f"{size:,.2f}" if size < 10 or rules.for_lives else f"{size:,.0f}"
    sign = "" if not round(size, 2) else "-" if amount < 0 else "+" * signed
    return f"{sign}{figure} lives" if rules.for_lives else f"{sign}${figure}"


def verdict(reviews: Sequence[GameReview], rules: Rules) -> str:
    """The result of these games, split into play and luck."""
    if not any(review.decisions for review in reviews):
        return "There was no decision of your own to review."
    net = sum(review.net for review in reviews)
    play = sum(review.play for review in reviews)
    mistakes = sum(each.grade == "mistake" for review in reviews for each in review.decisions)
    result = (
        f"You {'won' if net > 0 else 'lost'} {chips(abs(net), rules)}" if net else "You broke even"
    )
    if len(reviews) > 1:
        result += f" over {len(reviews):,} games"
    slips = count(mistakes, "mistake") if mistakes else "no mistake"
    if not round(play, 2):
        return f"{result}. Your play gave nothing away, so the result was down to the cards."
    return (
        f"{result}, with {slips}. Your play cost about {about(-play, rules)} against the best "
        f"moves, and luck came to {about(net - play, rules, signed=True)}."
    )
