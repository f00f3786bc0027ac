"""How cards are spelled: the words of a line, and the cards that they make."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from thirtyone.engine import RANKS, SUITS, Card, ParseError, quote

VALUE_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_VALUES = {
    spelling: value
    for value, (word, rank) in enumerate(zip(VALUE_WORDS, RANKS, strict=True), 1)
    for spelling in (word, rank.lower(), str(value), f"{value:02}")
} | {"one": 1, "14": 1, "t": 10}
_SUITS = {
    spelling: suit
    for suit, symbols in zip(SUITS, ("♠♤", "♥♡", "♦♢", "♣♧"), strict=True)
    for spelling in (suit, suit[:-1], suit[0], *symbols)
}
SUIT_NUMBERS = {str(number): suit for number, suit in enumerate(SUITS, 1)}
NUMBERING = ", ".join(f"{number} {suit}" for number, suit in SUIT_NUMBERS.items())
NUMBER = re.compile(r"[-+]?[0-9]+([./][0-9]+)?")

# An apostrophe between letters is no quote, and a hyphen before a digit is a minus sign.
_GAP = re.compile(
    r"""[\s,;"“”`|_()\[\]\u200b\ufeff\ufe0e\ufe0f]+"""
    r"|(?<![^\W\d])['\u2018\u2019]|['\u2018\u2019](?![^\W\d])"
    r"|(?<=\w)-(?=[^\W\d])"
)
# The longest spelling wins, and "kings" is not the king of spades.
_SPELLINGS = sorted((*_VALUES, *_SUITS, "of"), key=len, reverse=True)
_PIECE = re.compile(
    "[0-9]+|" + "|".join(each + "(?!s$)" * (each in VALUE_WORDS) for each in _SPELLINGS)
)
_MISTYPED = re.compile(
    r"""[-+]?\d | [shdc]-?\d | .*[♠-♧]                      # 15 h, H15, Z♥
    | [akqjt][shdc] (\d | [akqjt][shdc])                    # QSAHKX
    | ([akqjtshdc]. | .[shdc] | [akqjt](.[shdc]|[shdc].))$  # AX, XH, KKH""",
    re.IGNORECASE | re.VERBOSE,
)


class Word(NamedTuple):
    """A value, a suit, both (as in "AH"), or neither."""

    text: str
    value: int | None = None
    suit: str | None = None


class Reading(NamedTuple):
    cards: list[Card]
    numbered: bool = False
    """Whether it gives a suit as a number."""
    left_out: bool = False
    """Whether something stood beside a card, such as its points."""


def words_of(line: str) -> list[Word]:
    """The words of `line`, without its comment. A run of cards, as in "QSAH", is a word each."""
    return [word for text in _GAP.split(line.partition("#")[0]) if text for word in _split(text)]


@lru_cache(1024)
def _split(text: str) -> list[Word]:
    pieces = _PIECE.findall(text.lower())
    if "".join(pieces) != text.lower():
        return [Word(text)]
    parts = [Word(each, _VALUES.get(each), _SUITS.get(each)) for each in pieces if each != "of"]
    if len(parts) < 2:
        return [part._replace(text=text) for part in parts]
    pairs = zip(parts[::2], parts[1::2], strict=False)
    cards = [Word(a.text + b.text, a.value or b.value, a.suit or b.suit) for a, b in pairs]
    whole = len(parts) % 2 == 0 and all(each.value and each.suit for each in cards)
    return cards if whole else [Word(text)]


def read_line(text: str) -> Reading:
    """The cards on a line. Either each is followed by its points, or none is."""
    words, with_points = words_of(text), None
    with suppress(ParseError):
        with_points = _read_words(words, points=True)
    try:
        reading = _read_words(words, points=False)
    except ParseError:
        if with_points:
            return with_points
        raise
    if with_points and words:
        raise ParseError(
            "could be read two ways, as a number after a card may be its points or start "
            "another card; write one card a line"
        )
    return reading


def _read_words(words: list[Word], *, points: bool) -> Reading:
    cards, numbered, rest = [], False, iter(words)
    for first in rest:
        second = first if first.value and first.suit else next(rest, None)
        cards.append(_card(first, second))
        numbered |= not (first.suit or (second and second.suit))
        if points and (numbered or not NUMBER.fullmatch(next(rest, Word("")).text)):
            raise ParseError("a card has no points")
    return Reading(cards, numbered, points)


def _card(first: Word, second: Word | None) -> Card:
    refuse_joker(f"{first.text} {second.text if second else ''}")
    if not (first.value or first.suit):
        if first.text.isdecimal() or (second and second.suit and not second.value):
            raise no_value(first.text)
        raise no_card(first.text)
    if not second or (second is not first and second.value and second.suit):
        lacks = "value" if first.suit else "suit"
        raise ParseError(f"{quote(first.text)} is half a card: it needs its {lacks} on that line")
    if not (suit := first.suit or second.suit or SUIT_NUMBERS.get(second.text)):
        raise no_suit(second.text)
    if not (value := first.value or second.value):
        raise no_value(second.text)
    return Card(suit, value)


def parse_cards(text: str) -> list[Card]:
    """The cards on a line, in any form that a file may use, or a ParseError with the cause."""
    return read_line(text).cards


def parse_card(text: str) -> Card | None:
    """The one card that `text` spells, if it does."""
    with suppress(ParseError):
        if len(cards := parse_cards(text)) == 1:
            return cards[0]
    return None


@lru_cache(1024)
def looks_like_a_card(text: str) -> bool:
    """Whether `text` spells a card, or nearly does, and so must never be skipped."""
    if not (words := words_of(text)):
        return False
    if words[0].value or any(word.suit or word.text.lower() == "joker" for word in words):
        return True
    # A card's suit is in its first two words, even if they run together, as in "KngHrts".
    line = " ".join(word.text for word in words)
    start = re.sub("(?<=[a-z])(?=[A-Z])", " ", line).lower().split()[:2]
    return bool(_MISTYPED.match(line)) or any(nearly_spells(word, SUITS) for word in start)


def nearly_spells(text: str, names: tuple[str, ...]) -> bool:
    alike = [name for name in names if name[0] == text[:1].lower()]
    return bool(get_close_matches(text.lower(), alike, cutoff=0.75))


def refuse_joker(text: str) -> None:
    if "joker" in text.lower():
        raise ParseError("a joker has no place in Thirty-One")


def no_card(text: str) -> ParseError:
    return ParseError(f"{quote(text)} is not a card; write one as AH, 1 h or 1 hearts")


def no_value(text: str) -> ParseError:
    return ParseError(f"{quote(text)} is no value; write 1 to 13, or A, J, Q or K")


def no_suit(text: str) -> ParseError:
    return ParseError(f"{quote(text)} is no suit; write s, h, d, c or {NUMBERING}")
