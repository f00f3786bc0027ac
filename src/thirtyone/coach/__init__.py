"""Hints during a game and reviews after it.

The work needs NumPy, which is slow to import, so each function loads it when it is first called.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .advice import Decision, GameReview, Grade, Hint
from .verdicts import about, verdict

if TYPE_CHECKING:
    from thirtyone.engine import Move, View
    from thirtyone.files.record import GameRecord

    from .reviews import Review

__all__ = [
    "Decision",
    "GameReview",
    "Grade",
    "Hint",
    "about",
    "grade",
    "hint",
    "review",
    "review_game",
    "verdict",
]


def hint(view: View) -> Hint:
    """Advice for the seat to move, or IllegalMove. The same view always gets the same advice."""
    from . import hints

    return hints.hint(view)


def grade(view: View, move: Move) -> Decision:
    """How good `move` is for the seat to move."""
    from . import reviews

    return reviews.grade(view, move)


def review_game(record: GameRecord, seat: int) -> GameReview:
    """Each decision that `seat` made in a finished game."""
    from . import reviews

    return reviews.review_game(record, seat)


def review(records: Sequence[GameRecord], seat: int) -> Review:
    from . import reviews

    return reviews.review(records, seat)
