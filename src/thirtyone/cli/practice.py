"""`thirty-one learn`, `ladder`, `daily` and `puzzles`."""

import argparse
import datetime

from thirtyone.engine import quote
from thirtyone.store import Store
from thirtyone.terminal.opening import practise

from .play import add_screen_flags, play_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(date=None, habit=None)
    if parser.get_default("command") == "daily":
        about = "the deal of that day (default: today)"
        parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help=about)
    if parser.get_default("command") == "puzzles":
        about = 'only those on one habit, such as "knocking early"; by itself, on your costliest'
        parser.add_argument("--habit", nargs="?", const="", type=str.lower, help=about)
    parser.add_argument(
        "--player", metavar="NAME", help="whose progress it is (default: who last played alone)"
    )
    add_screen_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    with Store.open() as store:
        habit = arguments.habit or ""
        name = "habit" if arguments.habit == "" else arguments.command
        table = practise(name, store, arguments.player, date=arguments.date, habit=habit)
        return play_at(table, store, arguments)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"must be a day of the calendar, as YYYY-MM-DD, not {quote(text)}"
        ) from None
