"""A decision with its best move, and each other move graded against that one."""

from functools import cached_property

from thirtyone.engine import CALL, FOLD, Move

from .advice import Grade
from .choice import best_move
from .outs import points_after
from .trials import Trial
from .weighing import CARD_PLAY, CERTAINTY, Weighing


class Analysis(Weighing):
    @cached_property
    def best(self) -> Move:
        return best_move(self)

    @property
    def staying(self) -> Trial:
        """Of the best move, or of a call in place of a fold."""
        return self.trials[CALL if self.best == FOLD else self.best]

    @property
    def win_chance(self) -> float:
        return self.staying.wins

    def grade(self, move: Move) -> Grade:
        if self.beats(self.best, move) or self.is_rash(move):
            return "mistake"
        cards = {move.action, self.best.action} <= set(CARD_PLAY)
        if cards and move in self.policy and not self.succeeds_more(self.best, move, 2):
            return "good"
        if self._keeps_less(move) and move not in self.policy:
            return "close"
        # Only the expert's own choices get the benefit of the doubt.
        leeway = self.doubt(self.best, move) * (1 if self.is_usual(move) else -1)
        return "good" if self.lead(self.best, move) <= self.trifle + leeway else "close"

    def is_rash(self, move: Move) -> bool:
        """Whether it calls with every chip, on nothing but the hope that the rivals are weak."""
        view = self.view
        return (
            (move, self.best) == (CALL, FOLD)
            and view.to_call == view.chips[view.waiting[0]]
            and not self.is_usual(CALL)
            and self.gains_from_experts(FOLD, CALL, CERTAINTY)
            and self.lead(CALL, FOLD) <= CERTAINTY * self.doubt(CALL, FOLD)
        )

    def is_close(self, move: Move) -> bool:
        """Whether it is a sensible move that does about as well as the best."""
        if self._keeps_less(move):
            return False
        if not self.is_usual(move) and (
            move.action in CARD_PLAY or self.gains_from_experts(self.best, move, 1)
        ):
            return False
        return self.grade(move) == "good" and self.lead(self.best, move) <= self.trifle

    def others(self) -> list[Move]:
        """The candidates that differ from the best in kind or card, the most valuable first."""
        kind = self.best.action, self.best.card
        others = [move for move in self.candidates if (move.action, move.card) != kind]
        return sorted(others, key=self.value, reverse=True)

    def _keeps_less(self, move: Move) -> bool:
        view = self.view
        return move.card is not None and points_after(view, move) < points_after(view, self.best)
