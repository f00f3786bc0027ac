"""`thirty-one arena`: computer players against each other."""

import argparse
import json
import sys
from collections.abc import Generator
from typing import Any

from thirtyone.arena import BotFault, Contest, Results, play_blocks
from thirtyone.bots import SPARRERS
from thirtyone.bots.external.bot import Limits
from thirtyone.engine import changed_rules
from thirtyone.engine.players import LEVELS
from thirtyone.terminal.console import Output
from thirtyone.terminal.contests import arena_report, replay_command

from .contests import add_run_flags, figure, keep_record, with_progress
from .options import INTERRUPTED, UsageError, add_number, setup_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = f"{', '.join(LEVELS + SPARRERS)}, or path/to/bot.py[:Class]"
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"2 to 9 of: {kinds}")
    add_number(parser, "--games", "how many", 1, 10**12, default=2000)
    warmup = "unscored games at the start of each block, for bots that learn"
    add_number(parser, "--warmup", warmup, 0, 100_000, default=0)
    add_run_flags(parser)
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    setup = setup_of(arguments)
    contest = Contest(
        tuple(arguments.bots),
        games=arguments.games,
        seed=arguments.seed,
        rules=setup.rules,
        chips=setup.chips,
        warmup=arguments.warmup,
        limits=Limits(seconds=arguments.timeout),
    )
    results, complete = Results.empty(len(contest.kinds)), False

    def play() -> Generator[int, None, None]:
        for block in play_blocks(contest, arguments.jobs):
            results.merge(block)
            yield results.games

    try:
        with_progress("Playing", contest.decks * len(contest.kinds), play())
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
        Output().print(arena_report(contest, results, complete))
    return 0 if complete else INTERRUPTED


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
