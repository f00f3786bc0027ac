"""Why the advised move is advised, in sentences made from the figures that chose it."""

from functools import partial
from random import Random

from thirtyone.bots.expert import Expert
from thirtyone.engine import CALL, KNOCK, STAND, TAKE, Card, Move, View
from thirtyone.words.narration import card_label, move_label

from . import cardtalk
from .analysis import Analysis
from .choice import likeliest
from .outs import more_bets, plain_play, points_after, score_in_reach, wins_at_once
from .verdicts import about
from .weighing import FORLORN

NOTABLE_CHANCE = 0.04
"""A smaller gap between two chances calls for no explanation."""
NOTABLE_FOLDS = 0.2
"""The share of the deals that must be won by folds for a hint to mention them."""
NOTABLE_LIFT = 3
"""The points that the top discard must add for a bet's hint to mention it."""


def reasons(found: Analysis, against: Move | None = None) -> list[str]:
    """On a turn or a throw, the advised move is set `against` that one, or else its main rival."""
    view, best = found.view, found.best
    if view.phase not in ("turn", "discard"):
        return _betting(found)
    if wins_at_once(view, best):
        return _cards(found)
    return [*_cards(found), *_chances(found, against or _main_rival(found))]


def closeness(found: Analysis) -> list[str]:
    """Another move that does about as well, if there is one."""
    equals = [move for move in found.others() if found.is_close(move)]
    return [f"It is close: you could also {move_label(move, found.view)}." for move in equals[:1]]


def percent(chance: float) -> str:
    """An estimate, which is never rounded to a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def call_must_win(view: View) -> float:
    return view.to_call / (view.pot + view.to_call)


def _rivals(view: View, verb: str = "") -> str:
    """Whoever else is still in, with a verb that agrees."""
    if len(view.still_in) > 2:
        return f"the others {verb}".strip()
    return f"your rival {verb}s" if verb else "your rival"


def _use(found: Analysis) -> cardtalk.Use:
    follower = cardtalk.follower(found.view)
    return partial(found.beliefs[follower].use_for, found.view, follower)


def _cards(found: Analysis) -> list[str]:
    view, move, use = found.view, found.best, _use(found)
    if move.card is not None:
        return [cardtalk.throwing(view, move.card, use)]
    if move == TAKE:
        return [cardtalk.taking(view, _throw_after_taking(found), use)]
    if move == STAND:
        return [cardtalk.standing(view)]
    return [] if move == KNOCK else cardtalk.drawing(view)


def _throw_after_taking(found: Analysis) -> Card:
    """What the next hint will advise. It is worked out only where there is some doubt."""
    game = found.view.sample(Random(0))
    game.play(TAKE)
    view = game.view(found.view.seat)
    throw = likeliest(Expert().policy(view))
    if throw != plain_play(view):
        throw = Analysis(view, beliefs=found.beliefs).best
    assert throw.card is not None
    return throw.card


def _main_rival(found: Analysis) -> Move | None:
    """The move that a player would be tempted by."""
    view, best, plain = found.view, found.best, found.plainest
    if best == KNOCK or points_after(view, best) < points_after(view, plain):
        return plain
    return KNOCK if KNOCK in found.candidates and found.success(KNOCK) >= FORLORN else None


def _chances(found: Analysis, other: Move | None) -> list[str]:
    view, best = found.view, found.best
    chance = found.success(best)
    opening = "You then lose no life" if view.rules.for_lives else "You then win"
    if best == KNOCK:
        opening = f"A knock on {view.score} {'costs no life' if view.rules.for_lives else 'wins'}"
    sentence = f"{opening} about {percent(chance)} of the time"
    if other is None:
        return [f"{sentence}{_by_folds(found)}."]
    if percent(found.success(other)) == percent(chance):
        return [f"{sentence}, much as if you {move_label(other, view)}.", *_despite(found, other)]
    sentence += f", against {percent(found.success(other))} if you {move_label(other, view)}."
    if found.success(other) > chance:
        return [sentence, *_despite(found, other)]
    return [sentence, *(cardtalk.leaving(view, _use(found)) if other == KNOCK else [])]


def _despite(found: Analysis, other: Move) -> list[str]:
    """Why the advised move is worth as much as `other`, which succeeds at least as often."""
    view, best, lead = found.view, found.best, found.lead(found.best, other)
    if view.rules.for_lives:
        penalty = min(view.rules.knock_penalty, view.chips[view.waiting[0]])
        if other == KNOCK and penalty > 1 and lead > 0:
            return [f"But a knock that fails can cost {penalty} lives."]
        if found.trials[best].toll > found.trials[other].toll + found.trifle:
            return [f"But this way {_rivals(view, 'lose')} more lives."]
    elif other == KNOCK and more_bets(view) and lead > 0:
        return [f"But a knock ends the betting with only ${view.pot:,} in the pot."]
    elif best == KNOCK and more_bets(view) and lead > 0:
        loss = about(lead, view.rules)
        return [f"But playing on means more bets, and does about {loss} worse on average."]
    if found.success(other) < found.success(best) + NOTABLE_CHANCE:
        return []
    if lead > found.trifle:
        return [f"But this way does about {about(lead, view.rules)} better on average."]
    if found.against_experts(best) > found.against_experts(other):
        return ["But this way does better against strong players."]
    return []


def _betting(found: Analysis) -> list[str]:
    view, best = found.view, found.best
    all_in = ["That is all in."] * (view.cost(best) == view.chips[view.waiting[0]] > 0)
    return [*(_wager(found) if best.amount else _call_or_fold(found)), *all_in]


def _standing(found: Analysis) -> str:
    view = found.view
    hand, reach = f"Your {view.score}", score_in_reach(view)
    if view.top_discard and reach >= view.score + NOTABLE_LIFT:
        hand += f", which {card_label(view.top_discard)} can lift to {reach},"
    folds = "" if found.best.amount and found.favourite else _by_folds(found)
    return f"{hand} goes on to win about {percent(found.win_chance)} of the time{folds}"


def _by_folds(found: Analysis) -> str:
    often = found.staying.unopposed > NOTABLE_FOLDS
    return f", often because {_rivals(found.view, 'fold')}" * often


def _wager(found: Analysis) -> list[str]:
    view, best, least = found.view, found.best, found.least
    standing, quietly = _standing(found), found.trials[least].wins
    if best == least and len(view.legal.amounts) == 1:
        return [f"{standing}."]
    if best == least and found.favourite:
        return [f"{standing}; a small bet keeps {_rivals(view)} in."]
    if best == least:
        return [f"{standing}; you must open, so risk little."]
    if found.favourite:
        return [f"{standing}, so make the pot grow."]
    if found.win_chance > quietly + NOTABLE_CHANCE:
        return [
            f"{standing}, against {percent(quietly)} if you {move_label(least, view)}, "
            f"since a bigger bet can make {_rivals(view)} fold."
        ]
    return [f"{standing}, and a bigger bet does a little better when played out."]


def _call_or_fold(found: Analysis) -> list[str]:
    view, needed = found.view, call_must_win(found.view)
    price = (
        f"A call of ${view.to_call:,} for a pot of ${view.pot:,} must win {needed:.0%} "
        "of the time to pay."
    )
    borne_out = (found.win_chance > needed) == (found.best == CALL)
    return [price, f"{_standing(found)}{'' if borne_out else _yet(found)}."]


def _yet(found: Analysis) -> str:
    """Why a call or a fold is advised although the price says otherwise."""
    view, calls = found.view, found.best == CALL
    value, cause = found.value(CALL), "with more bets to face " * more_bets(view)
    if (value > 0) != calls:
        value, cause = found.against_experts(CALL), "against strong players "
    elif calls:
        cause = "the pot can grow, and "
    if not round(value, 2) or (value > 0) != calls:
        return ""
    amount = about(abs(value), view.rules)
    return f", but {cause}a call {'gains' if calls else 'loses'} about {amount} on average"
