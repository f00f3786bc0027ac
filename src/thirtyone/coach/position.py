"""Advice for a game with real cards, where only the hand and the top discard are told."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from thirtyone.bots.expert import Expert
from thirtyone.engine import (
    THIRTY_ONE,
    Card,
    Event,
    Game,
    Rules,
    View,
    imagine,
    score,
    shuffled,
)
from thirtyone.engine.setup import SetupError

from .advice import Hint
from .hints import explain, likeliest


def advise(
    hand: Sequence[Card], top: Card, *, players: int, round_: int, rules: Rules, chips: int | None
) -> Hint:
    """A hint for the first player's turn, played to win a pot that is already made."""
    told = (*hand, top)
    if repeated := [card for card in told if told.count(card) > 1]:
        raise SetupError(f"{repeated[0]} is given twice, and the deck has only one")
    if score(hand, rules=rules) == THIRTY_ONE:
        raise SetupError("that hand is 31, so it has already won")
    each = chips or rules.starting_chips
    view = _first_turn(hand, top, [each] * players, replace(rules, ante=each))
    stock_size = max(1, view.stock_size - (round_ - 1) * players)
    # The engine works out afresh what is legal in the later round.
    view = imagine(view._replace(round=round_), Random(0)).view(0)._replace(stock_size=stock_size)
    return explain(view, likeliest(Expert().policy(_with_a_past(view))))


def _first_turn(hand: Sequence[Card], top: Card, chips: list[int], rules: Rules) -> View:
    rng, players = Random(0), len(chips)
    while True:
        deck = [card for card in shuffled(rng) if card not in (*hand, top)]
        for lap, card in enumerate((*hand, top)):
            deck.insert(lap * players, card)
        game = Game(deck, chips=chips, dealer=players - 1, rules=rules)
        if game.outcome is None:  # else somebody was dealt 31
            return game.view(0)


def _with_a_past(view: View) -> View:
    """The expert reads earlier turns, so give it unremarkable ones: a draw, and a 5 thrown."""
    five = Card("clubs", 5)
    turns = [
        event
        for round_ in range(1, view.round)
        for seat in view.order
        for event in (Event("stock", round_, seat), Event("discard", round_, seat, card=five))
    ]
    return view._replace(events=(*view.events, *turns))
