"""The `easy` level: a beginner, with a beginner's mistakes."""

from thirtyone.engine import CALL, FOLD, TAKE, Move, View

from . import greedy
from .styles import Sparrer, Style, par


class Easy(Sparrer):
    """Overlooks discards, clings to high cards, knocks on a whim and hates to fold."""

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__(Style(push_at=7, push_pots=0, bluffs=0.1, opens=(1, 2, 2, 5)), seed=seed)

    def bet(self, view: View) -> Move:
        move = super().bet(view)
        scared = view.to_call > 10 and view.score < par(view) - 2 and self._rng.random() < 0.7
        return FOLD if move == CALL and scared else move

    def knocks(self, view: View) -> bool:
        if greedy.discard_wins(view):
            return False
        return view.score >= 28 or (view.score >= 18 and self._rng.random() < 0.25)

    def draw(self, view: View) -> Move:
        assert view.top_discard is not None
        slip = self._rng.random()
        if greedy.discard_wins(view):
            return TAKE
        if slip < 0.2:
            return greedy.draw_blind(view)
        if slip < 0.5 and view.top_discard.value == 1 and view.score < 18:
            return TAKE
        return greedy.draw(view)

    def discard(self, view: View) -> Move:
        if view.score < 22 and self._rng.random() < 0.25:
            return Move("discard", card=min(view.legal.cards, key=lambda card: card.points))
        return greedy.discard(view)
