"""An analysis as a hint."""

from typing import Any

from thirtyone.engine import KNOCK
from thirtyone.words.narration import move_label

from . import cardtalk
from .advice import Hint
from .analysis import Analysis
from .outs import outs, score_with
from .reasons import call_must_win, closeness, reasons


def hint_from(found: Analysis) -> Hint:
    view, best = found.view, found.best
    label = move_label(best, view)
    sentences = [*reasons(found), *closeness(found), *cardtalk.holdings(view)]
    return Hint(
        move=best,
        text=" ".join([f"{label[0].upper()}{label[1:]}.", *sentences]),
        win_chance=found.win_chance,
        outs=outs(view.hand, view) if view.phase == "turn" else (),
        values={move: found.value(move) for move in found.candidates},
        detail=" ".join(sentences[1:]),
        clear=_is_clear(found),
        figures=_figures(found),
    )


def _is_clear(found: Analysis) -> bool:
    """Nothing can be said of a kind of move that was not tried."""
    others, tried = found.others(), {move.action for move in found.candidates}
    complete = bool(others) and tried == set(found.view.legal.actions)
    return complete and all(found.beats(found.best, move) for move in others)


def _figures(found: Analysis) -> dict[str, Any]:
    view = found.view
    figures: dict[str, Any] = {"score": view.score, "win_chance": found.win_chance}
    if view.phase == "turn" and view.top_discard:
        cards = outs(view.hand, view)
        figures |= {
            "outs": list(map(str, cards)),
            "unseen": len(view.unseen),
            "improve_chance": len(cards) / len(view.unseen) if cards else 0,
            "score_with_discard": score_with(view.hand, view.top_discard, view),
        }
    if KNOCK in found.candidates:
        figures["knock_win_chance"] = found.trials[KNOCK].wins
        if view.rules.for_lives:
            figures["knock_safe_chance"] = found.success(KNOCK)
    if "call" in view.legal.actions:
        figures["call_must_win"] = call_must_win(view)
    known = {view.players[seat]: view.known(seat) for seat in view.still_in if seat != view.seat}
    figures["known"] = {name: list(map(str, cards)) for name, cards in known.items() if cards}
    figures["values"] = {str(move): found.value(move) for move in found.candidates}
    return figures
