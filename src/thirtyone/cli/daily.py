"""`thirty-one daily`."""

import argparse
import datetime

from thirtyone.engine import quote

from .practice import add_practice_flags, practise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--date", type=_date, metavar="YYYY-MM-DD", help="the deal of that day (default: today)"
    )
    add_practice_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    return practise("daily", arguments, arguments.date)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"must be a day of the calendar, as YYYY-MM-DD, not {quote(text)}"
        ) from None
