"""Which move to advise: the expert's, if the figures bear it out and no other is better."""

from collections import defaultdict
from collections.abc import Mapping

from thirtyone.engine import CALL, FOLD, Move

from .outs import more_bets, plain_play, points_after
from .trials import try_out
from .weighing import CARD_PLAY, SOME_CERTAINTY, Weighing, above


def best_move(found: Weighing) -> Move:
    usual = _borne_out(found, likeliest(found.policy))
    better = [move for move in found.candidates if found.beats(move, usual)]
    better = better or [move for move in found.candidates if _outdoes(found, move, usual)]
    if not better:
        return usual
    best = max(better, key=found.value)
    return found.plainest if _wastes_points(found, best) else best


def likeliest(policy: Mapping[Move, float]) -> Move:
    """The likeliest move of the likeliest action, so that bet sizes do not split their vote."""
    by_action: defaultdict[str, float] = defaultdict(float)
    for move, chance in policy.items():
        by_action[move.action] += chance
    return max(policy, key=lambda move: (by_action[move.action], policy[move]))


def _borne_out(found: Weighing, move: Move) -> Move:
    """`move`, or a plainer one if it is a surrender, or a ruse that the figures do not back."""
    view = found.view
    if found.gives_up(move):
        return plain_play(view)
    if _wastes_points(found, move):
        return found.plainest
    if move.action in CARD_PLAY:
        plain = plain_play(view)
        return move if found.succeeds_more(move, plain, -SOME_CERTAINTY) else plain
    least = found.least
    bluffs = move.amount and not found.favourite
    if bluffs and found.lead(move, least) <= SOME_CERTAINTY * found.doubt(move, least):
        move = least
    if move in (CALL, FOLD):
        other = CALL if move == FOLD else FOLD
        if found.lead(other, move) > 0 and found.gains_from_experts(other, move, -1):
            return other
    return move


def _outdoes(found: Weighing, move: Move, other: Move) -> bool:
    """Whether it is a sensible turn or throw that is ahead on every figure."""
    return (
        found.view.phase in ("turn", "discard")
        and not found.gives_up(move)
        and (move in found.policy or move == found.plainest)
        and found.succeeds_more(move, other, SOME_CERTAINTY)
        and found.lead(move, other) > 0
        and found.against_experts(move) >= found.against_experts(other)
    )


def _wastes_points(found: Weighing, move: Move) -> bool:
    """Whether it gives up points, and succeeds no more often, or only by the bluffs that follow."""
    view = found.view
    if move.action not in CARD_PLAY:
        return False
    if points_after(view, move) >= points_after(view, plain_play(view)):
        return False
    if not found.succeeds_more(move, found.plainest, SOME_CERTAINTY):
        return True
    if not more_bets(view):
        return False
    ruse, plain = try_out(view, found.beliefs, [move, found.plainest], betting=False).values()
    return not above(ruse.successes - plain.successes, SOME_CERTAINTY)
