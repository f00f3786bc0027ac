"""Choosing between the full-screen app and the plain prompts, for `play` and `resume`."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence

from thirtyone.plain import Keyboard, Prompts
from thirtyone.store import Store
from thirtyone.table import BotFailed, Table, Viewer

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

            return tui.run(store, table=table, ascii=keys.ascii, notes=notes)  # type: ignore[arg-type]
        keys.say(*notes)
        _run_prompts(Prompts(table, keys))
    except BotFailed as error:
        again = _command_to_resume(table) if isinstance(table, Table) else None
        raise Refusal(f"{error}; once it is mended: {again}" if again else str(error)) from None
    if again := _command_to_resume(table):
        keys.say(f"The match is saved. To go on: {again}")
    return 0


def _run_prompts(prompts: Prompts) -> None:
    # Dying of the signal would leave a hand on the screen, and skip the last try at saving.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        prompts.run()
    finally:
        signal.signal(signal.SIGTERM, before)


def _command_to_resume(table: Table) -> str | None:
    sight = table.sight(Viewer())
    if sight.match_id and sight.game and not sight.game.over and not table.unsaved:
        return f"thirty-one resume {sight.match_id}"
    return None


def open_start_screen(keys: Keyboard, store: Store | None) -> int:
    from thirtyone import tui

    try:
        return tui.run(store, ascii=keys.ascii)
    except BotFailed as error:  # of a match resumed from there
        raise Refusal(str(error)) from None
