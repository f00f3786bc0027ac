"""Cards, the deck and the shuffle."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_POINTS = (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)


class ParseError(ValueError):
    """Text that is no card, move or deck."""


def quote(text: object) -> str:
    """Someone's input, made short and printable for an error message."""
    shown = str(text)
    return repr(shown if len(shown) <= 24 else shown[:21] + "...")


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, and a link of a pile: `pt` is the card beneath it, if any."""

    suit: str
    value: int
    pt: Card | None = field(default=None, compare=False, repr=False)
    points: int = field(init=False, compare=False, repr=False)
    index: int = field(init=False, compare=False, repr=False)
    """The card's place in `DECK`."""

    def __post_init__(self) -> None:
        if self.suit not in SUITS:
            raise ValueError(f"a suit is one of {', '.join(SUITS)}, not {quote(self.suit)}")
        if type(self.value) is not int or not 1 <= self.value <= 13:
            raise ValueError(f"a value is a whole number from 1 to 13, not {quote(self.value)}")
        object.__setattr__(self, "points", _POINTS[self.value - 1])
        object.__setattr__(self, "index", 13 * SUITS.index(self.suit) + self.value - 1)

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


class _Blank:
    """A card's slots while they can still be written."""

    __slots__ = ("index", "points", "pt", "suit", "value")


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
