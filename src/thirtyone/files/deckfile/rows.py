"""A card in several fields: a row of a spreadsheet, a list in code, or an object's keys.

A row is a card if its fields agree on exactly one.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from thirtyone.engine import DECK, ParseError

from . import spelling
from .spelling import NUMBER, SUIT_NUMBERS, Reading, parse_card, read_line, words_of

_ROLES = {
    **dict.fromkeys(("suit", "suits", "suite", "suitname"), "suit"),
    **dict.fromkeys(("rank", "ranks", "face", "name", "card", "label", "rankname"), "rank"),
    # These often hold a card's points, so a number counts only where there is no rank.
    **dict.fromkeys(("value", "values", "val", "number", "num", "facevalue"), "value"),
    # These count only where they spell a whole card.
    **dict.fromkeys(("code", "id"), "code"),
}
_NOTHING = ("null", "none", "nil", "true", "false")
_PICTURE = re.compile(r"(?<![^/\\])([^/\\]*)\.(png|jpe?g|gif|svg|webp|bmp)\b", re.IGNORECASE)


@lru_cache(1024)
def role_of(key: str) -> str | None:
    """What a key or column gives, if anything. "Suit", "card_suit" and "cardSuit" are alike."""
    return _ROLES.get(re.sub("^card(?=..)", "", re.sub("[^a-z]", "", key.lower())))


def read_cells(cells: Sequence[str]) -> Reading:
    """Fields without names, which may be several cards or the parts of one."""
    fields = [("", cell) for cell in cells if words_of(cell)]
    try:
        reading = read_line(" ".join(cells))
    except ParseError:
        # With two suits it is a line of cards, and the first mistake in it is the cause.
        suits = {word.suit for word in words_of(" ".join(cells)) if word.suit}
        if len(fields) < 2 or len(suits) > 1:
            raise
        return read_fields(fields)._replace(left_out=True)
    repeats = len(set(reading.cards)) < len(reading.cards)  # as in "AS, Ace, Spades"
    if (repeats or reading.numbered) and len(set(fields)) > 1:
        with suppress(ParseError):
            return read_fields(fields)._replace(left_out=True)
    return reading


def read_fields(fields: Sequence[tuple[str, str]]) -> Reading:
    """The card on which `fields` agree. Each is a role, or "" if it has no name, and a text."""
    cards, numbers, ranked, numbered = list(DECK), set(), False, False
    for role, field in fields:
        text = field.strip(' \t"')
        picture = None if role else _PICTURE.search(text)
        suit, value = _said_by("code", picture[1]) if picture else _said_by(role, text)
        if value and not suit and role != "rank" and not any(map(str.isalpha, text)):
            numbers.add(value)
            continue
        cards = [
            card for card in cards if suit in (None, card.suit) and value in (None, card.value)
        ]
        ranked |= bool(value and not picture)
        numbered |= role == "suit" and text in SUIT_NUMBERS
    if numbers and not ranked:  # One is the value. Any other is the points, or a row's number.
        cards = [card for card in cards if card.value in numbers]
    if len({card.suit for card in cards}) > 1:
        raise ParseError("has no suit")
    if len(cards) > 1 and not numbers:
        raise ParseError("has no rank; write 1 to 13, or A, J, Q or K")
    if len(cards) != 1:
        raise ParseError("its fields disagree on which card it is")
    return Reading(cards, numbered)


def _said_by(role: str, text: str) -> tuple[str | None, int | None]:
    """The suit and the value that a field gives, or None for either."""
    spelling.refuse_joker(text)
    words = words_of(text)
    if any(word.suit for word in words) and (card := parse_card(text)):
        return card.suit, card.value
    if role == "code" or not words or text.lower() in _NOTHING:
        return None, None
    _, value, suit = words[0] if len(words) == 1 else (text, None, None)
    if role == "suit":
        if not (suit := suit or SUIT_NUMBERS.get(text)):
            raise spelling.no_suit(text)
        return suit, None
    if not (suit or value or role == "value" or NUMBER.fullmatch(text)):
        if role == "rank" or spelling.nearly_spells(text, spelling.VALUE_WORDS):
            raise spelling.no_value(text)
        if spelling.looks_like_a_card(text):
            raise spelling.no_card(text)
    return suit, value


class Header(NamedTuple):
    """A line that names the columns below it."""

    roles: list[str | None]
    delimiter: str

    @staticmethod
    def of(line: str) -> "Header | None":
        for delimiter in "\t;,| ":
            keys = re.split(" +" if delimiter == " " else f"[{delimiter}]", line)
            roles = list(map(role_of, keys))
            known = list(filter(None, roles))
            if delimiter == " " and "suit" in known:
                roles = [*known]  # It may be a sentence, such as "Suit and then value".
            whole = delimiter != " " and re.search(r"(?i)\b(card|code)\b", line) and len(keys) > 1
            if len(known) > (0 if whole else 1):
                return Header(roles, delimiter)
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
            cells = next(rows)
        except csv.Error:
            raise ParseError("a quotation mark does not close its cell") from None
        as_many = len(cells) == len(self.roles) or (len(cells) > 1 and self.delimiter != " ")
        beyond = words_of(" ".join(cells[len(self.roles) :]))
        if as_many and not beyond and not all(map(parse_card, cells)):
            return read_fields([(r, cell) for r, cell in zip(self.roles, cells, strict=False) if r])
        reading = read_line(line)
        if next(filter(None, self.roles)) == "suit" and (reading.numbered or reading.left_out):
            raise ParseError("could be read two ways, as it is not in the header's columns")
        return reading
