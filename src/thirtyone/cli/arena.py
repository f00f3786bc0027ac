"""`thirty-one arena`: computer players against each other."""

import argparse
import json
import sys
from contextlib import closing
from typing import Any

from thirtyone.arena import BotFault, Contest, Limits, Results, play_blocks
from thirtyone.bots import SPARRERS
from thirtyone.engine import changed_rules
from thirtyone.engine.players import LEVELS
from thirtyone.terminal.arena import arena_report
from thirtyone.terminal.console import make_console
from thirtyone.terminal.tournament import replay_command

from .contests import add_run_flags, figure, keep_record, progress
from .options import INTERRUPTED, UsageError, add_rule_flags, setup_of, whole_number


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
    add_run_flags(parser)
    add("--json", action="store_true", help="print the result as JSON")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    setup = setup_of(arguments)
    contest = Contest(
        tuple(f"{bot}:" if bot.lower().endswith(".py") else bot for bot in arguments.bots),
        games=arguments.games,
        seed=arguments.seed,
        rules=setup.rules,
        chips=setup.chips,
        warmup=arguments.warmup,
        limits=Limits(seconds=arguments.timeout),
    )
    results, complete = Results.empty(len(contest.kinds)), False
    try:
        _play(contest, arguments.jobs, results)
        complete = True
    except KeyboardInterrupt:
        if not results.games:
            print("Stopped before the first block of games was over.", file=sys.stderr)
            return INTERRUPTED
    except BotFault as fault:
        name = contest.names[fault.bot]
        path = keep_record(name, fault.record) if fault.record else None
        replay = f"; to see the game: {replay_command(path)}" if path else ""
        raise UsageError(f"{name} {fault.cause}{replay}") from None
    if arguments.json:
        print(json.dumps(_as_json(contest, results, complete), indent=2))
    else:
        make_console().print(arena_report(contest, results, complete))
    return 0 if complete else INTERRUPTED


def _play(contest: Contest, jobs: int, results: Results) -> None:
    games = contest.decks * len(contest.kinds)
    with progress("Playing", games) as show, closing(play_blocks(contest, jobs)) as blocks:
        for block in blocks:
            results.merge(block)
            show(results.games)


def _as_json(contest: Contest, results: Results, complete: bool) -> dict[str, Any]:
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
