"""`thirty-one tournament`: a class's bots, each against the others."""

import argparse
import json
import sys
from contextlib import closing, suppress
from os.path import realpath
from pathlib import Path
from typing import Any

from thirtyone.arena import Limits
from thirtyone.classroom import report
from thirtyone.classroom.entrants import find_entrants
from thirtyone.classroom.league import Row, league
from thirtyone.classroom.tournament import Tournament
from thirtyone.engine import changed_rules
from thirtyone.terminal.console import make_console
from thirtyone.terminal.tournament import tournament_report

from .contests import add_memory_flag, add_run_flags, figure, keep_record, progress, scratch_folder
from .options import INTERRUPTED, add_rule_flags, setup_of, whole_number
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
    if pages:
        report.prepare(pages)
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
        _play(tournament, arguments.jobs)
    if not (tournament.complete or tournament.pairings):
        print("Stopped before the first pair had finished.", file=sys.stderr)
        return INTERRUPTED
    rows = league(tournament)
    _print_result(tournament, rows, arguments)
    if not tournament.complete:
        return INTERRUPTED
    if pages:
        _write_report(tournament, rows, pages, arguments.jobs)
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


def _print_result(tournament: Tournament, rows: list[Row], arguments: argparse.Namespace) -> None:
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


def _write_report(tournament: Tournament, rows: list[Row], folder: Path, jobs: int) -> None:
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
            _fields(row, records)
            | {"against": {name: figure(each.net) for name, each in sorted(row.against.items())}}
            for row in rows
        ],
    }


def _print_csv(rows: list[Row], records: dict[str, str]) -> None:
    lines = []
    for row in rows:
        line: dict[str, object] = {}
        for field, value in _fields(row, records).items():
            line |= value if field == "net" else {field: value}
        line["identical_to"] = "; ".join(row.identical_to)
        for other in rows:
            met = row.against.get(other.name)
            line[f"against {other.name}"] = met and round(met.net.mean, 4)
        lines.append(line)
    print_csv(lines[0], lines)


def _fields(row: Row, records: dict[str, str]) -> dict[str, Any]:
    return {
        "name": row.name,
        "score": round(row.score.mean, 1),
        "score_margin": row.score.margin and round(row.score.margin, 1),
        "league_place": row.league_place,
        "net": figure(row.net),
        "games": row.games,
        "forfeits": row.forfeits,
        "out": row.out,
        "cause": row.faults[-1].cause if row.faults else None,
        "record": records.get(row.name),
        "identical_to": row.identical_to,
    }
