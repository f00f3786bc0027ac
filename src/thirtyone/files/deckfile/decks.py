"""From the lines of a file to its decks, and what to tell the person who wrote it."""

import re
from pathlib import Path
from typing import NamedTuple

from thirtyone.engine import DECK, Card, ParseError, quote
from thirtyone.files.text import MB, decode, errors_at, read_text

from . import programs
from .rows import Header, read_cells
from .spelling import NUMBERING, VALUE_WORDS, Reading, looks_like_a_card, words_of

_NEXT_DECK = re.compile(r"-{3,}|—+")
_CELL_ERROR = re.compile(r'^("?)#(N/A|[A-Z/0]+[!?])')
"""A row that starts with a spreadsheet's #N/A or #REF! is no comment."""
_TITLES_QUOTED = 3

_Written = list[tuple[str, Reading]]
"""One deck as it is written: each line or entry, with its place in the file."""


class _Title(NamedTuple):
    place: str
    text: str
    names_columns: bool


class DeckFile(NamedTuple):
    decks: tuple[tuple[Card, ...], ...]
    notes: tuple[str, ...]
    """Sentences on how the file was read, which every screen shows."""


def parse_decks(text: str | bytes) -> list[list[Card]]:
    """The decks in a deck file's contents, each of 52 cards with the top one first.

    Raises ParseError with the line and the cause.
    """
    return [list(deck) for deck in read_decks(text).decks]


def read_deck_file(path: str | Path) -> DeckFile:
    """As `read_decks`, for a file, which the notes and any ParseError name."""
    name = str(path) if str(path).isprintable() else repr(str(path))
    with errors_at(name):
        return read_decks(read_text(path), name)


def read_decks(data: str | bytes, name: str = "the file") -> DeckFile:
    """The decks in a file's contents, with notes on how they were read."""
    if len(data) > MB:
        raise ParseError("the file is larger than 1 MB")
    text = decode(data)
    try:
        written, titles = _read_lines(text)
        decks = tuple(map(_whole_deck, written))
    except ParseError:
        written, titles = programs.read(text), []
        if not (decks := tuple(map(_whole_deck, written))):
            raise
    return DeckFile(decks, _notes(name, written, titles))


def _read_lines(text: str) -> tuple[list[_Written], list[_Title]]:
    """The decks of a plain file or a spreadsheet, and the titles that stand above them."""
    decks: list[_Written] = [[]]
    titles, header, unused_title = [], None, False
    lines = enumerate(text.split("\n"), 1)
    for number, whole_line in lines:
        place, line = f"line {number}", whole_line.strip(" ")
        line = _CELL_ERROR.sub(r"\1", line) if header else line
        if not (words := " ".join(word.text for word in words_of(line))):
            continue
        if _NEXT_DECK.fullmatch(words):
            decks.append([])
        elif decks[-1] or looks_like_a_card(line) or (header and header.has_row(line)):
            with errors_at(
                place, "" if decks[-1] else " (if this line is a title, start it with #)"
            ):
                below = (each for _, each in lines)
                decks[-1].append((place, header.read(line, below) if header else _read_row(line)))
            unused_title = False
        else:
            columns = Header.of(line)
            titles.append(_Title(place, quote(words), bool(columns)))
            header, unused_title = columns or header, True
    if unused_title:
        raise ParseError(
            f"{titles[-1].place}: {titles[-1].text} is not a card, and no cards follow"
        )
    if not any(decks):
        raise ParseError("there are no cards; write one a line, as AH, 1 h or 1 hearts")
    return [deck for deck in decks if deck], titles


def _read_row(line: str) -> Reading:
    """A line of code stays whole, so that no part of it is skipped unless it is read as code."""
    code = programs.CODE.match(line)
    return read_cells([line] if code else re.split("[,;\t|]", line.partition("#")[0]))


def _whole_deck(written: _Written) -> tuple[Card, ...]:
    """The cards that are written, and then the missing ones."""
    places: dict[int, str] = {}
    for place, card in ((place, card) for place, reading in written for card in reading.cards):
        if first := places.get(card.index):
            name = f"the {VALUE_WORDS[card.value - 1]} of {card.suit} ({card})"
            cause = f"holds {name} twice" if first == place else f"repeats {name} of {first}"
            whole = len(places) == len(DECK) and "card" not in place
            raise ParseError(f"{place}: {cause}" + "; a line --- starts the next deck" * whole)
        places[card.index] = place
    return (*(DECK[index] for index in places), *(c for c in DECK if c.index not in places))


def _notes(name: str, decks: list[_Written], titles: list[_Title]) -> tuple[str, ...]:
    readings = [each for deck in decks for each in deck]
    cards = sum(len(reading.cards) for _, reading in readings)
    several = f" in {len(decks):,} decks" if len(decks) > 1 else ""
    notes = [f"Read {_count(cards, 'card')}{several} from {name}."]
    if added := len(DECK) * len(decks) - cards:
        order = "spades, hearts, diamonds, clubs, ace to king"
        notes.append(f"Added {_count(added, 'missing card')} at the bottom: {order}.")
    skipped = [title for title in titles if not title.names_columns]
    notes += [f"Skipped {it.place} as a title: {it.text}." for it in skipped[:_TITLES_QUOTED]]
    if more := skipped[_TITLES_QUOTED:]:
        notes.append(f"Skipped {_count(len(more), 'more title')}, up to {more[-1].place}.")
    for header in [title for title in titles if title.names_columns][-1:]:
        notes.append(f"Read {header.place} as the names of the columns: {header.text}.")
    for place, first in [each for each in readings if each[1].numbered][:1]:
        notes.append(f"Read suits by number ({NUMBERING}): {place} gives {first.cards[0]}.")
    for place, first in [each for each in readings if each[1].left_out][:1]:
        notes.append(f"Left out points and other extras: {place} gives {first.cards[0]}.")
    return tuple(notes)


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
