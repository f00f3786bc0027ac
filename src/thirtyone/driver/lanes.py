"""Work done off an event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Lane:
    """One thread that takes work in turn. Unlike an executor's, it never delays an exit."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], object]]] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """What `work` returns. If this is cancelled before its turn, it is never begun."""
        future: Future[T] = Future()
        self._queue.put((future, work))
        return asyncio.wrap_future(future)

    def do(self, work: Callable[[], object]) -> object:
        return work()

    def _work(self) -> None:
        while True:
            future, work = self._queue.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self.do(work))
                except Exception as error:
                    future.set_exception(error)


@cache
def lane(kind: str) -> Lane:
    """The process's lane for a kind of job."""
    return Lane()
