"""A move is charged the smaller of two losses: against the rivals there, and against sound ones.

So sound play is never a mistake, and neither is following a hint.
"""

from collections.abc import Collection
from functools import cache

from thirtyone.bots import make_bot
from thirtyone.engine import IllegalMove, Move, View

from .analysis import Analysis
from .reasons import Reasons
from .results import Decision, Rivals, habit_of
from .trials import is_expert

KINDEST_FIRST = ("good", "doubtful", "mistake")
PLAIN_PLAYERS = ("medium", "steady")
"""A good move was hard to find if each of these would have made a mistake."""


def graded(view: View, move: Move, rivals: Rivals | None) -> Decision:
    if not view.legal.allows(move):
        raise IllegalMove(f"{move} cannot be graded here; legal: {view.legal}")
    found = Analysis(view, rivals, also=[move])

    @cache
    def sound() -> Analysis:
        """It doubles the work, so it is asked for only where `found` finds fault."""
        if all(is_expert(found.rivals[seat]) for seat in found.beliefs):
            return found
        return Analysis(view, ["expert"] * len(view.players), found.beliefs, [move])

    def all_mistakes(moves: Collection[Move]) -> bool:
        here = all(each in found.tried and found.grade(each) == "mistake" for each in moves)
        return here and all(sound().grade(each) == "mistake" for each in moves)

    best, reasons = found.best, Reasons(found)
    grade = at_this_table = found.grade(move)
    if grade != "good":
        grade = min(grade, sound().grade(move), key=KINDEST_FIRST.index)
    cost = 0.0 if grade == "good" else min(found.cost(move), sound().cost(move))
    plain = {make_bot(kind, seed=0).choose(view) for kind in PLAIN_PLAYERS}
    hard = grade == "good" and not found.wins_at_once and all_mistakes(plain)
    others = {each for each in found.tried if (each.action, each.card) != (best.action, best.card)}
    return Decision(
        step=sum(event.move is not None for event in view.events),
        view=view,
        move=move,
        best=best,
        cost=cost,
        grade=grade,
        habit=habit_of(move, best) if grade == "mistake" else "",
        hard=hard,
        clear=move in others and all_mistakes(others),
        chance=found.trials[move].wins,
        best_chance=found.win_chance,
        text=reasons.judgement(move, grade, cost) + " It was hard to find." * hard,
        detail=reasons.detail(move, sound=grade == "good" and at_this_table != "good"),
    )
