"""What one line of a deck file says: some cards, or a title."""

import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from thirtyone.engine import SUITS, Card, ParseError, quote

from .tokens import Token, tokens_of, words_of

SUIT_NUMBERS = {str(number): suit for number, suit in enumerate(SUITS, 1)}
NUMBERING = ", ".join(f"{number} {suit}" for number, suit in SUIT_NUMBERS.items())

_POINTS = re.compile(r"[-+]?[0-9]+([./][0-9]+)?")
_NUMBER_FIRST = re.compile(r"[-+]?\d")
_SYMBOL = re.compile("[♠-♧]")
_MISTYPED_CARD = re.compile(r"[akqjtshdc].|.[shdc]", re.IGNORECASE)
_RUN_OF_CARDS = re.compile(r"([akqjt][shdc]){2}", re.IGNORECASE)


class Reading(NamedTuple):
    cards: list[Card]
    numbered: bool = False
    """Whether it gives a suit as a number."""
    points: bool = False
    """Whether each card is followed by its points."""


def read_line(tokens: list[Token]) -> Reading:
    """The cards of a line, which all have a points column or none does."""
    with_points = _with_points(tokens)
    try:
        cards = [_card(*tokens[at : at + 2]) for at in range(0, len(tokens), 2)]
    except ParseError:
        if with_points:
            return Reading(with_points, points=True)
        raise
    if with_points:
        raise ParseError(
            "could be read two ways, as a number after a card may be its points or start "
            "another card; write one card a line"
        )
    return Reading(cards, numbered=sum(token.suit is not None for token in tokens) < len(cards))


def parse_cards(text: str) -> list[Card]:
    """The cards on a line, in any form that a file may use, or a ParseError with the cause."""
    tokens = tokens_of(words_of(text))
    return read_line(tokens).cards if tokens else []


def parse_card(text: str) -> Card | None:
    """The one card that `text` spells, if it does."""
    return one_card(tokens_of(words_of(text)))


def one_card(tokens: list[Token]) -> Card | None:
    with suppress(ParseError):
        if tokens and len(cards := read_line(tokens).cards) == 1:
            return cards[0]
    return None


def is_title(tokens: list[Token]) -> bool:
    """Whether a line above the cards is surely not meant to be one of them."""
    first = tokens[0]
    if _NUMBER_FIRST.match(first.word) or (first.value and first.alone):
        return False
    only_word = tokens[-1].place == first.place
    if _RUN_OF_CARDS.match(first.word) or (only_word and _MISTYPED_CARD.fullmatch(first.word)):
        return False
    return not any(_is_card_talk(list(word)) for _, word in groupby(tokens, lambda t: t.place))


def _is_card_talk(word: list[Token]) -> bool:
    """Whether a word names a suit or a joker. "Stack" and "data" only look as if they do."""
    text = word[0].word
    if text.lower() == "joker" or _SYMBOL.search(text):
        return True
    if not any(token.suit for token in word):
        return False
    if not text.isalpha() or any(token.suit and len(token.text) > 1 for token in word):
        return True
    pairs = zip(word[::2], word[1::2], strict=False)
    paired = len(word) % 2 == 0 and all(bool(a.suit) != bool(b.suit) for a, b in pairs)
    return len(word) == 1 or paired


def _with_points(tokens: list[Token]) -> list[Card]:
    """The cards of a line if it can be read as cards with named suits and their points."""
    if len(tokens) % 3:
        return []
    cards = []
    for first, second, points in zip(tokens[::3], tokens[1::3], tokens[2::3], strict=True):
        if not ((first.suit or second.suit) and points.alone and _POINTS.fullmatch(points.text)):
            return []
        try:
            cards.append(_card(first, second))
        except ParseError:
            return []
    return cards


def _card(first: Token, second: Token | None = None) -> Card:
    refuse_jokers([first, second] if second else [first])
    if not (first.value or first.suit):
        if first.text.isdecimal() or (second and second.suit and second.alone):
            raise no_value(first)
        raise ParseError(f"{quote(first.word)} is not a card; write one as AH, 1 h or 1 hearts")
    apart = second is not None and second.place != first.place
    if second is None or (apart and not (first.alone and second.alone)):
        half = first.word if first.alone else first.text.upper()
        lacks = "value" if first.suit else "suit"
        raise ParseError(f"{quote(half)} is half a card: it needs its {lacks} on the same line")
    if first.suit:
        if not second.value:
            raise no_value(second)
        return Card(first.suit, second.value)
    suit = second.suit or (SUIT_NUMBERS.get(second.text) if apart else None)
    if not (suit and first.value):
        raise ParseError(f"{quote(second.text)} is no suit; write s, h, d, c or {NUMBERING}")
    return Card(suit, first.value)


def is_joker(token: Token) -> bool:
    return "joker" in token.text.lower()


def refuse_jokers(tokens: list[Token]) -> None:
    if any(map(is_joker, tokens)):
        raise ParseError("a joker has no place in Thirty-One")


def no_value(token: Token) -> ParseError:
    return ParseError(f"{quote(token.text)} is no value; write 1 to 13, or A, J, Q or K")
