"""From the lines of a file to its decks, and what to tell the person who wrote it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from thirtyone.engine import DECK, Card, ParseError, quote
from thirtyone.files.text import MB, decode, read_text

from . import programs
from .fields import Header
from .lines import NUMBERING, Reading, is_title, read_line
from .tokens import VALUE_WORDS, tokens_of, words_of

_NEXT_DECK = re.compile(r"-{3,}|—+")
_CELL_ERROR = re.compile(r'^("?)#(N/A|[A-Z/0]+[!?])')
"""A row that starts with a spreadsheet's #N/A or #REF! is no comment."""
_TITLES_QUOTED = 3


@dataclass(frozen=True)
class DeckFile:
    decks: tuple[tuple[Card, ...], ...]
    notes: tuple[str, ...]
    """Sentences on how the file was read."""


def parse_decks(text: str | bytes) -> list[list[Card]]:
    """The decks in a deck file's contents, each of 52 cards with the top one first.

    Raises ParseError with the line and the cause.
    """
    return [list(deck) for deck in read_decks(text).decks]


def read_deck_file(path: str | Path) -> DeckFile:
    """As `read_decks`, for a file, which the notes and any ParseError name."""
    name = str(path) if str(path).isprintable() else repr(str(path))
    try:
        return read_decks(read_text(path), name)
    except ParseError as error:
        raise ParseError(f"{name}: {error}") from None


def read_decks(data: str | bytes, name: str = "the file") -> DeckFile:
    """The decks in a file's contents, and the notes that every screen must show with them."""
    if len(data) > MB:
        raise ParseError("the deck is larger than 1 MB")
    try:
        text = decode(data)
    except ParseError as error:
        raise ParseError(f"the deck {error}") from None
    reader = _read(text)
    return DeckFile(tuple(reader.decks), tuple(reader.notes(name)))


def _read(text: str) -> "_Reader":
    try:
        return _Reader().read_lines(text)
    except ParseError:
        if not (decks := programs.decks_in(text)):
            raise
    return _Reader().read_program(decks)


class _Reader:
    def __init__(self) -> None:
        self.decks: list[tuple[Card, ...]] = []
        self._places: dict[Card, str] = {}  # the deck being read, and where each card is written
        self._titles: list[tuple[int, str]] = []
        self._written = self._last_with_cards = 0
        self._numbered = self._points = False
        self._header: Header | None = None

    def read_lines(self, text: str) -> Self:
        lines = enumerate(text.split("\n"), 1)
        below = (line for _, line in lines)
        for number, line in lines:
            try:
                self._read(number, line.strip(" "), below)
            except ParseError as error:
                raise ParseError(f"line {number}: {error}") from None
        self._close_deck()
        if self._titles and self._titles[-1][0] > self._last_with_cards:
            number, title = self._titles[-1]
            raise ParseError(f"line {number}: {quote(title)} is not a card, and no cards follow")
        if not self.decks:
            raise ParseError("there are no cards; write one a line, as AH, 1 h or 1 hearts")
        return self

    def read_program(self, decks: list[list[programs.Node]]) -> Self:
        for deck in decks:
            for entry in deck:
                place = f"line {entry.line}, card {len(self._places) + 1}"
                try:
                    self._add(programs.read_entry(entry), place)
                except ParseError as error:
                    raise ParseError(f"{place}: {error}") from None
            self._close_deck()
        return self

    def notes(self, name: str) -> list[str]:
        decks = f" in {len(self.decks):,} decks" if len(self.decks) > 1 else ""
        notes = [f"Read {_count(self._written, 'card')}{decks} from {name}."]
        if added := len(DECK) * len(self.decks) - self._written:
            notes.append(
                f"Added {_count(added, 'missing card')} at the bottom: "
                "spades, hearts, diamonds, clubs, ace to king."
            )
        for number, title in self._titles[:_TITLES_QUOTED]:
            notes.append(f"Skipped line {number} as a title: {quote(title)}.")
        if more := self._titles[_TITLES_QUOTED:]:
            notes.append(f"Skipped {_count(len(more), 'more title')}, up to line {more[-1][0]}.")
        if self._numbered:
            order = "suits by number" if self._header else "two numbers as value, then suit"
            notes.append(f"Read {order}: {NUMBERING}.")
        if self._points:
            notes.append("Took the number after a card for its points, and left it out.")
        return notes

    def _read(self, number: int, line: str, below: Iterator[str]) -> None:
        if header := self._header:
            line = _CELL_ERROR.sub(r"\1", line)
        words = words_of(line)
        if len(words) == 1 and _NEXT_DECK.fullmatch(words[0]):
            self._close_deck()
        elif not (tokens := tokens_of(words)):
            return
        elif not self._places and is_title(tokens) and not (header and header.has_row(line)):
            self._titles.append((number, " ".join(words)))
            self._header = Header.of(line) or header
        else:
            try:
                reading = header.read(line, below) if header else read_line(tokens)
            except ParseError as error:
                advice = "" if self._places else " (if this line is a title, start it with #)"
                raise ParseError(f"{error}{advice}") from None
            self._add(reading, f"line {number}")
            self._last_with_cards = number

    def _add(self, reading: Reading, place: str) -> None:
        for card in reading.cards:
            if card in self._places:
                raise ParseError(self._repeat(card, place))
            self._places[card] = place
        self._numbered |= reading.numbered
        self._points |= reading.points

    def _repeat(self, card: Card, place: str) -> str:
        name = f"the {VALUE_WORDS[card.value - 1]} of {card.suit} ({card})"
        if self._places[card] == place:
            return f"holds {name} twice"
        whole = len(self._places) == len(DECK) and self._last_with_cards
        advice = "; a line --- starts the next deck" if whole else ""
        return f"repeats {name} of {self._places[card]}{advice}"

    def _close_deck(self) -> None:
        if self._places:
            written = {card.index for card in self._places}
            self.decks.append((*self._places, *[c for c in DECK if c.index not in written]))
            self._written += len(written)
            self._places = {}


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
