"""`thirty-one stats`."""

import argparse
import json
from collections.abc import Iterator

from thirtyone.engine.players import check_name
from thirtyone.stats.games import Stats
from thirtyone.store import Store
from thirtyone.terminal.charts import StatsReport
from thirtyone.terminal.console import Output

from .options import add_ascii_flag
from .spreadsheet import print_csv

CSV_COLUMNS = (
    *("stakes", "kind", "name", "score", "games", "shown", "wins"),
    *("win_percent", "share_of_wins_percent", "net", "level"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's games")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_ascii_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    with Store.open() as store:
        stats = store.stats(None if arguments.player is None else check_name(arguments.player))
    if arguments.json:
        print(json.dumps(stats.as_json(), indent=2))
    elif arguments.csv:
        print_csv(CSV_COLUMNS, _rows(stats))
    else:
        Output(arguments.ascii).print(StatsReport(stats))
    return 0


def _rows(stats: Stats) -> Iterator[dict[str, object]]:
    for stakes, section in (("money", stats.money), ("lives", stats.lives)):
        if not section.games:
            continue
        figures = section.as_json()
        rows = [
            {"kind": "total", "games": section.games},
            *({"kind": "ending", "name": how, "games": n} for how, n in section.endings.items()),
            *(row | {"kind": "player"} for row in figures["players"]),
            *(row | {"kind": "hand_value"} for row in figures["hand_values"]),
        ]
        yield from (row | {"stakes": stakes} for row in rows)
