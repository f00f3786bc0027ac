"""`thirty-one tournament`: a class's bots, each against the others."""

import argparse
import hashlib
import json
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from thirtyone.arena import Limits
from thirtyone.arena.entrants import find_entrants
from thirtyone.arena.ranking import Standing, ranking
from thirtyone.arena.tournament import Tournament
from thirtyone.engine import changed_rules
from thirtyone.files import recordfile
from thirtyone.store.database import data_folder
from thirtyone.terminal.console import make_console
from thirtyone.terminal.tournament import tournament_report

from .contests import INTERRUPTED, add_run_flags, figure, playing
from .options import add_rule_flags, terms_of, whole_number
from .spreadsheet import print_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="holds a NAME.py or a NAME/bot.py for each entrant")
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
    add(
        "--memory",
        type=whole_number(100, 2**20),
        default=1024,
        metavar="MB",
        help="how much an entrant may use, on Linux (default: 1024)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    terms, folder = terms_of(arguments), Path(os.path.realpath(arguments.folder))
    entrants, left_out = find_entrants(folder, arguments.ours)
    if left_out:
        print(f"Left out, as they hold no bot.py: {', '.join(left_out)}", file=sys.stderr)
    tournament = Tournament(
        entrants,
        arguments.games,
        arguments.seed,
        terms.rules,
        terms.chips or terms.rules.starting_chips,
        Limits(arguments.timeout, arguments.memory, muted=True, shared_folder=folder),
    )
    complete = _play(tournament, arguments.jobs)
    if not (complete or tournament.nets):
        print("Stopped before the first pair had finished.", file=sys.stderr)
        return INTERRUPTED
    standings = ranking(tournament)
    records = {each.name: path for each in standings if (path := _keep_record(each))}
    if arguments.json:
        print(json.dumps(_as_json(tournament, standings, records, complete), indent=2))
    elif arguments.csv:
        _print_csv(standings, records)
    else:
        console = make_console()
        for part in tournament_report(tournament, standings, records, complete, console.width):
            console.print(part, soft_wrap=isinstance(part, str))  # A command stays on one line.
    return 0 if complete else INTERRUPTED


def _play(tournament: Tournament, jobs: int) -> bool:
    """Whether it was played to the end."""
    games = len(tournament.pairs) * tournament.games_a_pair
    try:
        with playing(games) as show, closing(tournament.play(jobs)) as progress:
            for settled in progress:
                show(settled)
    except KeyboardInterrupt:
        return False
    return True


def _keep_record(standing: Standing) -> str | None:
    """The file is named by what it holds, so a run that repeats prints the same result."""
    if standing.fault is None or standing.fault.record is None:
        return None
    text = recordfile.dump([standing.fault.record]).encode()
    name = "".join(filter(str.isalnum, standing.name))[:40]
    path = data_folder() / "forfeits" / f"{name}-{hashlib.sha256(text).hexdigest()[:8]}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
    except OSError as error:
        print(f"{path} could not be saved: {error.strerror}", file=sys.stderr)
        return None
    return str(path)


def _as_json(
    tournament: Tournament, standings: list[Standing], records: dict[str, str], complete: bool
) -> dict[str, Any]:
    return {
        "complete": complete,
        "seed": tournament.seed,
        "games_a_pair": tournament.games_a_pair,
        "rules": changed_rules(tournament.rules),
        "entrants": [
            {
                "name": each.name,
                "net": figure(each.net),
                "places": each.places,
                "games": each.games,
                "forfeits": each.forfeits,
                "out": each.out,
                "cause": each.fault and each.fault.cause,
                "record": records.get(each.name),
                "against": {name: figure(net) for name, net in sorted(each.against.items())},
            }
            for each in standings
        ],
    }


def _print_csv(standings: list[Standing], records: dict[str, str]) -> None:
    rows = [
        {
            "name": each.name,
            **figure(each.net),
            "best_place": each.places[0],
            "worst_place": each.places[1],
            "games": each.games,
            "forfeits": each.forfeits,
            "cause": each.fault and each.fault.cause,
            "record": records.get(each.name),
            **{f"against {other.name}": None for other in standings},
            **{f"against {name}": round(net.mean, 4) for name, net in each.against.items()},
        }
        for each in standings
    ]
    print_csv(rows[0], rows)
