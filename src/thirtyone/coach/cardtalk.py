"""Sentences about the cards. Every figure in them is an exact count."""

from collections.abc import Callable, Sequence

from thirtyone.engine import THIRTY_ONE, Card, View, score
from thirtyone.words.narration import card_label, hand_label

from .outs import mean_after_drawing, named, outs, score_with

Three = Sequence[Card]
Use = Callable[[Card], float]
"""The points that a card would add to the next player's hand, on average."""

NOTABLE_USE, GREAT_USE = 0.5, 5


def drawing(view: View) -> list[str]:
    """What the stock may bring, beside what the discard would."""
    cards, unseen, top = outs(view.hand, view), view.unseen, _top(view)
    if not cards:
        return [f"No unseen card improves your {view.score}, so expect to throw it back."]
    sentences = [
        f"{len(cards)} of the {len(unseen)} unseen cards improve{'s' * (len(cards) == 1)} your "
        f"{view.score} ({named(cards, unseen)}), a chance of {len(cards) / len(unseen):.0%}."
    ]
    if (taking := score_with(view.hand, top, view)) > view.score:
        mean = mean_after_drawing(view.hand, view)
        reach = max(score_with(view.hand, card, view) for card in cards)
        upside = f", and can make {reach}" * (mean < taking < reach)
        sentences.append(
            f"{card_label(top)} would make it {taking}; a draw averages {mean:.1f}{upside}."
        )
    return sentences


def standing(view: View) -> str:
    taking = score_with(view.hand, _top(view), view)
    return f"You keep {view.score}, and {card_label(_top(view))} would give you {taking}."


def taking(view: View, thrown: Card, use: Use) -> str:
    """What taking the discard does to the hand, once `thrown` has gone."""
    top, then = _top(view), f"then discard {card_label(thrown)}"
    if thrown == top:
        return f"Put it straight back, which keeps your {view.score}."
    kept = [card for card in (*view.hand, top) if card != thrown]
    now, after = view.score, score(kept, rules=view.rules)
    if after >= THIRTY_ONE:
        return f"It makes {after}, which wins at once; {then}."
    if after > now:
        return f"It lifts your {now} to {after} for certain; {then}."
    effect = f"leaves your score at {now}"
    if after < now:
        points = "1 point" if now - after == 1 else f"{now - after:g} points"
        effect = f"costs {points}, {now} down to {after}"
    return f"It {effect}{_in_return(view, kept, view.hand, top, use, 'but')}; {then}."


def throwing(view: View, thrown: Card, use: Use) -> str:
    """What is left after that discard, beside the best that another would leave."""
    after = view.score_without(thrown)
    if after >= THIRTY_ONE:
        return f"That leaves {after}, which wins at once."
    rest = [card for card in view.legal.cards if card != thrown]
    other = max(rest, key=lambda card: (view.score_without(card), -card.points))
    kept, instead = ([card for card in view.hand if card != gone] for gone in (thrown, other))
    if after < (most := view.score_without(other)):
        why = _in_return(view, kept, instead, other, use, "but")
        return f"That keeps {after} rather than {most}{why}."
    tie = _in_return(view, kept, instead, other, use, "and") if after == most else ""
    return f"That keeps {after}, the most that you can{tie}."


def leaving(view: View, use: Use) -> list[str]:
    """What a knock would leave on the pile, if the next player probably wants it."""
    top, name = _top(view), view.players[follower(view)]
    wanted = use(top) > GREAT_USE
    return [f"A knock would leave {card_label(top)} for {name}, who probably wants it."] * wanted


def holdings(view: View) -> list[str]:
    """What the next player and the knocker were seen to take, and still hold."""
    held = [
        f"{view.players[seat]} holds {hand_label(view.known(seat))}"
        for seat in view.still_in
        if seat in (follower(view), view.knocker) and view.known(seat)
    ]
    return [f"Known: {'; '.join(held)}."] if held else []


def _in_return(
    view: View, kept: Three, instead: Three, withheld: Card, use: Use, joint: str
) -> str:
    """What keeping `kept` has over keeping `instead`, which would leave `withheld` on the pile."""
    seat, (thrown,) = follower(view), {*instead, withheld} - {*kept}
    followed = seat != view.knocker and (view.knocker is not None or view.stock_size > 0)
    denies = followed and use(withheld) > use(thrown) + NOTABLE_USE
    denial = f", {joint} keeps {card_label(withheld)} from {view.players[seat]}, who"
    if denies and any(card.suit == withheld.suit for card in view.known(seat)):
        return f"{denial} has taken {withheld.suit}"
    if view.knocker is None and view.stock_size:
        mean, other_mean = (round(mean_after_drawing(hand, view), 1) for hand in (kept, instead))
        if mean > other_mean:
            return f", {joint} your next draw then averages {mean:.1f} instead of {other_mean:.1f}"
        reach, other_reach = (
            max(score_with(hand, each, view) for each in view.unseen) for hand in (kept, instead)
        )
        if reach > max(other_reach, score(kept, rules=view.rules)):
            return f", {joint} one card can then make it {reach} instead of {other_reach}"
    return f"{denial} probably has more use for it" if denies else ""


def follower(view: View) -> int:
    seats = view.still_in
    return seats[(seats.index(view.waiting[0]) + 1) % len(seats)]


def _top(view: View) -> Card:
    assert view.top_discard is not None
    return view.top_discard
