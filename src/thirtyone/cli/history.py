"""`thirty-one history`."""

import argparse

from thirtyone.store import Store
from thirtyone.terminal.charts import history_report
from thirtyone.terminal.console import Output

from .options import add_ascii_flag, add_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--limit", "list the newest N matches", least=1, default=50)
    add_ascii_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    damaged: list[str] = []
    with Store.open() as store:
        matches = store.history(arguments.limit + 1, damaged=damaged.append)
    console = Output(arguments.ascii)
    if matches or not damaged:
        console.print(history_report(matches[: arguments.limit]))
    for why in damaged:
        console.print(f"Not listed: {why}.")
    if matches and len(matches) + len(damaged) > arguments.limit:
        console.print(f"\nThere are older matches; --limit {matches[0].id} lists them all.")
    return 0
