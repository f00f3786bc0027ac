"""Looking ahead without peeking: a game that fits a view, with the hidden cards made up."""

from collections.abc import Mapping, Sequence
from random import Random

from . import pile
from .cards import Card, shuffled
from .game import Game
from .moves import TAKE
from .scoring import THIRTY_ONE, score
from .view import View

_TRIES = 50


def imagine(view: View, rng: Random, hands: Mapping[int, Sequence[Card]] | None = None) -> Game:
    """A game in play that gives `view` to its seat.

    Other seats hold the `hands` given if those fit, or else their known cards and random ones.
    """
    if view.outcome is not None:
        raise ValueError("the game is over")
    held = {seat: tuple(hand) for seat, hand in (hands or {}).items()}
    if view.seat is not None:
        held[view.seat] = view.hand
    placed = {card.index for hand in held.values() for card in hand}
    hidden = tuple(card for card in view.unseen if card.index not in placed)
    known = {seat: view.known(seat) for seat in view.order if seat not in held}
    for _ in range(_TRIES):
        stock = shuffled(rng, hidden)
        dealt = {}
        for seat, cards in known.items():
            size = 4 if view.phase == "discard" and seat == view.to_move else 3
            dealt[seat] = (*(stock.pop() for _ in range(size - len(cards))), *cards)
        # A 31 would have ended the game already.
        if all(score(hand[:3], rules=view.rules) != THIRTY_ONE for hand in dealt.values()):
            return _rebuild(view, held | dealt, stock)
    return imagine(view, rng)  # The `hands` given leave somebody nothing but 31.


def after_taking(view: View) -> View:
    """What a seat would see on taking the discard, worked out from no more than it knows."""
    game = imagine(view, Random(0))
    game.play(TAKE)
    return game.view(view.seat)


def _rebuild(view: View, hands: Mapping[int, tuple[Card, ...]], stock: Sequence[Card]) -> Game:
    at_deal = list(view.chips)
    for event in view.events:
        if event.seat is not None:
            at_deal[event.seat] += event.paid
    game = object.__new__(Game)
    game._players, game._rules, game._dealer = view.players, view.rules, view.dealer
    game._order, game._still_in, game._waiting = view.order, view.still_in, view.waiting
    game._phase, game._round, game._knocker = view.phase, view.round, view.knocker
    game._chips, game._bets, game._pot = view.chips, view.bets, view.pot
    game._chips_at_deal, game._events, game._outcome = tuple(at_deal), view.events, None
    game._hands = tuple(hands.get(seat, ()) for seat in range(len(view.chips)))
    game._stock, game._stock_size = pile.stack(stock), len(stock)
    game._discards = pile.stack(view.discards)
    game._legal = game._find_legal()
    return game
