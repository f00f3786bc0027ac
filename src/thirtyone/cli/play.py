"""`thirty-one [play]`: a new match, and the choice of a screen for any table."""

import argparse
import os
import signal
import sys
from contextlib import nullcontext

from thirtyone.engine import ChosenOptions, Player
from thirtyone.engine.players import LEVELS, default_players, parse_players
from thirtyone.store import Store
from thirtyone.table import BotFailed, Table
from thirtyone.terminal.opening import new_match
from thirtyone.terminal.prompts.keyboard import BadLine, Keyboard, Leave
from thirtyone.terminal.prompts.prompts import Prompts

from .options import (
    UsageError,
    add_ascii_flag,
    add_deal_flags,
    add_option_flags,
    choices_of,
    quick_imports,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        metavar="LIST|N",
        help=f"as in Alice,Bob:expert. A name is a person; Name:level is the computer "
        f"({', '.join(LEVELS)}) and Name:bot.py:Class your own bot. N is you and N-1 computers",
    )
    add_deal_flags(parser)
    parser.add_argument("--no-save", action="store_true", help="keep no record of the match")
    add_screen_flags(parser, lists=True)
    parser.add_argument("--version", action="store_true", help="print the version")
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.version:
        from importlib.metadata import version

        print(f"thirty-one {version('thirty-one')}")
        return 0
    with nullcontext() if arguments.no_save else Store.open() as store:
        try:
            table = _table(arguments, store)
        except (Leave, KeyboardInterrupt):
            print()
            return 0
        return play_at(table, store, arguments)


def _table(arguments: argparse.Namespace, store: Store | None) -> Table | None:
    """The one that the flags and any questions come to, or None for the app's start screen."""
    choices = choices_of(arguments)
    if arguments.show_lists:
        choices = ChosenOptions({**choices.chosen, "open_hands": True})
    _ = choices.setup  # refuses what cannot work together, before any question is asked
    deal, usual = {"deck": arguments.deck, "seed": arguments.seed}, default_players()
    players = None if arguments.players is None else parse_players(arguments.players)
    set_up = bool(choices.chosen or players) or any(each is not None for each in deal.values())
    if wants_app(arguments):
        return new_match(choices, players or usual, store, **deal) if set_up else None
    if not sys.stdin.isatty():
        return new_match(choices, players or [Player(each.name) for each in usual], store, **deal)
    keys = Keyboard(arguments.ascii)
    keys.say("Thirty-One", style="bold")
    if players:
        return new_match(choices, players, store, **deal)
    if arguments.deck is not None:
        from thirtyone.files.deckfile import read_deck_file

        read_deck_file(arguments.deck)  # so that a bad one is refused before the questions
    from thirtyone.terminal.prompts.questions import ask_for_table

    return ask_for_table(keys, choices, store, set_up=set_up, **deal)


def add_screen_flags(parser: argparse.ArgumentParser, *, lists: bool = False) -> None:
    parser.add_argument("--plain", action="store_true", help="prompts, not the full-screen table")
    add_ascii_flag(parser)
    parser.set_defaults(show_lists=False)
    if lists:
        about = "draw the piles as linked lists after every move; implies --plain and open hands"
        parser.add_argument("--show-lists", action="store_true", help=about)


def wants_app(arguments: argparse.Namespace) -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    plain = arguments.plain or arguments.show_lists
    return sys.stdin.isatty() and sys.stdout.isatty() and not dumb and not plain


def play_at(table: Table | None, store: Store | None, arguments: argparse.Namespace) -> int:
    """With no `table`, the app opens at its start screen."""
    keys = Keyboard(arguments.ascii)
    # Dying of the signal would leave a hand on the screen, and skip the last try at saving.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        if not table or wants_app(arguments):
            with quick_imports():
                from thirtyone.terminal.app import run
            return run(store, table, keys.console)
        Prompts(table, keys, show_lists=arguments.show_lists).run()
    except (BotFailed, BadLine) as error:
        way = "once it is mended" if isinstance(error, BotFailed) else "to go on from there"
        command = table.resume_command if table else None
        raise UsageError(f"{error}; {way}: {command}" if command else str(error)) from None
    finally:
        signal.signal(signal.SIGTERM, before)
    if table.resume_command:
        keys.say(f"The match is saved. To go on: {table.resume_command}")
    return 0
