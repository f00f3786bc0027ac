"""The moves of `examples/bot.py`, which is not installed, for a tournament to compare with."""

from thirtyone.engine import CALL, FOLD, KNOCK, STAND, STOCK, TAKE, Move, View

from . import greedy


class Example:
    def __init__(self, *, seed: int | None = None) -> None:
        pass

    def choose(self, view: View) -> Move:
        legal, strong = view.legal, view.score >= 17 + 2 * view.round
        if "discard" in legal.actions:
            return Move("discard", card=max(legal.cards, key=view.score_without))
        if "bet" in legal.actions:
            return legal.wager(10 if strong else 1)
        if "call" in legal.actions:
            return CALL if strong or view.to_call <= 5 else FOLD
        if "knock" in legal.actions and strong:
            return KNOCK
        if greedy.score_with_discard(view) > view.score:
            return TAKE
        return STOCK if "stock" in legal.actions else STAND
