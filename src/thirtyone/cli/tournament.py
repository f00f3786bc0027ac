"""`thirty-one tournament`: a class's bots, each against the others."""

import argparse
import json
import sys
from contextlib import closing, suppress
from os.path import realpath
from pathlib import Path
from typing import Any, get_args

from thirtyone.arena import Limits
from thirtyone.classroom import report
from thirtyone.classroom.entrants import find_entrants
from thirtyone.classroom.ranking import Order, Row, ranking
from thirtyone.classroom.tournament import Tournament
from thirtyone.engine import changed_rules
from thirtyone.terminal.console import make_console
from thirtyone.terminal.tournament import tournament_report

from .contests import add_memory_flag, add_run_flags, figure, keep_record, progress, scratch_folder
from .options import INTERRUPTED, Refusal, add_rule_flags, setup_of, whole_number
from .spreadsheet import print_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        type=_full_path,
        metavar="FOLDER",
        help="what the class handed in, such as a download from Canvas or Moodle, or its zip",
    )
    add(
        "--with",
        dest="ours",
        type=lambda text: text.replace(",", " ").split(),
        action="extend",
        default=[],
        metavar="LEVELS",
        help="enter our bots too, such as medium,expert",
    )
    add("--games", type=whole_number(1), default=200, metavar="N", help="a pair (default: 200)")
    add_run_flags(parser)
    add_memory_flag(parser)
    add(
        "--rank",
        choices=get_args(Order),
        help="the order of the rows (default: league, but money for --json and --csv)",
    )
    add(
        "--report",
        type=_full_path,
        metavar="FOLDER",
        help="write pages there: the league, and one to hand back to each student",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_rule_flags(parser)


def _full_path(text: str) -> Path:
    return Path(realpath(text))  # `Path.resolve` raises RuntimeError for a loop of links


def run(arguments: argparse.Namespace) -> int:
    setup, pages = setup_of(arguments), arguments.report
    if pages == arguments.folder:
        raise Refusal("--report needs a folder of its own, apart from the class's")
    with scratch_folder() as scratch:
        tournament = Tournament(
            find_entrants(arguments.folder, scratch, arguments.ours, ignore=pages),
            arguments.games,
            arguments.seed,
            setup.rules,
            setup.starting_chips,
            Limits(arguments.timeout, arguments.memory, entrant=True),
            sample_size=report.SAMPLE_SIZE if pages else 0,
        )
        if pages:
            report.prepare(pages)
        _play(tournament, arguments.jobs)
    if not (tournament.complete or tournament.pairings):
        print("Stopped before the first pair had finished.", file=sys.stderr)
        return INTERRUPTED
    _print_result(tournament, arguments)
    if not tournament.complete:
        return INTERRUPTED
    if pages:
        _write_report(tournament, arguments.rank or "league", pages, arguments.jobs)
    return 0


def _play(tournament: Tournament, jobs: int) -> None:
    games = len(tournament.pairs) * tournament.games_a_pair
    with (
        suppress(KeyboardInterrupt),
        progress("Playing", games) as show,
        closing(tournament.play(jobs)) as settled,
    ):
        for games in settled:
            show(games)


def _print_result(tournament: Tournament, arguments: argparse.Namespace) -> None:
    for_a_program = arguments.json or arguments.csv
    rows = ranking(tournament, arguments.rank or ("money" if for_a_program else "league"))
    games = {row.name: game for row in rows if row.faults and (game := row.faults[-1].game)}
    records = {name: path for name in games if (path := keep_record(name, games[name].record))}
    if arguments.json:
        print(json.dumps(_as_json(tournament, rows, records), indent=2))
    elif arguments.csv:
        _print_csv(rows, records)
    else:
        console = make_console()
        for part in tournament_report(tournament, rows, records, console.width):
            console.print(part, soft_wrap=isinstance(part, str))  # A command stays on one line.
    sys.stdout.flush()


def _write_report(tournament: Tournament, order: Order, folder: Path, jobs: int) -> None:
    rows = ranking(tournament, order)
    with (
        progress("Writing the report", len(report.students(rows))) as show,
        closing(report.write(tournament, rows, folder, jobs)) as pages,
    ):
        for done, _ in enumerate(pages, 1):
            show(done)
    print(f"The report is in {folder / report.INDEX}", file=sys.stderr)


def _as_json(tournament: Tournament, rows: list[Row], records: dict[str, str]) -> dict[str, Any]:
    return {
        "complete": tournament.complete,
        "seed": tournament.seed,
        "games_a_pair": tournament.games_a_pair,
        "rules": changed_rules(tournament.rules),
        "entrants": [
            {
                "name": row.name,
                "net": figure(row.net),
                "places": row.places,
                "games": row.games,
                "forfeits": row.forfeits,
                "out": row.out,
                "cause": row.faults[-1].cause if row.faults else None,
                "record": records.get(row.name),
                "against": {name: figure(net) for name, net in sorted(row.against.items())},
                "league_place": row.league_place,
                **row.tally,
                "identical_to": row.identical_to,
            }
            for row in rows
        ],
    }


def _print_csv(rows: list[Row], records: dict[str, str]) -> None:
    lines = [
        {
            "name": row.name,
            **figure(row.net),
            "best_place": row.places[0],
            "worst_place": row.places[1],
            "games": row.games,
            "forfeits": row.forfeits,
            "cause": row.faults[-1].cause if row.faults else None,
            "record": records.get(row.name),
            **{f"against {other.name}": None for other in rows},
            **{f"against {name}": round(net.mean, 4) for name, net in row.against.items()},
            "league_place": row.league_place,
            **row.tally,
            "identical_to": "; ".join(row.identical_to),
        }
        for row in rows
    ]
    print_csv(lines[0], lines)
