"""From the engine's views to batches. A seat's place is `view.order.index(seat)`."""

from collections.abc import Iterator

import numpy as np

from thirtyone.engine import DECK, Move, View

from . import tells
from .batch import NOBODY, PHASES, Batch
from .hands import Ints
from .moves import Moves, deal, play

_FACE_DOWN = [0, 0, 0, 0]
"""Stands in for a hand that is not known. It makes no 31."""


def seen_in(*views: View) -> Batch:
    """A row for each view, of games with the same rules and number of players.

    Hidden hands and the stock are left blank: the mover can decide, but play cannot go on.
    """
    by_row, by_place, hands, told = zip(*map(_read, views), strict=True)
    chips, chips_at_deal, bets = np.array(by_place, np.int64).transpose(2, 0, 1).copy()
    numbers = np.array([[*row.values()] for row in by_row], np.int64)
    return Batch(
        views[0].rules,
        **dict(zip(by_row[0], numbers.T, strict=True)),
        stock=np.zeros((len(views), len(DECK)), np.int64),
        hands=np.array(hands, np.int64),
        chips=chips,
        chips_at_deal=chips_at_deal,
        bets=bets,
        tells=np.array(told, np.int64),
    )


def imagined(view: View, hands: Ints, stock: Ints) -> Batch:
    """The game of `view` with other hidden cards in each row.

    `hands` has three cards by row and place, or four with the mover's drawn card last. The
    viewer's own are filled in from the view. `stock` has the rest by row, top card first.
    """
    seen = seen_in(view)
    batch = seen.take(np.zeros(len(hands), np.int64))
    batch.hands[..., : hands.shape[2]] = hands
    if view.seat in view.order:
        place = view.order.index(view.seat)
        batch.hands[:, place] = seen.hands[0, place]
    batch.stock = stock[:, : view.stock_size][:, ::-1].copy()
    return batch


def history(view: View) -> Iterator[tuple[Batch, Move]]:
    """Each move so far, with the position before it as a batch of one, all hands face down."""
    turned_up = view.events[0].card
    assert turned_up is not None
    deck = np.zeros((1, len(DECK)), np.int64)
    deck[0, 3 * len(view.order)] = turned_up.index
    batch, row = deal(deck, seen_in(view).chips_at_deal, view.rules), np.array([0])
    for event in view.events:
        if move := event.move:
            batch.hands[:] = _FACE_DOWN
            yield batch.take(row), move
            play(batch, row, Moves.of([move]))


def _read(view: View) -> tuple[dict[str, int], object, object, object]:
    """The row's numbers by name, and then by place its chips, hands and tells."""
    order = view.order
    told = {seat: [0] * len(tells.TELLS) for seat in order}
    at_deal = list(view.chips)
    top = shown = highest = 0
    for kind, round_, seat, amount, paid, card in view.events:
        if seat is None:
            highest = 0
            continue
        at_deal[seat] += paid
        if kind == "stock":
            tells.drew(told[seat], top)
        elif kind == "take":
            tells.took(told[seat], top)
        elif card is not None:
            top = card.index
            shown |= 1 << top
            if kind == "discard":
                tells.threw(told[seat], top)
        elif amount:
            highest = _read_betting(told[seat], kind, round_, amount, paid, highest)
    if view.outcome is not None:
        at_deal = [chips - net for chips, net in zip(view.chips, view.outcome.net, strict=True)]
    by_row = {
        "phase": PHASES.index(view.phase),
        "mover": order.index(view.waiting[0]) if view.waiting else NOBODY,
        "round": view.round,
        "still_in": sum([1 << order.index(seat) for seat in view.still_in]),
        "knocker": NOBODY if view.knocker is None else order.index(view.knocker),
        "pot": view.pot,
        "highest_bet": highest,
        "means": min([view.chips[seat] + view.bets[seat] for seat in view.still_in]),
        "top": top,
        "shown": shown,
        "stock_size": view.stock_size,
    }
    by_place = [(view.chips[seat], at_deal[seat], view.bets[seat]) for seat in order]
    return by_row, by_place, [_hand(view, seat) for seat in order], list(told.values())


def _read_betting(
    told: list[int], kind: str, round_: int, amount: int, paid: int, highest: int
) -> int:
    """Note a bet, raise, call or fold, and return the highest bet after it."""
    if kind == "fold":
        tells.folded(told, amount)
        return highest
    if kind == "call":
        tells.called(told, paid)
    elif amount > 1:
        tells.pushed(told, amount - highest, round_)
    return amount


def _hand(view: View, seat: int) -> list[int]:
    hand = view.hand if seat == view.seat else view.outcome and view.outcome.hands[seat]
    return [*[card.index for card in hand], 0][:4] if hand else _FACE_DOWN
