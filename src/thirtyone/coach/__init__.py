"""Hints during a game and reviews after it.

`rivals` has the name of a level for each seat, or None where it is not known. The work needs
NumPy, which is slow to import, so each function loads it when it is first called.
"""

from thirtyone.engine import Move, View
from thirtyone.files.record import GameRecord

from .results import GRADE_WORDS, Decision, GameReview, Grade, Hint, Rivals, about, leaks, verdict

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
    """Advice for the seat to move, or IllegalMove. The same question gets the same advice."""
    from .analysis import Analysis
    from .reasons import Reasons

    return Reasons(Analysis(view, rivals)).hint()


def grade(view: View, move: Move, *, rivals: Rivals | None = None) -> Decision:
    """How good `move` is for the seat to move, or IllegalMove."""
    from .grading import graded

    return graded(view, move, rivals)


def review_game(record: GameRecord, seat: int, *, rivals: Rivals | None = None) -> GameReview:
    """Each decision that `seat` made in a finished game."""
    if record.outcome is None:
        raise ValueError("only a finished game can be reviewed")
    decisions = tuple(
        grade(game.view(seat), move, rivals=rivals)
        for game, move in zip(record.positions(), record.moves, strict=False)
        if game.to_move == seat and record.played_by(seat)
    )
    won = seat in record.outcome.winners
    return GameReview(record.number, record.outcome.net[seat], won, decisions)
