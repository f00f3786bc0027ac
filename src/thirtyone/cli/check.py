"""`thirty-one check`: one student's bot, tried as a tournament would run it."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from os.path import abspath
from pathlib import Path

from rich.table import Table

from thirtyone.arena import BotFault, Limits
from thirtyone.arena.results import net_heading, net_text
from thirtyone.classroom.check import OPPONENTS, RARE, Check, Trial
from thirtyone.classroom.entrants import one_entrant
from thirtyone.classroom.tournament import STRIKES
from thirtyone.classroom.wording import files_text, position_text
from thirtyone.engine import Rules
from thirtyone.terminal.arena import figures_table
from thirtyone.terminal.console import make_console
from thirtyone.terminal.tournament import replay_command
from thirtyone.words.narration import count

from .contests import add_memory_flag, add_run_flags, keep_record, progress, scratch_folder
from .options import add_rule_flags, setup_of, whole_number

FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="the file, folder or zip that you will hand in")
    add(
        "--games",
        type=whole_number(1, 100_000),
        default=100,
        metavar="N",
        help="against each opponent (default: 100)",
    )
    add_run_flags(parser)
    add_memory_flag(parser)
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    setup, console = setup_of(arguments), make_console()
    limits = Limits(arguments.timeout, arguments.memory, entrant=True)
    with scratch_folder() as scratch:
        entrant = one_entrant(Path(abspath(arguments.path)), scratch)  # noqa: PTH100 (keeps links)
        if entrant.problem:
            print(f"Your bot would be out: it {entrant.problem}")
            return FAILED
        print(files_text(entrant), flush=True)
        check = Check(
            entrant.kind, arguments.games, arguments.seed, setup.rules, setup.starting_chips, limits
        )
        try:
            trials = _play(check, arguments.jobs)
        except BotFault as fault:
            console.print("\n".join(_failure(fault, check.seed)), soft_wrap=True)
            return FAILED
    console.print(_results(trials, setup.rules))
    met = sum((trial.met for trial in trials), Counter[str]())
    console.print(f"Its moves in rare positions: {', '.join(f'{k} {met[k]:,}' for k in RARE)}.")
    games = count(sum(2 * trial.pairing.decks for trial in trials), "game")
    console.print(
        f"Your bot would be entered. It made no fault in {games}, with seed {check.seed}."
    )
    return 0


def _play(check: Check, jobs: int) -> list[Trial]:
    trials = []
    with progress("Playing", len(OPPONENTS) + 1) as show, closing(check.trials(jobs)) as ended:
        for trial in ended:
            trials.append(trial)
            show(len(trials))
    return trials


def _failure(fault: BotFault, seed: int) -> Iterator[str]:
    record = fault.record
    if record is None or fault.hung:
        yield f"Your bot would be out: it {fault.cause}"
    else:
        yield f"Your bot would forfeit a game, and be out after {STRIKES}: it {fault.cause}"
    if "NotFoundError" in fault.cause:
        yield "If it needs other files of yours, check their folder, and hand them in too."
    if record:
        yield position_text(record.end().view(fault.bot))
        if len(record.players) > 2:
            yield "The stock is empty, which on a turn happens only with three players or more."
        if path := keep_record("check", record):
            yield f"To see the game: {replay_command(path)}"
        yield f"To repeat this check, add --seed {seed}"


def _results(trials: list[Trial], rules: Rules) -> Table:
    table = figures_table("Against", "Score", net_heading(rules))
    for trial in trials:
        if trial.opponent:
            score = trial.pairing.score().text(".0f")
            table.add_row(trial.opponent, score, net_text(trial.pairing.net, rules))
    return table
