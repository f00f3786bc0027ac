"""`thirty-one arena`: computer players against each other."""

import argparse
import json
import secrets
import sys
import tempfile
from contextlib import closing
from typing import Any

from rich.progress import MofNCompleteColumn, Progress

from thirtyone.arena import BotFault, Contest, Estimate, Results, play_blocks
from thirtyone.bots import SPARRERS
from thirtyone.engine import changed_rules
from thirtyone.engine.setup import LEVELS
from thirtyone.files import recordfile
from thirtyone.terminal.arena import arena_report
from thirtyone.terminal.console import make_console

from .options import Refusal, add_rule_flags, rules_of, terms_of, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = f"{', '.join(LEVELS + SPARRERS)}, or path/to/bot.py:Class"
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"2 to 9 of: {kinds}")
    add("--games", type=whole_number(1), default=2000, metavar="N", help="how many (default: 2000)")
    add(
        "--warmup",
        type=whole_number(0, 100_000),
        default=0,
        metavar="N",
        help="unscored games at the start of each block, for bots that learn",
    )
    add("--seed", type=whole_number(0, 2**63 - 1), metavar="N", help="repeat a run exactly")
    add("--jobs", type=whole_number(1, 1024), metavar="N", help="processes (default: one a core)")
    add(
        "--timeout",
        type=whole_number(1, 86_400),
        default=10,
        metavar="SECONDS",
        help="how long a bot may take over a move (default: 10)",
    )
    add("--json", action="store_true", help="print the result as JSON")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    contest = Contest(
        tuple(arguments.bots),
        games=arguments.games,
        seed=secrets.randbelow(10**9) if arguments.seed is None else arguments.seed,
        rules=rules_of(arguments),
        chips=terms_of(arguments).chips,
        warmup=arguments.warmup,
        patience=arguments.timeout,
    )
    results, complete = Results.empty(len(contest.kinds)), False
    try:
        _play(contest, arguments.jobs, results)
        complete = True
    except KeyboardInterrupt:
        if not results.games:
            print("Stopped before the first block of games was over.", file=sys.stderr)
            return 130
    except BotFault as fault:
        raise Refusal(fault.message + _keep_record(fault)) from None
    if arguments.json:
        print(json.dumps(_as_json(contest, results, complete), indent=2))
    else:
        make_console().print(arena_report(contest, results, complete))
    return 0 if complete else 130


def _play(contest: Contest, jobs: int | None, results: Results) -> None:
    console = make_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with progress, closing(play_blocks(contest, jobs)) as blocks:
        bar = progress.add_task("Playing", total=contest.decks * len(contest.kinds))
        for block in blocks:
            results.merge(block)
            progress.advance(bar, block.games)


def _keep_record(fault: BotFault) -> str:
    if fault.record is None:
        return ""
    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="thirty-one-", suffix=".json", delete=False
        ) as file:
            file.write(recordfile.dump([fault.record]))
    except OSError as error:
        return f"; the game could not be saved: {error.strerror}"
    return f"; to see the game: thirty-one replay {file.name}"


def _as_json(contest: Contest, results: Results, complete: bool) -> dict[str, Any]:
    def figure(estimate: Estimate) -> dict[str, float | None]:
        mean, margin = estimate
        return {"mean": round(mean, 4), "margin": margin and round(margin, 4)}

    return {
        "games": results.games,
        "complete": complete,
        "seed": contest.seed,
        "warmup": contest.warmup,
        "rules": changed_rules(contest.rules),
        "bots": [
            {
                "name": name,
                "net": figure(results.net(bot)),
                "win_percent": figure(results.win_percent(bot)),
            }
            for bot, name in enumerate(contest.names)
        ],
        "endings": dict(sorted(results.endings.items())),
        "hand_values": [
            {
                "score": points,
                "shown": shown,
                "wins": results.won_with[points],
                "win_percent": round(100 * results.won_with[points] / shown, 1),
            }
            for points, shown in sorted(results.shown.items())
        ],
    }
