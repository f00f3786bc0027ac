"""Shares tasks among worker processes, and gives back their results in order.

`multiprocessing` cannot stop a busy worker, and its workers print a traceback if Ctrl-C comes
as they start.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Lock, Thread
from typing import IO, Any, TypeVar

from thirtyone.bots.own.wire import python_running

T = TypeVar("T")

CORES = os.cpu_count() or 1
WAKING = 0.2
"""Seconds between looks for Ctrl-C, which on Windows does not interrupt a wait."""
TIDYING = 5
"""Seconds for a worker to end its bots, before it is killed and they follow by themselves."""


class WorkerLost(Exception):
    """Something outside the program killed a worker."""


def in_order(tasks: Iterable[Callable[[], T]], jobs: int) -> Generator[T, None, None]:
    """What each task returns or raises. A task is drawn only when a worker is free for it.

    Closing the generator stops the workers, and their bots.
    """
    numbered, drawing = enumerate(tasks), Lock()
    arrivals: SimpleQueue[tuple[int, Any] | None] = SimpleQueue()
    workers: list[Popen[bytes]] = []

    def feed(worker: Popen[bytes], first: tuple[int, Callable[[], T]]) -> None:
        drawn: tuple[int, Callable[[], T]] | None = first
        try:
            while drawn:
                result, error = _ask(worker, drawn[1])
                arrivals.put((drawn[0], (result, error)))
                with drawing:
                    drawn = None if error else next(numbered, None)
        finally:
            arrivals.put(None)

    try:
        for _ in range(jobs):
            with drawing:
                first = next(numbered, None)
            if first:
                with _deaf_to_ctrl_c() as flags:
                    command = python_running(__name__)
                    workers.append(Popen(command, stdin=PIPE, stdout=PIPE, creationflags=flags))
                Thread(target=feed, args=(workers[-1], first), daemon=True).start()
        for result, error in _sorted(arrivals, feeders=len(workers)):
            if error:
                raise error
            yield result
    finally:
        _stop(workers)


def _sorted(arrivals: SimpleQueue[tuple[int, Any] | None], feeders: int) -> Iterator[Any]:
    early: dict[int, Any] = {}
    for number in count():
        while feeders and number not in early:
            with suppress(Empty):
                if arrival := arrivals.get(timeout=WAKING):
                    early[arrival[0]] = arrival[1]
                else:
                    feeders -= 1
        if number not in early:
            return
        yield early.pop(number)


def _ask(worker: Popen[bytes], task: Callable[[], T]) -> Any:
    """What the task returned, and what it raised."""
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        _send(task, worker.stdin)
        return pickle.load(worker.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        return None, WorkerLost("a process that was playing the games was killed")


def _stop(workers: list[Popen[bytes]]) -> None:
    for worker in workers:
        worker.terminate()
    for worker in workers:
        with suppress(TimeoutExpired):
            worker.wait(TIDYING)
        with suppress(OSError), worker:  # Leaving the block closes its pipes.
            worker.kill()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[int]:
    """A process that starts here, with the flags given, leaves Ctrl-C to us but heeds Ctrl-Z."""
    if sys.platform == "win32":
        from subprocess import CREATE_NEW_PROCESS_GROUP

        yield CREATE_NEW_PROCESS_GROUP
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield 0
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def main() -> None:
    """A worker. It listens while it works, so as to end the moment that its parent does."""
    tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
    # Python cannot exit while a thread is reading sys.stdin itself.
    orders, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                tasks.put(pickle.load(orders))
        os._exit(0)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # which ends its bots first
    Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            try:
                _send((tasks.get()(), None), results)
            except Exception as error:
                _send((None, error), results)
