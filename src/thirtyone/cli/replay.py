"""`thirty-one replay`."""

import argparse
import sys
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from thirtyone.engine import STANDARD, Event, View
from thirtyone.files.record import Frame, GameRecord, frames
from thirtyone.terminal.console import Output
from thirtyone.terminal.prompts.board import linked_lists
from thirtyone.words import narration, results
from thirtyone.words.rules import rules_in_force

from .export import games_from
from .options import add_ascii_flag

KEYS = "Enter shows the next move; e and Enter the rest of the game; q and Enter quits."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="ID|FILE", help="a match listed by `history`, or a file from `export`"
    )
    add_ascii_flag(parser)
    parser.add_argument(
        "--show-lists",
        action="store_true",
        help="draw the stock and the discard pile as linked lists after every move",
    )


def run(arguments: argparse.Namespace) -> int:
    records, console = games_from(arguments.source), Output(arguments.ascii)
    stepping = sys.stdin.isatty() and sys.stdout.isatty()
    if stepping:
        console.print(KEYS, style="dim")
    answer = ""
    for record in records:
        lines, before = [*_heading(record)], None
        for step, frame in enumerate(frames(record)):
            lines += _told(frame.events[:1], frame)
            if arguments.show_lists:
                lines += linked_lists(console, before, frame.piles)
            lines += _told(frame.events[1:], frame)
            if ends_game := step == len(record.moves):
                lines += [Text(line, "bold") for line in _ending(records[0], record, frame.view)]
            pause = stepping and (record is not records[-1] if ends_game else answer != "e")
            # The Enter that ends a pause also ends the line.
            console.print(Text("\n").join(lines), end=" " if pause else "\n")
            if pause and (answer := _wait()) == "q":
                return 0
            lines, before = [], frame.piles
    return 0


def _wait() -> str:
    try:
        return input().strip().lower()[:1]
    except (EOFError, KeyboardInterrupt):
        print()
        return "q"


def _heading(record: GameRecord) -> Iterator[Text]:
    yield Text(f"\nGame {record.number}", "bold")
    if record.rules != STANDARD:
        yield from map(Text, rules_in_force(record.rules))
    for seat in sorted(record.stand_ins):
        yield Text(f"The computer stood in for {record.players[seat]}.")


def _ending(first: GameRecord, record: GameRecord, view: View) -> Sequence[str]:
    result = results.result(view, starting_chips=max(first.chips) if first.number == 1 else None)
    if result:
        return result.lines
    return [f"The game was cut short: {record.cut_short}"] * bool(record.cut_short)


def _told(events: Sequence[Event], frame: Frame) -> Iterator[Text]:
    view = frame.view
    for event in events:
        if sentence := narration.describe(event, view.players):
            line = Text(sentence, "bold" if event.kind in ("round", "knock") else "")
            if event.kind in ("stock", "take", "discard") and event.seat is not None:
                line.pad_right(40 - line.cell_len)
                line += Text("  ") + _hand(frame.seats[event.seat])
            yield line
        if event.kind in ("round", "end"):
            yield from _hands(frame)


def _hands(frame: Frame) -> Iterator[Text]:
    view = frame.view
    widest = max(map(cell_len, view.players))
    held = [narration.chips(chips, view.rules) for chips in view.chips]
    for seat in view.order:
        name = set_cell_size(view.players[seat], widest)
        yield Text.assemble(
            f"    {name}  {held[seat]:>{max(map(len, held))}}  ",
            _hand(frame.seats[seat]),
            ("" if seat in view.still_in else "  folded", "dim"),
        )


def _hand(view: View) -> Text:
    hand = Text()
    for card in view.hand:
        colour = "red" if card.suit in ("hearts", "diamonds") else ""
        hand.append(f"{narration.card_label(card):>3} ", colour)
    return hand.append(f" ({view.score})", "dim")
