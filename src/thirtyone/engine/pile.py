"""The stock and the discard pile: singly linked lists of cards, through `Card.pt`.

A pile is its top card, or None when it is empty. Piles change only at the top and cards
never change, so copies of a game share them.
"""

from collections.abc import Iterator, Sequence

from .cards import DECK, Card, link

Pile = Card | None


def add(pile: Pile, card: Card) -> Pile:
    """The pile with `card` on top."""
    return link((card,), pile)


def top(pile: Pile) -> Card | None:
    """The top card without its link, which would lead to hidden cards."""
    return None if pile is None else DECK[pile.index]


def draw(pile: Pile) -> tuple[Card, Pile]:
    """The top card without its link, and the rest of the pile."""
    if pile is None:
        raise IndexError("the pile is empty")
    return DECK[pile.index], pile.pt


def stack(cards: Sequence[Card]) -> Pile:
    """A pile of `cards`, the first on top."""
    return link(reversed(cards), None)


def cards_in(pile: Pile) -> Iterator[Card]:
    """The cards without their links, the top one first."""
    while pile is not None:
        card, pile = draw(pile)
        yield card
