"""Shares tasks among worker processes, and gives back their results in order."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from contextlib import ExitStack
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

import psutil

from thirtyone.processes import Worker

T = TypeVar("T")

CORES = (psutil.cpu_count() or 1) if psutil.MACOS else len(psutil.Process().cpu_affinity())
"""Those that this process may use. macOS has no way to hold a process to some of them."""
WAKING = 0.2
"""Seconds between looks for Ctrl-C, which on Windows does not interrupt a wait."""


def in_order(tasks: Iterable[Callable[[], T]], jobs: int) -> Generator[T, None, None]:
    """What each task returns or raises. A task is drawn only when a worker is free for it.

    Closing the generator stops the workers, and their bots.
    """
    undrawn, drawing = iter(tasks), Lock()
    results: SimpleQueue[Future[T] | None] = SimpleQueue()

    def draw() -> tuple[Callable[[], T], Future[T]] | None:
        with drawing:
            task, result = next(undrawn, None), Future[T]()
            results.put(result if task else None)
            return (task, result) if task else None

    def feed(worker: Worker, drawn: tuple[Callable[[], T], Future[T]] | None) -> None:
        while drawn:
            task, result = drawn
            try:
                result.set_result(worker.call(task))
            except Exception as error:
                result.set_exception(error)
                return
            drawn = draw()

    with ExitStack() as stack:
        for _ in range(jobs):
            if first := draw():
                worker = Worker()
                stack.callback(worker.stop)
                Thread(target=feed, args=(worker, first), daemon=True).start()
        while result := results.get():
            while not result.done():
                wait([result], WAKING)
            yield result.result()
