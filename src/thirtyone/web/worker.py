"""Seconds of computing, done in another process so that no table waits for it."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """Takes jobs in turn. Unlike an executor it neither delays an exit nor outlives a kill."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], object]]] = SimpleQueue()
        threading.Thread(target=self._forward, daemon=True).start()

    async def run(self, job: Callable[[], T]) -> T:
        """What `job` returns, or a ChildProcessError. Both must pickle."""
        future: Future[T] = Future()
        self._jobs.put((future, job))
        return await asyncio.wrap_future(future)

    def _forward(self) -> None:
        pipe = None
        while True:
            future, job = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    pipe = pipe or _spawn()
                    pipe.send(job)
                    future.set_result(pipe.recv())
                except (EOFError, OSError):
                    pipe = None
                    future.set_exception(ChildProcessError())


def _spawn() -> Any:
    context = multiprocessing.get_context("spawn")  # A fork would hold the server's sockets open.
    near, far = context.Pipe()
    with far:
        context.Process(target=_work, args=(far,), daemon=True).start()
    return near


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())
