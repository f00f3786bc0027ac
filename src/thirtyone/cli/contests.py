"""What `arena`, `check` and `tournament` share."""

import argparse
import hashlib
import secrets
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from os.path import realpath
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.progress import MofNCompleteColumn, Progress

from thirtyone.arena import CORES
from thirtyone.arena.results import Estimate
from thirtyone.bots.external.bot import Limits
from thirtyone.engine import Rules
from thirtyone.files import recordfile
from thirtyone.files.record import GameRecord
from thirtyone.processes import WorkerLost
from thirtyone.store.database import data_folder
from thirtyone.terminal.console import Output

from .options import UsageError, add_number, add_rule_flags, setup_of


def add_run_flags(parser: argparse.ArgumentParser) -> None:
    number = partial(add_number, parser)
    number("--seed", "repeat a run exactly", 0, 2**63 - 1)
    number("--jobs", "processes (default: one a core)", 1, 1024)
    number("--timeout", "a bot's limit for a move", 1, 86_400, default=10, unit="SECONDS")
    parser.set_defaults(seed=secrets.randbelow(10**9), jobs=CORES)
    add_rule_flags(parser)


def add_class_flags(parser: argparse.ArgumentParser) -> None:
    """Those that `check` must share with `tournament`, to try a bot as that would."""
    add, number = parser.add_argument, partial(add_number, parser)
    add("--report", type=full_path, metavar="FOLDER", help="write the result there, as web pages")
    add("--unconfined", action="store_true", help="let bots reach your files and the network")
    number("--games", "against each opponent", 1, 10**6, default=200)
    number("--clock", "thinking time a game, in ms", 1, 10**8, default=500, unit="MS")
    number("--memory", "a bot's limit", 100, 2**20, default=1024, unit="MB")
    add_run_flags(parser)


def full_path(text: str) -> Path:
    return Path(realpath(text))  # `Path.resolve` raises RuntimeError for a loop of links


def terms(arguments: argparse.Namespace, confined: bool) -> tuple[int, int, Rules, int, Limits]:
    """A Tournament's arguments, after its entrants."""
    setup = setup_of(arguments)
    limits = Limits(arguments.timeout, arguments.clock / 1000, arguments.memory, confined)
    return arguments.games, arguments.seed, setup.rules, setup.starting_chips, limits


def with_progress(doing: str, total: int, work: Generator[int, None, None]) -> None:
    """Do `work`, which yields how much is done, with a bar if there is a terminal to show it."""
    console = Output(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar = bars.add_task(doing, total=total)
    try:
        with bars, closing(work):
            for done in work:
                bars.update(bar, completed=done)
    except WorkerLost as error:
        raise UsageError(str(error)) from None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For copies of what was handed in. Closing the terminal acts as Ctrl-C, which removes it."""
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    endings = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]  # not nohup

    def interrupt(*_: object) -> None:
        for each in endings:  # A terminal and its shell may each send one.
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    with ExitStack() as stack:
        for each in endings:
            stack.callback(signal.signal, each, signal.signal(each, interrupt))
        # Windows cannot remove a folder that a bot is slow to leave.
        folder = TemporaryDirectory(prefix="thirty-one-", ignore_cleanup_errors=True)
        yield full_path(stack.enter_context(folder))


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
