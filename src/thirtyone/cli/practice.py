"""What `learn`, `ladder`, `daily` and `puzzles` share."""

import argparse
import datetime

from thirtyone import practice
from thirtyone.plain import Keyboard
from thirtyone.store import Store
from thirtyone.terminal.console import make_console

from .screens import add_screen_flags, open_table


def add_practice_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--player", metavar="NAME", help="whose progress it is (default: who last played alone)"
    )
    add_screen_flags(parser)


def practise(name: str, arguments: argparse.Namespace, date: datetime.date | None = None) -> int:
    keys = Keyboard(make_console(arguments.ascii))
    with Store.open() as store:
        player = practice.last_player(store) if arguments.player is None else arguments.player
        table = practice.open_table(name, player, store, date=date)
        return open_table(arguments, keys, store, table)
