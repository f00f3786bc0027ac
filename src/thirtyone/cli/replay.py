"""`thirty-one replay`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from thirtyone.engine import STANDARD, Event, View
from thirtyone.files.record import Frame, GameRecord, frames
from thirtyone.terminal.console import is_ascii, make_console
from thirtyone.words import narration, results
from thirtyone.words.lists import lists
from thirtyone.words.rules import rules_in_force

from .export import games_from

KEYS = "Enter shows the next move; e and Enter the rest of the game; q and Enter quits."


class _Style(NamedTuple):
    ascii: bool
    show_lists: bool
    width: int
    starting_chips: int | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="ID|FILE", help="a match listed by `history`, or a file from `export`"
    )
    parser.add_argument("--ascii", action="store_true", help="write cards as AS and 10H")
    parser.add_argument(
        "--show-lists",
        action="store_true",
        help="draw the stock and the discard pile as linked lists after every move",
    )


def run(arguments: argparse.Namespace) -> int:
    records = games_from(arguments.source)
    console = make_console(arguments.ascii)
    stepping = sys.stdin.isatty() and sys.stdout.isatty()
    if stepping:
        console.print(KEYS, style="dim")
    starting_chips = max(records[0].chips) if records[0].number == 1 else None
    style = _Style(is_ascii(console), arguments.show_lists, console.width, starting_chips)
    for record in records:
        answer = ""
        for lines, ends_game in _steps(record, style):
            pause = stepping and (record is not records[-1] if ends_game else answer != "e")
            # The Enter that ends a pause also ends the line.
            console.print(Text("\n").join(lines), end=" " if pause else "\n")
            if pause and (answer := _wait()) == "q":
                return 0
    return 0


def _wait() -> str:
    try:
        return input().strip().lower()[:1]
    except (EOFError, KeyboardInterrupt):
        print()
        return "q"


def _steps(record: GameRecord, style: _Style) -> Iterator[tuple[list[Text], bool]]:
    """The lines for the deal and then for each move, and whether they are the game's last."""
    lines = [Text(), Text(f"Game {record.number}", "bold")]
    if record.rules != STANDARD:
        lines += map(Text, rules_in_force(record.rules))
    lines += [
        Text(f"The computer stood in for {name}.")
        for seat, name in enumerate(record.players)
        if seat in record.stand_ins
    ]
    before = None
    for frame in frames(record):
        lines += _told(frame.events[:1], frame, style.ascii)
        if style.show_lists:
            lines += map(_marked, lists(before, frame.piles, ascii=style.ascii, width=style.width))
        lines += _told(frame.events[1:], frame, style.ascii)
        ending = results.result(frame.view, starting_chips=style.starting_chips)
        yield (
            [*lines, *(Text(sentence, "bold") for sentence in (ending.lines if ending else ()))],
            bool(ending),
        )
        lines, before = [], frame.piles
    if record.cut_short:
        yield [Text(f"The game was cut short: {record.cut_short}", "bold")], True


def _told(events: Sequence[Event], frame: Frame, ascii: bool) -> Iterator[Text]:
    view = frame.view
    for event in events:
        if sentence := narration.describe(event, view.players, ascii=ascii):
            line = Text(sentence, "bold" if event.kind in ("round", "knock") else "")
            if event.kind in ("stock", "take", "discard") and event.seat is not None:
                line.pad_right(40 - line.cell_len)
                line += Text("  ") + _hand(frame.seats[event.seat], ascii)
            yield line
        if event.kind in ("round", "end"):
            yield from _hands(frame, ascii)


def _marked(line: str) -> Text:
    text = Text(line)
    text.highlight_regex(r"\[.*?\]", "reverse")
    return text


def _hands(frame: Frame, ascii: bool) -> Iterator[Text]:
    view = frame.view
    widest = max(map(cell_len, view.players))
    held = [narration.chips(chips, view.rules) for chips in view.chips]
    for seat in view.order:
        name = set_cell_size(view.players[seat], widest)
        yield Text.assemble(
            f"    {name}  {held[seat]:>{max(map(len, held))}}  ",
            _hand(frame.seats[seat], ascii),
            ("" if seat in view.still_in else "  folded", "dim"),
        )


def _hand(view: View, ascii: bool) -> Text:
    hand = Text()
    for card in view.hand:
        colour = "red" if card.suit in ("hearts", "diamonds") else ""
        hand.append(f"{narration.card_label(card, ascii=ascii):>3} ", colour)
    return hand.append(f" ({view.score})", "dim")
