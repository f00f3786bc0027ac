"""Moves that were made, judged only by what the player could know at the time."""

from collections.abc import Mapping

from thirtyone.bots import make_bot
from thirtyone.engine import IllegalMove, Move, View
from thirtyone.files.record import GameRecord
from thirtyone.words.narration import move_label

from .advice import Decision, GameReview
from .analysis import Analysis
from .belief import Belief, readings
from .outs import wins_at_once
from .reasons import reasons
from .verdicts import about
from .weighing import CERTAINTY

PLAIN_PLAYERS = ("medium", "steady")
"""A good move was hard to find if each of these would have made a mistake."""


def review_game(record: GameRecord, seat: int) -> GameReview:
    if record.outcome is None:
        raise ValueError("only a finished game can be reviewed")
    read, decisions = readings(record.end().view(seat)), []
    for step, (game, move) in enumerate(zip(record.positions(), record.moves, strict=False)):
        view = game.view(seat)
        if seat not in view.still_in or not record.played_by(seat):
            break
        beliefs = next(read, None)
        if game.to_move == seat:
            decisions.append(grade(view, move, step, beliefs))
    won = seat in record.outcome.winners
    return GameReview(record.number, record.outcome.net[seat], won, tuple(decisions))


def grade(
    view: View, move: Move, step: int = 0, beliefs: Mapping[int, Belief] | None = None
) -> Decision:
    if not view.legal.allows(move):
        raise IllegalMove(f"{move} cannot be graded here; legal: {view.legal}")
    found = Analysis(view, [move], beliefs)
    mark = found.grade(move)
    cost = 0.0 if mark == "good" else max(found.lead(found.best, move), 0.0)
    hard = mark == "good" and _is_hard(found)
    against = None if move == found.best else move
    text = " ".join([_judgement(found, move, cost, hard), *reasons(found, against)])
    chance, detail = found.trials[move].wins, " ".join(reasons(found, against))
    return Decision(
        step, view, move, found.best, cost, mark, hard, chance, text, detail, found.win_chance
    )


def _is_hard(found: Analysis) -> bool:
    plain = [make_bot(kind, seed=0).choose(found.view) for kind in PLAIN_PLAYERS]
    return not wins_at_once(found.view, found.best) and all(
        move in found.candidates and found.grade(move) == "mistake" for move in plain
    )


def _judgement(found: Analysis, move: Move, cost: float, hard: bool) -> str:
    view, mark = found.view, found.grade(move)
    chose, best = f"You chose to {move_label(move, view)}", move_label(found.best, view)
    praise = ", and not easy to find" * hard
    if move == found.best:
        return f"{chose}: the best move{praise}."
    if mark == "good":
        return (
            f"{chose}: a good move{praise}. The coach would {best}, which is worth about the same."
        )
    amount, slight = about(cost, view.rules), cost < found.trifle / 2
    if mark == "close":
        loss = "which may cost a little" if slight else f"which may cost about {amount}"
        if cost > CERTAINTY * found.doubt(found.best, move) and found.preys(found.best, move):
            loss += ", though against strong players it may be sound"
        return f"{chose}, {loss}. The coach would {best}."
    loss = "which passes up a certain win" if slight else f"which costs about {amount} on average"
    if not found.beats(found.best, move):
        amount = about(-found.against_experts(move), view.rules)
        loss = f"which is all in, and costs about {amount} against strong players"
    return f"{chose}, {loss}. It was better to {best}."
