"""The expert's move, and the figures behind it in a beginner's words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from thirtyone.bots import greedy
from thirtyone.bots.expert import Expert
from thirtyone.engine import SUITS, THIRTY_ONE, WAGERS, Card, IllegalMove, Move, View
from thirtyone.narration import card_label, hand_label

from .chances import Chances


@dataclass(frozen=True)
class Hint:
    move: Move
    reasons: tuple[str, ...]
    win_chance: float
    """Of ending with the best hand, if nobody folds."""
    figures: dict[str, Any]
    """The numbers behind the reasons, as plain JSON values."""

    @property
    def text(self) -> str:
        advice = instruction(self.move)
        return " ".join((f"{advice[0].upper()}{advice[1:]}.", *self.reasons))


def instruction(move: Move) -> str:
    if move.card:
        return f"discard {card_label(move.card)}"
    return {
        "bet": f"bet ${move.amount}",
        "raise": f"raise to ${move.amount}",
        "stock": "draw from the stock",
        "take": "take the discard",
    }.get(move.action, str(move))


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
    return Hint(move, tuple(reasons), figures["win_chance"], figures)


def percent(chance: float) -> str:
    """An estimate, which is never rounded to a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def _turn_figures(view: View, chances: Chances) -> dict[str, Any]:
    figures: dict[str, Any] = {
        "outs": [str(card) for card in chances.outs],
        "unseen": len(view.unseen),
        "improve_chance": len(chances.outs) / len(view.unseen),
        "score_with_discard": greedy.score_with_discard(view),
    }
    if "knock" in view.legal.actions:
        figures["knock_win_chance"] = chances.after_knocking()
        if view.rules.for_lives:
            figures["knock_safe_chance"] = chances.safe_after_knocking()
    return figures


def _turn(view: View, move: Move, figures: dict[str, Any], outs: str) -> list[str]:
    top, taking = view.top_discard and card_label(view.top_discard), figures["score_with_discard"]
    if move.action == "take" and taking == THIRTY_ONE:
        return [f"{top} makes 31, which wins at once."]
    if move.action == "stand":
        return [f"The stock is empty, and {top} is no help."]
    knocking = []
    if "knock_win_chance" in figures:
        knock = (
            f"A knock on {view.score} wins about {percent(figures['knock_win_chance'])} of the time"
        )
        if "knock_safe_chance" in figures and len(view.still_in) > 2:
            knock += f", and costs no life {percent(figures['knock_safe_chance'])} of the time"
        knocking = [knock + "."]
    if move.action == "knock":
        return [*knocking, outs]
    if move.action == "stock":
        return [outs, *knocking]
    if taking > view.score:
        return [f"{top} lifts your {view.score} to {taking} for certain.", outs]
    return [f"{top} adds no points yet, but gives you more to build on.", outs]


def _outs(outs: Sequence[Card], unseen: int) -> str:
    if not outs:
        return "No unseen card would improve your hand."
    groups = []
    for suit in SUITS:
        suited = sorted((card for card in outs if card.suit == suit), key=lambda card: card.points)
        if len(suited) > 4:
            groups.append(f"{len(suited)} {suit} from the {suited[0].rank} up")
        elif suited:
            groups.append(hand_label(suited))
    return (
        f"A draw improves your hand {len(outs) / unseen:.0%} of the time: "
        f"{len(outs)} of the {unseen} unseen cards ({', '.join(groups)})."
    )


def _discarding(view: View, card: Card) -> str:
    kept, best = view.score_without(card), max(map(view.score_without, view.legal.cards))
    if kept == THIRTY_ONE:
        return "That leaves 31, which wins at once."
    if kept == best:
        return f"That keeps {kept}, the most that you can."
    return (
        f"That keeps {kept} rather than {best}, which is worth it for better draws to come "
        "and less help for the next player."
    )


def _betting(view: View, move: Move, figures: dict[str, Any]) -> list[str]:
    chance = figures["win_chance"]
    standing = f"Your {view.score} goes on to win about {percent(chance)} of the time"
    if move.action in WAGERS:
        if move.amount == 1:
            return [f"{standing}. You must open, and $1 risks the least."]
        if chance * len(view.still_in) >= 1:
            return [f"{standing}, better than an even share, so make the pot grow."]
        return [f"{standing}, so this is a bluff: it pays when others fold."]
    needed = figures["call_must_win"]
    price = f"A call of ${view.to_call} must win {needed:.0%} of the time to pay."
    if move.action == "fold" and chance > needed:
        return [price, f"{standing}, too little to spare with more bets to face."]
    if move.action == "call" and chance < needed:
        return [price, f"{standing}, but a good draw or a bluff can still earn more."]
    return [price, f"{standing}."]
