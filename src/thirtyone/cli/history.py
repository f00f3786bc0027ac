"""`thirty-one history`."""

import argparse

from thirtyone.store import Store
from thirtyone.terminal.charts import history_report
from thirtyone.terminal.console import make_console

from .options import whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit",
        type=whole_number(1),
        default=50,
        metavar="N",
        help="list the newest N matches (default: %(default)s)",
    )
    parser.add_argument("--ascii", action="store_true", help="draw in plain ASCII")


def run(arguments: argparse.Namespace) -> int:
    damaged: list[str] = []
    with Store.open() as store:
        matches = store.history(arguments.limit + 1, damaged=damaged.append)
    console = make_console(arguments.ascii)
    if matches or not damaged:
        console.print(history_report(matches[: arguments.limit]))
    for why in damaged:
        console.print(f"Not listed: {why}.")
    if matches and len(matches) + len(damaged) > arguments.limit:
        console.print(f"\nThere are older matches; --limit {matches[0].id} lists them all.")
    return 0
