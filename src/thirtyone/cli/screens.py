"""Choosing between the full-screen app and the plain prompts, for `play` and `resume`."""

import argparse
import os
import sys
from collections.abc import Sequence

from thirtyone.plain import Keyboard, Prompts
from thirtyone.store import Store
from thirtyone.table.old import BotFailed, Table

from .options import Refusal


def add_screen_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="prompts, not the full-screen table")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def wants_app(arguments: argparse.Namespace, keys: Keyboard) -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return keys.typed and sys.stdout.isatty() and not dumb and not arguments.plain


def open_table(
    arguments: argparse.Namespace,
    keys: Keyboard,
    store: Store | None,
    table: Table,
    notes: Sequence[str] = (),
) -> int:
    """Play at `table`, after telling the players the `notes`."""
    try:
        if wants_app(arguments, keys):
            from thirtyone import tui

            return tui.run(store, table=table, ascii=keys.ascii, notes=notes)
        keys.say(*notes)
        Prompts(table, keys, store).run()
    except BotFailed as error:
        again = f"; once it is mended: thirty-one resume {table.match_id}" if table.saved else ""
        raise Refusal(f"{error}{again}") from None
    return 0


def open_start_screen(keys: Keyboard, store: Store | None) -> int:
    from thirtyone import tui

    try:
        return tui.run(store, ascii=keys.ascii)
    except BotFailed as error:  # of a match resumed from there
        raise Refusal(str(error)) from None
