"""A card that is given in named fields: the keys of an object, or the columns of a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from thirtyone.engine import Card, ParseError, quote

from .lines import NUMBERING, SUIT_NUMBERS, Reading, no_value, one_card, read_line, refuse_jokers
from .tokens import Token, tokens_of, words_of

SUIT_KEYS = ("suit", "suits", "suite", "suitname")
_NAME_KEYS = ("rank", "ranks", "face", "name", "card", "label", "rankname")
_VALUE_KEYS = ("value", "values", "val", "number", "num", "facevalue")
"""These often hold a card's points, so a number counts only where there is no name."""
_CODE_KEYS = ("code", "id")
"""These count as a name where they spell a whole card."""
CARD_KEYS = (*SUIT_KEYS, *_NAME_KEYS, *_VALUE_KEYS, *_CODE_KEYS)
_ANY_KEY = re.compile("|".join(CARD_KEYS), re.IGNORECASE)
_NOTHING = ("", "null", "none", "nil", "true", "false")


def key_of(name: str) -> str:
    """The same for "Suit", "card_suit" and "cardSuit"."""
    return re.sub("^card(?=..)", "", re.sub("[^a-z]", "", name.lower()))


def read_fields(fields: Sequence[tuple[str, list[Token]]]) -> Reading:
    def under(keys: tuple[str, ...]) -> list[list[Token]]:
        return [each for key, each in fields if key in keys and _text(each).lower() not in _NOTHING]

    refuse_jokers([token for tokens in under(CARD_KEYS) for token in tokens])
    suits, values, numbered = set(), set(), False
    for tokens in under(SUIT_KEYS):
        if len(tokens) != 1 or not (suit := tokens[0].suit or SUIT_NUMBERS.get(tokens[0].text)):
            raise ParseError(f"{quote(_text(tokens))} is no suit; write s, h, d, c or {NUMBERING}")
        suits.add(suit)
        numbered |= not tokens[0].suit
    codes = list(filter(one_card, under(_CODE_KEYS)))
    words = [
        tokens for tokens in under(_VALUE_KEYS) if tokens[0].value and tokens[0].text.isalpha()
    ]
    for tokens in under(_NAME_KEYS) + codes + words or under(_VALUE_KEYS):
        if len(tokens) > 1:
            cards = read_line(tokens).cards
            suits |= {card.suit for card in cards}
            values |= {card.value for card in cards}
        elif tokens[0].value:
            values.add(tokens[0].value)
        else:
            raise no_value(tokens[0])
    for what, given in (("suit", suits), ("rank", values)):
        if len(given) != 1:
            raise ParseError(f"its fields disagree on its {what}" if given else f"has no {what}")
    return Reading([Card(suits.pop(), values.pop())], numbered=numbered)


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


class Header(NamedTuple):
    """A line that names the columns below it."""

    keys: list[str]
    delimiter: str

    @staticmethod
    def of(line: str) -> "Header | None":
        if not _ANY_KEY.search(line):
            return None
        for delimiter in "\t;,| ":
            keys = list(map(key_of, re.split(" +" if delimiter == " " else f"[{delimiter}]", line)))
            known = [key for key in keys if key in CARD_KEYS]
            if delimiter == " " and set(known) & set(SUIT_KEYS):
                keys = known  # It may be a sentence, such as "Suit and then value".
            whole = known in (["card"], ["code"]) and len(keys) > 1 and delimiter != " "
            if (whole or len(known) > 1) and len(set(known)) == len(known):
                return Header(keys, delimiter)
        return None

    def has_row(self, line: str) -> bool:
        """Whether `line` fills several cells, and so is no title, whatever they hold."""
        filled = sum(any(map(str.isalnum, cell)) for cell in line.split(self.delimiter))
        return self.delimiter != " " and filled > 1 and not Header.of(line)

    def read(self, line: str, below: Iterator[str]) -> Reading:
        """A row's card. A cell in quotes may go on to the lines `below`."""
        lines = chain([line], below)
        try:
            rows = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
            cells = [tokens_of(words_of(cell)) for cell in next(rows)]
        except csv.Error:
            raise ParseError("a quotation mark does not close its cell") from None
        as_many = len(cells) == len(self.keys) or (len(cells) > 1 and self.delimiter != " ")
        if as_many and not any(cells[len(self.keys) :]) and not all(map(one_card, cells)):
            return read_fields(list(zip(self.keys, cells, strict=False)))
        reading = read_line(tokens_of(words_of(line)))
        suit_first = next(key for key in self.keys if key in CARD_KEYS) in SUIT_KEYS
        if suit_first and (reading.numbered or reading.points):
            raise ParseError("could be read two ways, as it is not in the header's columns")
        return reading
