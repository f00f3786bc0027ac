"""`thirty-one learn`, `ladder`, `daily` and `puzzles`."""

import argparse
import datetime

from thirtyone import practice
from thirtyone.engine import quote
from thirtyone.store import Store
from thirtyone.terminal.console import make_console
from thirtyone.terminal.prompts import Keyboard

from .screens import add_screen_flags, open_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(date=None)
    if parser.get_default("command") == "daily":
        about = "the deal of that day (default: today)"
        parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help=about)
    parser.add_argument(
        "--player", metavar="NAME", help="whose progress it is (default: who last played alone)"
    )
    add_screen_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    return practise(arguments.command, arguments, arguments.date)


def practise(name: str, arguments: argparse.Namespace, date: datetime.date | None = None) -> int:
    keys = Keyboard(make_console(arguments.ascii))
    with Store.open() as store:
        player = practice.last_player(store) if arguments.player is None else arguments.player
        table = practice.open_table(name, player, store, date=date)
        return open_table(arguments, keys, store, table)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"must be a day of the calendar, as YYYY-MM-DD, not {quote(text)}"
        ) from None
