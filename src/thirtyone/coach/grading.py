"""A move, graded."""

from thirtyone.bots import make_bot
from thirtyone.engine import IllegalMove, Move, View

from .analysis import Analysis
from .reasons import Reasons
from .results import Decision, Rivals

PLAIN_PLAYERS = ("medium", "steady")
"""A good move was hard to find if each of these would have made a mistake."""


def graded(view: View, move: Move, rivals: Rivals | None) -> Decision:
    if not view.legal.allows(move):
        raise IllegalMove(f"{move} cannot be graded here; legal: {view.legal}")
    found = Analysis(view, rivals, also=[move])
    best, grade, reasons = found.best, found.grade(move), Reasons(found)
    cost = 0.0 if grade == "good" else max(found.value(best) - found.value(move), 0.0)
    errs = {each for each in found.tried if found.grade(each) == "mistake"}
    plain = {make_bot(kind, seed=0).choose(view) for kind in PLAIN_PLAYERS}
    hard = grade == "good" and not found.wins_at_once and plain <= errs & {*found.candidates}
    others = {each for each in found.tried if (each.action, each.card) != (best.action, best.card)}
    return Decision(
        step=sum(event.move is not None for event in view.events),
        view=view,
        move=move,
        best=best,
        cost=cost,
        grade=grade,
        hard=hard,
        clear=grade == "mistake" and move in others and others <= errs,
        chance=found.trials[move].wins,
        best_chance=found.win_chance,
        text=reasons.judgement(move, cost, hard),
        detail=reasons.detail(move),
    )
