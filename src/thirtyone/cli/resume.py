"""`thirty-one resume [ID]`: on from the move where a match stopped."""

import argparse

from thirtyone.store import Store
from thirtyone.table import Viewer, resume

from .options import UsageError, whole_number
from .play import add_screen_flags, play_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        nargs="?",
        type=whole_number(1),
        help="a match listed by `history` (default: the latest unfinished one)",
    )
    add_screen_flags(parser, lists=True)


def run(arguments: argparse.Namespace) -> int:
    with Store.open() as store:
        table = resume(store, arguments.id)
        state = table.state(Viewer())
        if arguments.show_lists and not state.piles:
            raise UsageError(
                f"--show-lists shows hidden cards, and match {state.match_id} was not begun "
                "with --open-hands"
            )
        table.tell(f"Resuming match {state.match_id}.")
        return play_at(table, store, arguments)
