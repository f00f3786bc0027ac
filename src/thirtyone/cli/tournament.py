"""`thirty-one tournament`: a class's bots, each against the others."""

import argparse
import json
import sys
from contextlib import suppress
from typing import Any

from thirtyone.bots.external.confine import can_confine
from thirtyone.classroom import report, wording
from thirtyone.classroom.entrants import find_entrants
from thirtyone.classroom.entrants.unpacking import CODE_PAGES
from thirtyone.classroom.league import Row, league
from thirtyone.classroom.tournament import OPPONENTS, Tournament
from thirtyone.engine import changed_rules
from thirtyone.terminal.console import Output
from thirtyone.terminal.contests import tournament_report

from . import contests
from .contests import figure, keep_record, with_progress
from .options import INTERRUPTED, UsageError, add_number
from .spreadsheet import print_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=contests.full_path, metavar="FOLDER", help="the class's work, or its zip")
    add(
        "--with",
        dest="ours",
        type=lambda text: text.replace(",", " ").split(),
        action="extend",
        default=[],
        metavar="LEVELS",
        help="enter our bots too, such as medium,expert",
    )
    about = "how many each meets in a large class"
    add_number(parser, "--opponents", about, 2, 1000, default=OPPONENTS)
    add("--zip-encoding", choices=CODE_PAGES, help="if the names in a zip come out garbled")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    contests.add_class_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    pages, confined = arguments.report, not arguments.unconfined
    if confined and not can_confine():
        raise UsageError(
            "this system cannot keep bots from your files and the network, as Linux and macOS "
            "can; to run them all the same, add --unconfined"
        )
    if pages:
        report.prepare(pages)
    with contests.scratch_folder() as scratch:
        tournament = Tournament(
            find_entrants(arguments.folder, scratch, arguments.ours, pages, arguments.zip_encoding),
            *contests.terms(arguments, confined),
            sample_size=report.SAMPLE_SIZE if pages else 0,
            most_opponents=arguments.opponents,
        )
        games = len(tournament.pairs) * tournament.games
        with suppress(KeyboardInterrupt):
            with_progress("Playing", games, tournament.play(arguments.jobs))
    if not (tournament.complete or tournament.pairings):
        print("Stopped before the first pair had finished.", file=sys.stderr)
        return INTERRUPTED
    rows = league(tournament)
    _print_result(tournament, rows, arguments)
    if pages and tournament.complete:
        writing = report.write(tournament, rows, pages, arguments.jobs)
        with_progress("Writing the report", len(report.page_names(rows)), writing)
        print(f"The report is in {pages / report.INDEX}", file=sys.stderr)
    return 0 if tournament.complete else INTERRUPTED


def _print_result(tournament: Tournament, rows: list[Row], arguments: argparse.Namespace) -> None:
    games = {row.name: game for row in rows if row.faults and (game := row.faults[-1].game)}
    records = {name: path for name in games if (path := keep_record(name, games[name].record))}
    if arguments.json:
        print(json.dumps(_as_json(tournament, rows, records), indent=2))
    elif arguments.csv:
        lines = [_as_line(_fields(row, records), tournament, rows) for row in rows]
        print_csv(lines[0], lines)
    else:
        console = Output()
        for part in tournament_report(tournament, rows, records, console.width):
            console.print(part, soft_wrap=isinstance(part, str))  # A command stays on one line.
    sys.stdout.flush()
    for note in wording.notes(tournament, rows) if arguments.json or arguments.csv else ():
        print(note, file=sys.stderr)


def _as_json(tournament: Tournament, rows: list[Row], records: dict[str, str]) -> dict[str, Any]:
    return {
        "complete": tournament.complete,
        "seed": tournament.seed,
        "games_a_pair": tournament.games,
        "rules": changed_rules(tournament.rules),
        "entrants": [_fields(row, records) for row in rows],
    }


def _as_line(fields: dict[str, Any], tournament: Tournament, rows: list[Row]) -> dict[str, Any]:
    """An entrant's fields as columns."""
    line, against = dict[str, Any](), fields.pop("against")
    for field, value in fields.items():
        line.update(value if field == "net" else {field: value})
    line["plays_like"] = "; ".join(fields["plays_like"])
    line |= {"seed": tournament.seed, "games_a_pair": tournament.games}
    return line | {f"against {row.name}": against.get(row.name, {}).get("mean") for row in rows}


def _fields(row: Row, records: dict[str, str]) -> dict[str, Any]:
    return {
        "name": row.name,
        "id": row.entrant.id,
        "score": round(row.score.mean, 1),
        "score_margin": row.score.margin and round(row.score.margin, 1),
        "league_place": row.league_place,
        "net": figure(row.net),
        "late": row.entrant.late,
        "resubmitted": row.entrant.resubmitted,
        "games": row.games,
        "forfeits": row.forfeits,
        "out": row.out,
        "cause": row.faults[-1].cause if row.faults else None,
        "record": records.get(row.name),
        "plays_like": [other.name for other in row.plays_like],
        "against": {name: figure(each.net) for name, each in sorted(row.against.items())},
    }
