"""The one tokenizer: a line of a deck file as values, suits and things that are neither."""

import re
from typing import NamedTuple

from thirtyone.engine import RANKS, SUITS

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

# An apostrophe between letters is no quote, and a hyphen before a digit is a minus sign.
_GAP = re.compile(
    r"""[\s,;"“”`|_()\[\]\u200b\ufeff]+"""
    r"|(?<![^\W\d])['\u2018\u2019]|['\u2018\u2019](?![^\W\d])"
    r"|(?<=\w)-(?=[^\W\d])"
)
# The longest spelling wins, and "kings" is not the king of spades.
_SPELLINGS = sorted((*_VALUES, *_SUITS, "of"), key=len, reverse=True)
_PIECE = re.compile(
    "[0-9]+|" + "|".join(each + "(?!s$)" * (each in VALUE_WORDS) for each in _SPELLINGS)
)
_EMOJI_STYLE = str.maketrans("", "", "\ufe0e\ufe0f")


class Token(NamedTuple):
    text: str
    value: int | None
    suit: str | None
    """The suit that it names by a word, a letter or a symbol."""
    word: str
    """The run of characters that it is part of, such as "QSAH"."""
    place: int
    """That word's place in the line."""
    alone: bool
    """Whether it is the only token in its word."""


def words_of(line: str) -> list[str]:
    """The words of `line`, without its comment."""
    text = line.partition("#")[0].translate(_EMOJI_STYLE)
    return [word for word in _GAP.split(text) if word]


def tokens_of(words: list[str]) -> list[Token]:
    tokens = []
    for place, word in enumerate(words):
        pieces = _PIECE.findall(word.lower())
        if "".join(pieces) != word.lower():
            pieces = [word]
        pieces = [piece for piece in pieces if piece != "of"]
        tokens += [
            Token(piece, _VALUES.get(piece), _SUITS.get(piece), word, place, len(pieces) == 1)
            for piece in pieces
        ]
    return tokens
