"""Hints during a game and reviews after it.

`rivals` has the name of a level for each seat, or None where it is not known. The work needs
NumPy, which is slow to import, so each function loads it when it is first called.
"""

from thirtyone.engine import IllegalMove, Move, View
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
    from .reasons import as_hint

    return as_hint(Analysis(view, rivals))


def grade(view: View, move: Move, *, rivals: Rivals | None = None) -> Decision:
    """How good `move` is for the seat to move."""
    from .analysis import Analysis
    from .reasons import as_decision

    if not view.legal.allows(move):
        raise IllegalMove(f"{move} cannot be graded here; legal: {view.legal}")
    return as_decision(Analysis(view, rivals, also=[move]), move, step=0)


def review_game(record: GameRecord, seat: int, *, rivals: Rivals | None = None) -> GameReview:
    """Each decision that `seat` made in a finished game."""
    from .analysis import Analysis
    from .belief import readings
    from .reasons import as_decision

    if record.outcome is None:
        raise ValueError("only a finished game can be reviewed")
    read, decisions = readings(record.end().view(seat)), []
    for step, (game, move) in enumerate(zip(record.positions(), record.moves, strict=False)):
        view = game.view(seat)
        if seat not in view.still_in or not record.played_by(seat):
            break
        beliefs = next(read, None)
        if game.to_move == seat:
            decisions.append(as_decision(Analysis(view, rivals, beliefs, [move]), move, step))
    won = seat in record.outcome.winners
    return GameReview(record.number, record.outcome.net[seat], won, tuple(decisions))
