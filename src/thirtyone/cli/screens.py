"""Choosing between the full-screen app and the plain prompts."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence

from thirtyone.store import Store
from thirtyone.table import BotFailed, Table
from thirtyone.terminal.prompts import Keyboard, Prompts

from .options import UsageError


def add_screen_flags(parser: argparse.ArgumentParser, *, lists: bool = False) -> None:
    parser.add_argument("--plain", action="store_true", help="prompts, not the full-screen table")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    parser.set_defaults(show_lists=False)
    if lists:
        about = "draw the piles as linked lists after every move; implies --plain and open hands"
        parser.add_argument("--show-lists", action="store_true", help=about)


def wants_app(arguments: argparse.Namespace, keys: Keyboard) -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    plain = arguments.plain or arguments.show_lists
    return keys.typed and sys.stdout.isatty() and not dumb and not plain


def open_table(
    arguments: argparse.Namespace,
    keys: Keyboard,
    store: Store | None,
    table: Table,
    notes: Sequence[str] = (),
) -> int:
    """Play at `table`, after the `notes`."""
    try:
        if wants_app(arguments, keys):
            from thirtyone.terminal import app

            return app.run(store, table=table, ascii=keys.ascii, notes=notes)
        keys.say(*notes)
        _run_prompts(Prompts(table, keys, show_lists=arguments.show_lists))
    except BotFailed as error:
        mend = f"; once it is mended: {table.resume_command}" * bool(table.resume_command)
        raise UsageError(f"{error}{mend}") from None
    if table.resume_command:
        keys.say(f"The match is saved. To go on: {table.resume_command}")
    return 0


def _run_prompts(prompts: Prompts) -> None:
    # Dying of the signal would leave a hand on the screen, and skip the last try at saving.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        prompts.run()
    finally:
        signal.signal(signal.SIGTERM, before)


def open_start_screen(keys: Keyboard, store: Store | None) -> int:
    from thirtyone.terminal import app

    try:
        return app.run(store, ascii=keys.ascii)
    except BotFailed as error:  # of a match resumed from there
        raise UsageError(str(error)) from None
