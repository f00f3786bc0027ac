"""What `arena` and `tournament` share."""

import argparse
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import MofNCompleteColumn, Progress

from thirtyone.arena import CORES, Estimate, WorkerLost
from thirtyone.terminal.console import make_console

from .options import Refusal, whole_number

INTERRUPTED = 130


def add_run_flags(parser: argparse.ArgumentParser) -> None:
    """--seed, --jobs and --timeout."""
    add = parser.add_argument
    add(
        "--seed",
        type=whole_number(0, 2**63 - 1),
        default=secrets.randbelow(10**9),
        metavar="N",
        help="repeat a run exactly",
    )
    add(
        "--jobs",
        type=whole_number(1, 1024),
        default=CORES,
        metavar="N",
        help="processes (default: one a core)",
    )
    add(
        "--timeout",
        type=whole_number(1, 86_400),
        default=10,
        metavar="SECONDS",
        help="how long a bot may take over a move (default: 10)",
    )


@contextmanager
def playing(games: int) -> Iterator[Callable[[int], None]]:
    """A progress bar, if there is a terminal to show it, to be told how many games are done."""
    console = make_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar = progress.add_task("Playing", total=games)
    try:
        with progress:
            yield lambda done: progress.update(bar, completed=done)
    except WorkerLost as error:
        raise Refusal(str(error)) from None


def figure(estimate: Estimate) -> dict[str, float | None]:
    mean, margin = estimate
    return {"mean": round(mean, 4), "margin": margin and round(margin, 4)}
