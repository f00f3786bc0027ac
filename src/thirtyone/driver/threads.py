"""Work done off an event loop."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
Work = Callable[[], Any]


class WorkThread:
    """It does one thing at a time, and visitors take turns. It never delays an exit."""

    def __init__(self, call: Callable[[Work], Any] = lambda work: work()) -> None:
        self._call = call
        self._waiting: dict[object, deque[tuple[Future[Any], Work]]] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, work: Callable[[], T], visitor: object = None) -> Future[T]:
        future: Future[T] = Future()
        with self._changed:
            self._waiting.setdefault(visitor, deque()).append((future, work))
            self._changed.notify()
        return future

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self.submit(work))

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                visitor = next(iter(self._waiting))
                queue = self._waiting.pop(visitor)
                future, work = queue.popleft()
                if queue:
                    self._waiting[visitor] = queue
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._call(work))
                except Exception as error:
                    future.set_exception(error)


@cache
def thread_for(kind: str) -> WorkThread:
    """The process's thread for a kind of job."""
    return WorkThread()
