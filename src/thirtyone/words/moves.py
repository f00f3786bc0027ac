"""The words for a move that is on offer, and for whose move it is."""

from typing import Literal

from msgspec import Struct

from thirtyone.engine import THIRTY_ONE, Move, View

from .narration import card_label

Size = Literal["least", "half pot", "pot", "most"]

_MEANINGS = {
    "stock": "draw an unseen card",
    "fold": "give up this game",
    "knock": "give the others one last turn, then compare hands",
    "stand": "keep your hand",
}


def about_move(move: Move, view: View) -> str:
    """What a move means, costs or leaves. For a bet or raise, give the least."""
    if move.card:
        left = view.score_without(move.card)
        return f"makes {left}!" if left >= THIRTY_ONE else f"scores {left}"
    if move.amount:
        least, most = move.amount, view.legal.amounts[-1]
        span = f"${least:,}" if least == most else f"${least:,} to ${most:,}"
        if move.action == "bet":
            return f"bet {span}"
        return f"raise to a total of {span}; raise {least} costs ${view.cost(move):,}"
    if move.action == "take" and view.top_discard:
        return f"pick up the {card_label(view.top_discard)}"
    return _MEANINGS.get(move.action) or f"costs ${view.to_call:,}"


def all_in(cost: int) -> str:
    """The question before a move that takes the player's last dollar."""
    return f"That is all your money, ${cost:,}. Go all in?"


class BetSize(Struct, frozen=True):
    size: Size
    label: str
    amount: int


def bet_sizes(view: View) -> tuple[BetSize, ...]:
    """The usual totals for a bet or raise that are legal: ascending, with no amount twice."""
    amounts, highest = view.legal.amounts, max(view.bets)
    pot = view.pot + view.to_call
    sizes: dict[int, Size] = {amounts[-1]: "most", amounts[0]: "least"}
    if highest + pot in amounts:
        sizes.setdefault(highest + pot, "pot")
    if highest + pot // 2 in amounts:
        sizes.setdefault(highest + pot // 2, "half pot")
    return tuple(BetSize(size, size, amount) for amount, size in sorted(sizes.items()))


def prompt(view: View, *, computer: bool) -> str:
    """What is awaited, in words for the seat of `view`."""
    if view.to_move is None:
        return ""
    if not view.legal.actions:
        name = view.players[view.to_move]
        return f"{name} is thinking…" if computer else f"Waiting for {name}."
    if view.legal.cards:
        best = max(view.legal.cards, key=view.score_without)
        if (left := view.score_without(best)) >= THIRTY_ONE:
            return f"Discard {card_label(best)} to make {left}!"
        return "Discard a card."
    if view.phase == "turn":
        return "Your turn." if view.knocker is None else "Your last turn."
    return f"It costs ${view.to_call:,} to stay in." if view.to_call else "Your bet."


def last_draw(view: View, seat: int) -> str:
    """Where `seat` last drew from, while turns are being taken."""
    if view.phase in ("turn", "discard"):
        for event in reversed(view.events):
            if event.seat == seat and event.kind == "take" and event.card:
                return f"took {card_label(event.card)}"
            if event.seat == seat and event.kind in ("stock", "stand"):
                return "drew" if event.kind == "stock" else "stood"
    return ""
