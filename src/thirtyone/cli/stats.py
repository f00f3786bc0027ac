"""`thirty-one stats`."""

import argparse
import csv
import io
import json
import sys

from thirtyone.engine.setup import check_name
from thirtyone.store import Store
from thirtyone.words.stats import Stats

CSV_COLUMNS = (
    *("stakes", "kind", "name", "score", "games", "shown", "wins"),
    *("win_percent", "share_of_wins_percent", "net"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's games")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    parser.add_argument("--ascii", action="store_true", help="draw the charts in plain ASCII")


def run(arguments: argparse.Namespace) -> int:
    with Store.open() as store:
        stats = store.stats(None if arguments.player is None else check_name(arguments.player))
    if arguments.json:
        print(json.dumps(stats.as_json(), indent=2))
    elif arguments.csv:
        _print_csv(stats)
    else:
        from thirtyone.terminal.charts import stats_report
        from thirtyone.terminal.console import is_ascii, make_console

        console = make_console(arguments.ascii)
        console.print(stats_report(stats, width=console.width, ascii=is_ascii(console)))
    return 0


def _print_csv(stats: Stats) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # so that no name is lost to the locale
    writer = csv.DictWriter(sys.stdout, CSV_COLUMNS, lineterminator="\n")
    writer.writeheader()
    for stakes, section in (("money", stats.money), ("lives", stats.lives)):
        if not section.games:
            continue
        figures = section.as_json()
        rows = [
            {"kind": "total", "games": section.games},
            *({"kind": "ending", "name": how, "games": n} for how, n in section.endings.items()),
            *(
                row | {"kind": "player", "name": _as_text(row["name"])}
                for row in figures["players"]
            ),
            *(row | {"kind": "hand_value"} for row in figures["hand_values"]),
        ]
        writer.writerows(row | {"stakes": stakes} for row in rows)


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + name if name[0] in "=+-@" else name
