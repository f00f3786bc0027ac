"""An analysis as a hint or a graded decision, in words made from the figures that decided."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from thirtyone.bots import make_bot
from thirtyone.engine import CALL, FOLD, KNOCK, STOCK, SUITS, TAKE, THIRTY_ONE, Card, Move, View
from thirtyone.words.narration import card_label, hand_label, listed, move_label

from .analysis import (
    CARD_PLAY,
    Analysis,
    is_betting,
    mean_after_drawing,
    more_bets,
    points_after,
    score_with,
)
from .results import Decision, Hint, about
from .trials import is_expert

PLAIN_PLAYERS = ("medium", "steady")
"""A good move was hard to find if each of these would have made a mistake."""
NOTABLE_LIFT = 3
"""The points that the top discard must add for a bet's reason to mention it."""
NOTABLE_FOLDS = 0.1
"""How much more often rivals must fold to a bigger bet for that to be given as a reason."""
LONGEST_LIST = 3
"""Of cards in one suit. More are summed up in a phrase, where one fits them exactly."""


def as_hint(found: Analysis) -> Hint:
    view, best = found.view, found.best
    label = move_label(best, view)
    others = [move for move in found.tried if (move.action, move.card) != (best.action, best.card)]
    return Hint(
        move=best,
        text=f"{label[0].upper()}{label[1:]}. {_reason(found, _runner_up(found))}",
        win_chance=found.win_chance,
        outs=_outs(view),
        values={move: found.value(move) for move in found.candidates},
        detail=_detail(found, best),
        clear={found.grade(move) for move in others} == {"mistake"},
        figures=_figures(found),
    )


def as_decision(found: Analysis, move: Move, step: int) -> Decision:
    view, best, grade = found.view, found.best, found.grade(move)
    cost = 0.0 if grade == "good" else max(found.value(best) - found.value(move), 0.0)
    hard = grade == "good" and _is_hard(found)
    return Decision(
        step=step,
        view=view,
        move=move,
        best=best,
        cost=cost,
        grade=grade,
        hard=hard,
        chance=found.trials[move].wins,
        text=_judgement(found, move, cost, hard),
        detail=_detail(found, move),
        best_chance=found.win_chance,
    )


def _is_hard(found: Analysis) -> bool:
    plain = [make_bot(kind, seed=0).choose(found.view) for kind in PLAIN_PLAYERS]
    return not _wins_at_once(found) and all(
        move in found.candidates and found.grade(move) == "mistake" for move in plain
    )


def _figures(found: Analysis) -> dict[str, Any]:
    view = found.view
    figures: dict[str, Any] = {"score": view.score, "win_chance": found.win_chance}
    if view.phase == "turn":
        outs = _outs(view)
        figures |= {
            "outs": list(map(str, outs)),
            "unseen": len(view.unseen),
            "improve_chance": len(outs) / len(view.unseen) if outs else 0,
            "score_with_discard": points_after(view, TAKE),
        }
    if KNOCK in found.tried:
        figures["knock_win_chance"] = found.tried[KNOCK].wins
        if view.rules.for_lives:
            figures["knock_safe_chance"] = found.success(KNOCK)
    if CALL in found.tried:
        figures["call_must_win"] = _must_win(view)
    known = {view.players[seat]: view.known(seat) for seat in view.still_in if seat != view.seat}
    figures["known"] = {name: list(map(str, cards)) for name, cards in known.items() if cards}
    figures["values"] = {str(move): found.value(move) for move in found.candidates}
    return figures


# The short text


def _judgement(found: Analysis, move: Move, cost: float, hard: bool) -> str:
    view, grade = found.view, found.grade(move)
    chose, best = f"You chose to {move_label(move, view)}", move_label(found.best, view)
    if move == found.best:
        praise = ", and not easy to find" * hard
        return f"{chose}: the best move{praise}. {_reason(found, _runner_up(found))}"
    ours, theirs = _chance(found, move), _chance(found, found.best)
    rarer = ours != theirs and found.success(move) < found.success(found.best)
    if move == KNOCK and rarer and grade != "mistake" and more_bets(view):
        return (
            f"{chose}, which wins about {ours} of the time, against {theirs} if you {best}. "
            "But it spares you later bets, so in money there is little in it."
        )
    if grade == "good":
        how = "about as good as" if found.shortfall(move, found.best) > -1 else "no worse than"
        return f"{chose}: {how} the coach's move, to {best}." + " It was not easy to find." * hard
    amount = about(cost, view.rules) if round(cost, 2) else ""
    if grade == "doubtful":
        loss = f"about {amount}" if amount else "a little"
        return f"{chose}, which may cost {loss}. The coach would {best}, but there is little in it."
    reason = _reason(found, move)
    loss = "" if amount in reason else f", which cost about {amount}"  # said only once
    return f"{chose}{loss}. It was better to {best}. {reason}"


def _runner_up(found: Analysis) -> Move | None:
    """The move that the best one is set against, if any other would tempt a player."""
    view, best = found.view, found.best
    if best == KNOCK:
        return found.play
    if best.card and points_after(view, best) < view.score:
        return max(found.candidates, key=partial(points_after, view))

    def tempts(move: Move) -> bool:
        ahead = found.shortfall(move, best) < 0
        if move.amount:
            return ahead or (best.action == "bet" and view.legal.wager(0) in (move, best))
        if move.card:
            return ahead or points_after(view, move) >= points_after(view, best)
        if move.action in CARD_PLAY:
            return ahead or points_after(view, move) > view.score
        return True

    others = [move for move in found.candidates if move != best and tempts(move)]
    return min(others, key=lambda move: found.shortfall(move, best), default=None)


def _reason(found: Analysis, other: Move | None) -> str:
    """Why the best move is advised, and not `other`."""
    view, best = found.view, found.best
    if _wins_at_once(found):
        return f"That makes {points_after(view, best)}, which wins at once."
    betting = is_betting(view)
    if other is None and betting:
        return f"{_hand(found)}." if _is_favourite(found) else _risk_little(found)
    if other is None:
        return f"{_cards(found, other)}."
    if found.grade(other) == "mistake":
        return _why_bet(found, other) if betting else _why_play(found, other)
    if {best, other} == {CALL, FOLD}:
        return f"There is little in it: {_call(found)}."
    fact = "" if best == FOLD else f"{_hand(found) if betting else _cards(found, other)}. "
    if other.action in CARD_PLAY and points_after(view, other) < view.score and best != KNOCK:
        return f"{fact}There is little in it, so play for points."
    return f"{fact}There is little in it: you could also {_short(other, view)}."


def _why_play(found: Analysis, other: Move) -> str:
    view, best, fact = found.view, found.best, _cards(found, other)
    ours, theirs = _chance(found, best), _chance(found, other)
    lead = found.value(best) - found.value(other)
    # Against a knock, money or lives decide. The chance is the reason if it explains most of that.
    by_chance = (found.success(best) - found.success(other)) * max(view.pot, 1)
    if ours != theirs and by_chance > (lead / 2 if KNOCK in (best, other) else 0):
        if best != KNOCK:
            you = "Bets aside, you" if more_bets(view) else "You then"
            verb = "lose a life" if view.rules.for_lives else "win"
            fact += f". {you} {verb} about {ours} of the time"
        return f"{fact}, against {theirs} if you {_short(other, view)}."
    if KNOCK not in (best, other):
        return f"{fact}. You lose less to ties than if you {_short(other, view)}."
    amount = about(lead, view.rules)
    if best == TAKE and points_after(view, TAKE) > view.score:
        return f"{fact}, and {_lead(found, other)}."
    if other == KNOCK and more_bets(view):
        wait = "Throw the card back and keep betting. " * (best == STOCK and not _outs(view))
        stop = f"A knock would stop the pot at ${view.pot:,}."
        return f"{wait}{stop} Playing on gains about {amount} more."
    if best == KNOCK and more_bets(view):
        return f"That spares your {view.score} any more bets, and {_lead(found, other)}."
    if other == KNOCK and view.rules.for_lives and found.tried[KNOCK].gains.min() < -1:
        return f"A knock that fails can lose two lives. Playing on saves about {amount} on average."
    return f"With your {view.score}, that {_lead(found, other)}."


def _why_bet(found: Analysis, other: Move) -> str:
    view, best = found.view, found.best
    if best == FOLD or (best, other) == (CALL, FOLD):
        return _price(found)
    if (best.amount or 0) > (other.amount or 0):
        crowd = f", good for one of {len(view.still_in)}" * (found.win_chance < 1 / 2)
        return f"{_hand(found)}{crowd}, so build the pot: that {_lead(found, other)}."
    if not _is_favourite(found):
        return _risk_little(found)
    if found.trials[other].unopposed > found.trials[best].unopposed + NOTABLE_FOLDS:
        return f"{_hand(found)}, and a bigger bet drives weaker hands out."
    return f"With your {view.score}, that {_lead(found, other)}."


def _price(found: Analysis) -> str:
    """Why to call or to fold: the price, if it explains most of what a call is worth."""
    view, value = found.view, found.value(CALL)
    chance, needed = _percent(found.win_chance), f"{_must_win(view):.0%}"
    if chance != needed and _by_price(found) * value > value**2 / 2:
        return f"{_hand(found)}, and this price needs {'only ' * (value > 0)}{needed}."
    return f"{_beyond_price(found)}, {_call(found)}."


def _beyond_price(found: Analysis) -> str:
    """What makes a call worth more, or less, than its price suggests."""
    gains = found.value(CALL) > 0
    if more_bets(found.view):
        return "Counting what later bets may win" if gains else "With more bets to face"
    return "As others may call too" if gains else "Counting raises and ties"


def _by_price(found: Analysis) -> float:
    """What a call would gain if no more money went in."""
    view = found.view
    return found.trials[CALL].wins * (view.pot + view.to_call) - view.to_call


def _call(found: Analysis) -> str:
    value, call = found.value(CALL), f"a call with your {found.view.score}"
    if not round(value, 2):
        return f"{call} breaks even"
    amount = about(abs(value), found.view.rules)
    return f"{call} {'gains' if value > 0 else 'loses'} about {amount} on average"


def _risk_little(found: Analysis) -> str:
    who = "someone" if len(found.view.still_in) > 2 else "your rival"
    chance = _percent(found.trials[found.best].wins_if_called)
    return f"If {who} stays in, {_holding(found.view)} wins only about {chance}, so risk little."


def _hand(found: Analysis) -> str:
    """In betting: what the hand is, and how often it wins."""
    view, trial = found.view, found.trials[found.staying]
    hand = f"Y{_holding(view)[1:]} wins about {_percent(trial.wins)} of the time"
    who = "the others fold" if len(view.still_in) > 2 else "your rival folds"
    by_folds = not _is_favourite(found) and trial.unopposed > trial.wins / 2
    return hand + f", mostly when {who}" * by_folds


def _holding(view: View) -> str:
    """The first player is sure of the top discard, so it is as good as in their hand."""
    reach = points_after(view, TAKE)
    if view.seat == view.still_in[0] and reach >= view.score + NOTABLE_LIFT:
        return f"your {view.score}, which {card_label(_top(view))} can lift to {reach},"
    return f"your {view.score}"


def _is_favourite(found: Analysis) -> bool:
    return found.is_favourite(found.staying)


def _cards(found: Analysis, other: Move | None) -> str:
    """What the best turn or throw does to the hand."""
    view, best = found.view, found.best
    now, after = view.score, points_after(view, best)
    if best == KNOCK:
        verb = "loses a life" if view.rules.for_lives else "wins"
        return f"Your {now} then {verb} about {_chance(found, best)} of the time"
    if best.card:
        rest = [card for card in view.legal.cards if card != best.card]
        withheld = other.card if other and other.card else max(rest, key=view.score_without)
        instead = view.score_without(withheld)
        if after > instead:
            return f"That keeps {after}, " + (
                f"not {instead}" if other else "the most that you can"
            )
        points = f"That keeps {after}" + f", not {instead}" * (after < instead)
        return points + _in_return(view, best.card, withheld, "but" if after < instead else "and")
    if best == TAKE:
        if after > now:
            return f"That lifts your {now} to {after}"
        points = f"That drops your {now} to {after}" if after < now else f"That keeps your {now}"
        return points + _in_return(view, _replaced(view), _top(view), "but")
    if not (outs := len(_outs(view))):
        return f"No card in the stock can improve your {now}"
    if best != STOCK:
        return f"That keeps your {now}, and leaves {card_label(_top(view))} on the pile"
    improve = f"{outs} cards improve your {now}" if outs > 1 else f"One card improves your {now}"
    useless = other is None and points_after(view, TAKE) <= now
    return improve + f", and {card_label(_top(view))} does not" * useless


def _in_return(view: View, thrown: Card, withheld: Card, joint: str) -> str:
    """What throwing `thrown` has over leaving `withheld` on the pile, in points or otherwise."""
    seat, four = _follower(view), [*view.hand, *[withheld] * (len(view.hand) == 3)]
    suits = {card.suit for card in view.known(seat)}
    if seat != view.knocker and withheld.suit in suits and thrown.suit not in suits:
        return f", {joint} keeps {card_label(withheld)} from {view.players[seat]}"
    if view.knocker is not None or not view.stock_size:
        return ""
    kept, instead = ([card for card in four if card != gone] for gone in (thrown, withheld))
    reach, other_reach = (
        max(score_with(hand, card, view) for card in view.unseen) for hand in (kept, instead)
    )
    if reach > other_reach:
        return f", {joint} one card can make it {reach}"
    better = mean_after_drawing(kept, view) > mean_after_drawing(instead, view)
    return f", {joint} leaves better draws" * better


# The detail


def _detail(found: Analysis, made: Move) -> str:
    view, best = found.view, found.best
    sentences = _draws(view) if view.phase == "turn" else []
    if CALL in found.tried:
        sentences.append(
            f"A call of ${view.to_call:,} for a pot of ${view.pot:,} must win "
            f"{_must_win(view):.0%} of the time if no more money goes in. "
            f"Played to the end, it wins about {_percent(found.trials[CALL].wins)}."
        )
    sentences += ["That is all in."] * (view.cost(best) == view.chips[view.waiting[0]] > 0)
    sentences += [] if _wins_at_once(found) else _comparison(found, made)
    if any(found.shortfall(move, best) < 0 for move in found.candidates):
        sentences.append("The coach's move is the plainest of those too close to tell apart.")
    rivals = [seat for seat in view.still_in if seat != view.seat]
    held = [
        f"{view.players[seat]} holds {hand_label(view.known(seat))}"
        for seat in rivals
        if seat in (_follower(view), view.knocker) and view.known(seat)
    ]
    sentences += [f"Known: {'; '.join(held)}."] * bool(held)
    experts = [view.players[seat] for seat in rivals if is_expert(found.rivals[seat])]
    sentences += [f"This allows for expert play by {listed(experts)}."] * bool(experts)
    return " ".join(sentences)


def _draws(view: View) -> list[str]:
    """What the stock and the discard may bring."""
    outs, unseen, taking = _outs(view), view.unseen, points_after(view, TAKE)
    sentences = []
    if outs:
        sentences.append(
            f"Of the {len(unseen)} unseen cards, {len(outs) / len(unseen):.0%} add points: "
            f"{_named(outs, unseen)}."
        )
    if taking > view.score:
        top, gone = card_label(_top(view)), card_label(_replaced(view))
        sentences.append(f"{top} in place of {gone} makes {taking}.")
    return sentences


def _comparison(found: Analysis, made: Move) -> list[str]:
    """The candidates and the move `made`, by the measure that decided, the best first."""
    view, shown = found.view, dict.fromkeys([found.best, *found.candidates, made])

    def each(moves: Iterable[Move], figure: Callable[[Move], str]) -> str:
        alike = (
            f"{text} if you {' or '.join(_short(move, view) for move in group)}"
            for text, group in groupby(moves, figure)
        )
        return ", ".join(alike)

    def averages(moves: Iterable[Move]) -> str:
        ranked = sorted(moves, key=found.value, reverse=True)
        return each(ranked, lambda move: about(found.value(move), view.rules, signed=True))

    if view.rules.for_lives:
        return [f"On average: {averages(shown)}."]
    if is_betting(view):
        misleads = CALL in found.tried and _by_price(found) * found.value(CALL) < 0
        lead = f"But {_beyond_price(found).lower()}" if misleads else "Counting every bet"
        return [f"{lead}, on average: {averages(shown)}."]
    chances = each(sorted(shown, key=found.success, reverse=True), partial(_chance, found))
    sentences = [f"Your chance of winning{', bets aside' * more_bets(view)}: {chances}."]
    if more_bets(view) and KNOCK in shown:
        weighed = dict.fromkeys([found.play, KNOCK, made])
        sentences.append(f"With the bets to come, on average: {averages(weighed)}.")
    return sentences


def _named(cards: Sequence[Card], unseen: Sequence[Card]) -> str:
    """Exactly `cards`, out of those `unseen`, as in "any club from the 9 up, 4♥ 5♥"."""
    phrases, singles = [], []
    for suit in SUITS:
        in_suit = (card for card in unseen if card.suit == suit)
        ranked = sorted(in_suit, key=lambda card: (card.points, card.value))
        start = max((n + 1 for n, card in enumerate(ranked) if card not in cards), default=0)
        if len(ranked) - start > LONGEST_LIST:
            phrases.append(f"any {suit[:-1]}" + f" from the {ranked[start].rank} up" * (start > 0))
            ranked = ranked[:start]
        singles += [card for card in ranked if card in cards]
    return ", ".join(filter(None, [*phrases, hand_label(singles)]))


# Phrases and counts


def _short(move: Move, view: View) -> str:
    return {STOCK: "draw", CALL: "call"}.get(move) or move_label(move, view)


def _lead(found: Analysis, other: Move) -> str:
    rules, instead = found.view.rules, _short(other, found.view)
    lead = about(found.value(found.best) - found.value(other), rules)
    return f"{'saves' if rules.for_lives else 'gains'} about {lead} more than if you {instead}"


def _chance(found: Analysis, move: Move) -> str:
    """Of winning with no more betting, or for lives of losing one."""
    success = found.success(move)
    return _percent(1 - success if found.view.rules.for_lives else success)


def _percent(chance: float) -> str:
    """An estimate, which is never rounded to a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def _must_win(view: View) -> float:
    return view.to_call / (view.pot + view.to_call)


def _wins_at_once(found: Analysis) -> bool:
    return found.best.action in CARD_PLAY and points_after(found.view, found.best) >= THIRTY_ONE


def _outs(view: View) -> tuple[Card, ...]:
    """On a turn: the unseen cards that would raise the score, if any can be drawn."""
    drawable = view.unseen if view.phase == "turn" and view.stock_size else ()
    return tuple(card for card in drawable if score_with(view.hand, card, view) > view.score)


def _replaced(view: View) -> Card:
    """The card whose place the top discard would best take."""
    taken = view._replace(hand=(*view.hand, _top(view)))
    return max(view.hand, key=lambda card: (taken.score_without(card), -card.points))


def _follower(view: View) -> int:
    seats = view.still_in
    return seats[(seats.index(view.waiting[0]) + 1) % len(seats)]


def _top(view: View) -> Card:
    assert view.top_discard is not None
    return view.top_discard
