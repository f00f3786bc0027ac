"""Sentences about the cards alone. Every figure in them is an exact count."""

from collections.abc import Sequence

from thirtyone.engine import THIRTY_ONE, Card, View, score
from thirtyone.words.narration import card_label, hand_label

from .outs import mean_after_drawing, named, outs, score_with

Three = Sequence[Card]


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


def taking(view: View, thrown: Card) -> str:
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
    return f"It {effect}{_in_return(view, kept, view.hand, top, 'but')}; {then}."


def throwing(view: View, thrown: Card) -> str:
    """What is left after that discard, beside the best that another would leave."""
    after = view.score_without(thrown)
    if after >= THIRTY_ONE:
        return f"That leaves {after}, which wins at once."
    rest = [card for card in view.legal.cards if card != thrown]
    other = max(rest, key=lambda card: (view.score_without(card), -card.points))
    kept, instead = ([card for card in view.hand if card != gone] for gone in (thrown, other))
    if after < (most := view.score_without(other)):
        return (
            f"That keeps {after} rather than {most}{_in_return(view, kept, instead, other, 'but')}."
        )
    tie = _in_return(view, kept, instead, other, "and") if after == most else ""
    return f"That keeps {after}, the most that you can{tie}."


def holdings(view: View) -> list[str]:
    """What the next player and the knocker were seen to take, and still hold."""
    held = [
        f"{view.players[seat]} holds {hand_label(view.known(seat))}"
        for seat in view.still_in
        if seat in (_follower(view), view.knocker) and view.known(seat)
    ]
    return ["; ".join(held) + "."] if held else []


def _in_return(view: View, kept: Three, instead: Three, withheld: Card, joint: str) -> str:
    """What keeping `kept` has over keeping `instead`, which would leave `withheld` on the pile."""
    follower = _follower(view)
    name, card = view.players[follower], card_label(withheld)
    followed = follower != view.knocker and (view.knocker is not None or view.stock_size > 0)
    (thrown,) = {*instead, withheld} - {*kept}
    collected = {each.suit for each in view.known(follower)}
    if followed and withheld.suit in collected and thrown.suit not in collected:
        return f", {joint} keeps {card} from {name}, who has taken {withheld.suit}"
    if view.knocker is None and view.stock_size:
        mean, other_mean = (round(mean_after_drawing(hand, view), 1) for hand in (kept, instead))
        if mean > other_mean:
            return f", {joint} your next draw then averages {mean:.1f} instead of {other_mean:.1f}"
        reach, other_reach = (
            max(score_with(hand, each, view) for each in view.unseen) for hand in (kept, instead)
        )
        if reach > max(other_reach, score(kept, rules=view.rules)):
            return f", {joint} one card can then make it {reach} instead of {other_reach}"
    if followed and withheld.points > thrown.points:
        return f", {joint} keeps {card} from {name}"
    return ""


def _follower(view: View) -> int:
    seats = view.still_in
    return seats[(seats.index(view.waiting[0]) + 1) % len(seats)]


def _top(view: View) -> Card:
    assert view.top_discard is not None
    return view.top_discard
