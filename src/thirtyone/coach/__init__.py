"""Hints during a game and reviews after it.

`rivals` has the name of a level for each seat, or None where it is not known. Hints and grades
need NumPy, which is slow to import, so they load it when they are first asked for.
"""

from collections.abc import Iterable

from thirtyone.engine import Move, View
from thirtyone.files.record import GameRecord

from .cards import cards_of
from .results import Decision, GameReview, Grade, Hint, Rivals, about, habit_of, leaks, verdict

__all__ = [
    "Decision",
    "GameReview",
    "Grade",
    "Hint",
    "about",
    "grade",
    "habit_of",
    "hint",
    "leaks",
    "review_game",
    "review_of",
    "verdict",
]


def hint(view: View, *, rivals: Rivals | None = None) -> Hint:
    """Advice for the seat to move, or IllegalMove. The same question gets the same advice."""
    from .analysis import Analysis
    from .reasons import Reasons

    return Reasons(Analysis(view, rivals)).hint()


def grade(view: View, move: Move, *, rivals: Rivals | None = None) -> Decision:
    """How good `move` is for the seat to move, or IllegalMove."""
    from .grading import graded

    return graded(view, move, rivals)


def review_game(record: GameRecord, seat: int, *, rivals: Rivals | None = None) -> GameReview:
    """Grade each decision that `seat` made in a finished game."""
    choices = record.choices(seat) if record.played_by(seat) else ()
    return review_of(record, seat, (grade(view, move, rivals=rivals) for view, move in choices))


def review_of(record: GameRecord, seat: int, decisions: Iterable[Decision]) -> GameReview:
    """The review of a finished game whose `decisions` are already graded. It is quick."""
    if (outcome := record.outcome) is None:
        raise ValueError("only a finished game can be reviewed")
    cards = cards_of(record, seat) if record.chips[seat] else None
    return GameReview(record.number, outcome.net[seat], tuple(decisions), cards)
