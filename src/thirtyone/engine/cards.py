"""Cards, the deck and the shuffle."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random, SystemRandom
from typing import Any
from unicodedata import normalize

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_POINTS = (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)


class ParseError(ValueError):
    """Text that is no card, move or deck."""


def quote(text: object) -> str:
    """Someone's input, made short and printable for an error message."""
    shown = str(text)
    return repr(shown if len(shown) <= 24 else shown[:21] + "...")


def printable(text: str) -> str:
    """Someone's text, with nothing that a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in normalize("NFC", text))


class Card:
    """A playing card, and a link of a pile: `pt` is the card beneath it, if any.

    It is no dataclass, since a JSON encoder would then write out `pt`, and with it a whole pile.
    """

    __slots__ = ("index", "points", "pt", "suit", "value")
    suit: str
    value: int
    pt: Card | None
    points: int
    index: int
    """The card's place in `DECK`."""

    def __init__(self, suit: str, value: int, pt: Card | None = None) -> None:
        if suit not in SUITS:
            raise ValueError(f"a suit is one of {', '.join(SUITS)}, not {quote(suit)}")
        if type(value) is not int or not 1 <= value <= 13:
            raise ValueError(f"a value is a whole number from 1 to 13, not {quote(value)}")
        index, points = 13 * SUITS.index(suit) + value - 1, _POINTS[value - 1]
        for name, each in zip(self.__slots__, (index, points, pt, suit, value), strict=True):
            object.__setattr__(self, name, each)

    @staticmethod
    def parse(text: str) -> Card:
        """The card that `str` spells as `text`, such as "AS" or "10h"."""
        try:
            return _BY_NAME[text.strip().upper()]
        except KeyError:
            raise ParseError(f"{quote(text)} is not a card; write one as AS, 7H or 10D") from None

    @property
    def rank(self) -> str:
        return RANKS[self.value - 1]

    def __str__(self) -> str:
        return _NAMES[self.index]

    def __repr__(self) -> str:
        return f"Card(suit={self.suit!r}, value={self.value})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self.index == other.index

    def __hash__(self) -> int:
        return self.index

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.suit, self.value, self.pt)

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("a card cannot be changed")

    __delattr__ = __setattr__


class _Blank:
    """A card's slots while they can still be written."""

    __slots__ = Card.__slots__


def link(cards: Iterable[Card], beneath: Card | None) -> Card | None:
    """Lay copies of `cards` on `beneath`, one on another, and return the topmost.

    This alone goes round a constructor: every deal links 52 cards, and making each with
    `Card(...)` slows whole games by a third in `benchmarks/engine.py`.
    """
    for card in cards:
        copy: Any = _Blank()
        copy.suit, copy.value, copy.pt = card.suit, card.value, beneath
        copy.points, copy.index = card.points, card.index
        copy.__class__ = Card
        beneath = copy
    return beneath


DECK = tuple(Card(suit, value) for suit in SUITS for value in range(1, 14))
_NAMES = tuple(card.rank + card.suit[0].upper() for card in DECK)
_BY_NAME = {str(card): card for card in DECK}


def shuffled(rng: Random, cards: tuple[Card, ...] = DECK) -> list[Card]:
    """`cards` in a random order.

    Python promises that only `random()` repeats from version to version, so this does
    without `Random.shuffle`.
    """
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def shuffled_deck(seed: int | None = None) -> list[Card]:
    """The 52 cards in a random order, which is the same for a `seed` on every Python version."""
    return shuffled(SystemRandom() if seed is None else Random(seed))
