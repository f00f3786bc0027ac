"""Looking ahead without peeking: a game that fits a view, with the hidden cards made up."""

from collections.abc import Sequence
from random import Random

from .cards import Card, shuffled
from .game import Game
from .scoring import THIRTY_ONE, score
from .view import View


def imagine(view: View, rng: Random) -> Game:
    """A game that gives `view` to its seat. Other seats hold their known cards and random ones."""
    shown = view.outcome.hands if view.outcome else ()
    held = {seat: hand for seat, hand in enumerate(shown) if hand}
    if view.seat is not None:
        held[view.seat] = view.hand
    placed = {card.index for hand in held.values() for card in hand}
    hidden = tuple(card for card in view.unseen if card.index not in placed)
    known = {seat: view.known(seat) for seat in view.order if seat not in held}
    while True:  # The real deal fits, so this ends.
        stock = shuffled(rng, hidden)
        dealt = {seat: _fill(view, seat, cards, stock) for seat, cards in known.items()}
        if all(_could_hold(view, seat, hand[:3]) for seat, hand in dealt.items()):
            return Game.at(view, held | dealt, stock)


def _fill(view: View, seat: int, known: tuple[Card, ...], stock: list[Card]) -> tuple[Card, ...]:
    """A hand with the `known` cards and the rest off `stock`, a card just drawn coming last."""
    drawn = view.phase == "discard" and seat == view.to_move
    taken = drawn and view.events[-1].kind == "take"
    hand = (*[stock.pop() for _ in range(3 + taken - len(known))], *known)
    return (*hand, stock.pop()) if drawn and not taken else hand


def _could_hold(view: View, seat: int, hand: Sequence[Card]) -> bool:
    """A 31 would have been shown, and a knocker had the score to knock."""
    points = score(hand, rules=view.rules)
    return points < THIRTY_ONE and (seat != view.knocker or points >= view.rules.knock_min)
