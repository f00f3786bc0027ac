"""The expert's move, and the figures behind it in a beginner's words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from thirtyone.bots import greedy
from thirtyone.bots.expert import Expert
from thirtyone.bots.expert.old import cardplay
from thirtyone.bots.expert.old.options import gains_by_waiting
from thirtyone.bots.hands import row_without
from thirtyone.engine import SUITS, THIRTY_ONE, WAGERS, Card, IllegalMove, Move, View, after_taking
from thirtyone.words.narration import card_label, hand_label

from .advice import Hint
from .chances import Chances


def instruction(move: Move) -> str:
    if move.card:
        return f"discard {card_label(move.card)}"
    if move.amount:
        return f"{'bet' if move.action == 'bet' else 'raise to'} ${move.amount:,}"
    return {"stock": "draw from the stock", "take": "take the discard"}.get(move.action, str(move))


def likeliest(policy: dict[Move, float]) -> Move:
    """The likeliest move of the likeliest action, so that bet sizes do not split their vote."""
    by_action: defaultdict[str, float] = defaultdict(float)
    for move, chance in policy.items():
        by_action[move.action] += chance
    return max(policy, key=lambda move: (by_action[move.action], policy[move]))


def hint(view: View) -> Hint:
    """Advice for the seat to move. It depends on `view` alone, and draws no random numbers."""
    if not view.legal.actions:
        raise IllegalMove("there is no hint, because it is not this seat's move")
    return explain(view, likeliest(Expert().policy(view)))


def explain(view: View, move: Move) -> Hint:
    chances = Chances(view)
    figures: dict[str, Any] = {"score": view.score, "win_chance": chances.of_winning()}
    if move.card is not None:
        reasons = [_discarding(view, move.card)]
    elif view.phase == "turn":
        figures |= _turn_figures(view, chances)
        reasons = _turn(view, move, figures, _outs(chances.outs, len(view.unseen)))
    else:
        if "call" in view.legal.actions:
            figures["call_must_win"] = view.to_call / (view.pot + view.to_call)
        reasons = _betting(view, move, figures)
    known = {view.players[seat]: view.known(seat) for seat in view.still_in if seat != view.seat}
    figures["known"] = {name: list(map(str, cards)) for name, cards in known.items() if cards}
    if figures["known"]:
        holdings = [f"{name} holds {hand_label(cards)}" for name, cards in known.items() if cards]
        reasons.append("; ".join(holdings) + ".")
    advice = instruction(move)
    text = " ".join((f"{advice[0].upper()}{advice[1:]}.", *reasons))
    outs = chances.outs if view.phase == "turn" else ()
    clear = Expert().policy(view).get(move, 0) > 0.99
    return Hint(move, text, figures["win_chance"], outs, {}, clear, figures)


def percent(chance: float) -> str:
    """An estimate, which is never rounded to a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def _turn_figures(view: View, chances: Chances) -> dict[str, Any]:
    figures: dict[str, Any] = {
        "outs": [str(card) for card in chances.outs],
        "unseen": len(view.unseen),
        "improve_chance": len(chances.outs) / len(view.unseen) if chances.outs else 0,
        "score_with_discard": greedy.score_with_discard(view),
    }
    if "knock" in view.legal.actions:
        figures["knock_win_chance"] = chances.after_knocking()
        if view.rules.for_lives:
            figures["knock_safe_chance"] = chances.safe_after_knocking()
    return figures


def _turn(view: View, move: Move, figures: dict[str, Any], outs: str) -> list[str]:
    top = view.top_discard and card_label(view.top_discard)
    if move.action == "take":
        holding = after_taking(view)
        thrown = cardplay.least_wanted(holding)
        kept, then = holding.score_without(thrown), f"then discard {card_label(thrown)}"
        if kept == THIRTY_ONE:
            return [f"{top} makes 31, which wins at once; {then}."]
        if kept > view.score:
            return [f"{top} lifts your {view.score} to {kept} for certain; {then}."]
        return [f"{top} adds no points yet, but gives you more to build on; {then}."]
    if move.action == "stand":
        return [f"The stock is empty, and {top} is no help."]
    if view.knocker is not None:
        return [f"On this last turn a draw costs nothing. {outs}"]
    if "knock_win_chance" not in figures:
        return [outs]
    chance = figures["knock_win_chance"]
    knock = f"A knock on {view.score} wins about {percent(chance)} of the time"
    if move.action == "knock":
        if "knock_safe_chance" in figures and len(view.still_in) > 2:
            safe = percent(figures["knock_safe_chance"])
            return [f"{knock}, and costs no life {safe} of the time."]
        return [f"{knock}, and waiting gives the others more draws."]
    if chance < 0.5:
        return [outs, f"{knock}."]
    return [f"{knock}, but {_why_wait(view)}.", outs]


def _why_wait(view: View) -> str:
    if not gains_by_waiting(view):
        return "the expert would try for more"
    if not view.rules.for_lives:
        return f"it would end the betting with only ${view.pot:,} in the pot"
    if view.rules.knock_penalty > 1:
        return "a rival who knocks into your hand can lose two lives instead of one"
    return "a 31 would cost everyone else a life"


def _outs(outs: Sequence[Card], unseen: int) -> str:
    if not outs:
        return "No card improves your hand, so throw back what you draw."
    groups = []
    for suit in SUITS:
        suited = sorted((card for card in outs if card.suit == suit), key=lambda card: card.points)
        if len(suited) > 4:
            groups.append(f"any {suit[:-1]} from the {suited[0].rank} up")
        elif suited:
            groups.append(hand_label(suited))
    return (
        f"{len(outs)} of the {unseen} unseen cards {'improve' if outs[1:] else 'improves'} your "
        f"hand ({', '.join(groups)}), a chance of {len(outs) / unseen:.0%}."
    )


def _discarding(view: View, card: Card) -> str:
    kept, scores = view.score_without(card), list(map(view.score_without, view.legal.cards))
    if kept == THIRTY_ONE:
        return "That leaves 31, which wins at once."
    if kept == max(scores) and (scores.count(kept) == 1 or view.knocker is not None):
        return f"That keeps {kept}, the most that you can."
    rather = "" if kept == max(scores) else f" rather than {max(scores)}"
    worth = cardplay.prospects(view.rules.three_of_a_kind).worth
    if card == max(view.legal.cards, key=lambda thrown: worth[row_without(view.hand, thrown)]):
        return f"That keeps {kept}{rather}, with the best prospects from later draws."
    return f"That keeps {kept}{rather}, and is less help to the next player."


def _betting(view: View, move: Move, figures: dict[str, Any]) -> list[str]:
    chance, hand = figures["win_chance"], f"Your {view.score}"
    taking = greedy.score_with_discard(view)
    if view.top_discard and view.seat == view.still_in[0] and taking >= view.score + 3:
        hand += f", which {card_label(view.top_discard)} can lift to {taking},"
    standing = f"{hand} goes on to win about {percent(chance)} of the time"
    if move.action in WAGERS:
        strong = chance * len(view.still_in) >= 1.2
        if move.amount == 1:
            why = "a small bet keeps the others in" if strong else "you must open, so risk little"
        elif chance * len(view.still_in) >= 1:
            why = "so make the pot grow"
        else:
            why = "so this is a bluff, which pays when others fold"
        all_in = view.cost(move) == view.chips[view.waiting[0]]
        return [
            f"{standing}{';' if move.amount == 1 else ','} {why}.",
            *["That is all in."] * all_in,
        ]
    needed = figures["call_must_win"]
    price = f"A call of ${view.to_call:,} must win {needed:.0%} of the time to pay."
    if move.action == "fold" and chance > needed:
        return [price, f"{standing}, too little to spare with more bets to face."]
    if move.action == "call" and chance < needed:
        return [price, f"{standing}, but a good draw or a bluff can still earn more."]
    return [price, f"{standing}."]
