"""Hints during a game and reviews after it.

The work needs NumPy, which is slow to import, so each function loads it when it is first called.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .advice import GRADE_WORDS, Decision, GameReview, Grade, Hint, Rivals
from .verdicts import about, leaks, verdict

if TYPE_CHECKING:
    from thirtyone.engine import Move, View
    from thirtyone.files.record import GameRecord

__all__ = [
    "GRADE_WORDS",
    "Decision",
    "GameReview",
    "Grade",
    "Hint",
    "about",
    "grade",
    "hint",
    "leaks",
    "review_game",
    "verdict",
]


def hint(view: View, *, rivals: Rivals | None = None) -> Hint:
    """Advice for the seat to move, or IllegalMove. The same view always gets the same advice."""
    from .analysis import Analysis
    from .hints import hint_from

    return hint_from(Analysis(view))


def grade(view: View, move: Move, *, rivals: Rivals | None = None) -> Decision:
    """How good `move` is for the seat to move."""
    from . import reviews

    return reviews.grade(view, move)


def review_game(record: GameRecord, seat: int, *, rivals: Rivals | None = None) -> GameReview:
    """Each decision that `seat` made in a finished game."""
    from . import reviews

    return reviews.review_game(record, seat)
