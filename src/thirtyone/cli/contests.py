"""What `arena`, `check` and `tournament` share."""

import argparse
import hashlib
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.progress import MofNCompleteColumn, Progress

from thirtyone.arena import CORES, Estimate
from thirtyone.files import recordfile
from thirtyone.files.record import GameRecord
from thirtyone.processes import WorkerLost
from thirtyone.store.database import data_folder
from thirtyone.terminal.console import make_console

from .options import UsageError, whole_number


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


def add_memory_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        type=whole_number(100, 2**20),
        default=1024,
        metavar="MB",
        help="how much a bot may use (default: 1024)",
    )


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar, if there is a terminal to show it, to be told how much is done."""
    console = make_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar = bars.add_task(doing, total=total)
    try:
        with bars:
            yield lambda done: bars.update(bar, completed=done)
    except WorkerLost as error:
        raise UsageError(str(error)) from None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For copies of what was handed in. Windows cannot remove one that a bot is slow to leave."""
    with TemporaryDirectory(prefix="thirty-one-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def keep_record(name: str, record: GameRecord) -> str | None:
    """Save a forfeited game. The file is named by what it holds, so a run's result repeats."""
    text = recordfile.dump([record]).encode()
    name = "".join(filter(str.isalnum, name))[:40]
    path = data_folder() / "forfeits" / f"{name}-{hashlib.sha256(text).hexdigest()[:8]}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
    except OSError as error:
        print(f"{path} could not be saved: {error.strerror}", file=sys.stderr)
        return None
    return str(path)


def figure(estimate: Estimate) -> dict[str, float | None]:
    mean, margin = estimate
    return {"mean": round(mean, 4), "margin": margin and round(margin, 4)}
