"""Runs a table, or a service of many, on an event loop, with its jobs in threads."""

import asyncio
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from thirtyone.processes import Worker, WorkerLost
from thirtyone.store import StoreError
from thirtyone.table import Job

T = TypeVar("T")
Work = Callable[[], Any]


class WorkThread:
    """It does one thing at a time, and visitors take turns. It never delays an exit."""

    def __init__(
        self,
        call: Callable[[Work], Any] = lambda work: work(),
        together: Callable[[list[Work]], list[Any]] | None = None,
    ) -> None:
        """`together` does all that is waiting at once, or none of it. Then each is done alone."""
        self._call, self._together = call, together
        self._submitted: SimpleQueue[tuple[object, Future[Any], Work]] = SimpleQueue()
        self._waiting: dict[object, deque[tuple[Future[Any], Work]]] = {}
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, work: Callable[[], T], visitor: object = None) -> Future[T]:
        future: Future[T] = Future()
        self._submitted.put((visitor, future, work))
        return future

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self.submit(work))

    def _work(self) -> None:
        while True:
            while not self._waiting or not self._submitted.empty():
                visitor, future, work = self._submitted.get()
                self._waiting.setdefault(visitor, deque()).append((future, work))
            taken = [self._next()]
            while self._together and self._waiting:
                taken.append(self._next())
            jobs = {future: work for future, work in taken if future.set_running_or_notify_cancel()}
            if self._together and len(jobs) > 1:
                with suppress(Exception):
                    results = self._together(list(jobs.values()))
                    for future, result in zip(jobs, results, strict=True):
                        future.set_result(result)
                    continue
            for future, work in jobs.items():
                try:
                    future.set_result(self._call(work))
                except Exception as error:
                    future.set_exception(error)

    def _next(self) -> tuple[Future[Any], Work]:
        visitor = next(iter(self._waiting))
        queue = self._waiting.pop(visitor)
        if len(queue) > 1:
            self._waiting[visitor] = queue
        return queue.popleft()


class InAnotherProcess:
    """For work that takes seconds. The process starts on first use, and again if it is killed."""

    def __init__(self, niceness: int = 5) -> None:
        """`niceness` is how far its priority is below that of the tables."""
        self._niceness = niceness
        self._worker: Worker | None = None

    def __call__(self, work: Work) -> object:
        try:
            if not self._worker:
                self._worker = Worker()
                if sys.platform != "win32":
                    self._worker.call(partial(os.nice, self._niceness))
            return self._worker.call(work)
        except WorkerLost:
            self._worker = None
            raise


@cache
def thread_for(kind: str) -> WorkThread:
    """The process's thread for a kind of job. Grading takes only time that nothing else wants."""
    return WorkThread(InAnotherProcess(19)) if kind == "grade" else WorkThread()


class Machine(Protocol):
    @property
    def due(self) -> float | None: ...
    def jobs(self) -> list[Job]: ...
    def tick(self, now: float) -> None: ...
    def finish(self, job: Job, result: object, now: float) -> None: ...
    def close(self, timeout: float) -> None: ...


class AsyncDriver:
    def __init__(
        self,
        machine: Machine,
        changed: Callable[[], object],
        start: Callable[[Job], Future[Any]] = lambda job: thread_for(job.kind).submit(job.run),
    ) -> None:
        """`changed` is called whenever the machine may have something new to show."""
        self._machine, self._changed, self._start = machine, changed, start
        self._loop = asyncio.get_running_loop()
        self._context = copy_context()  # Textual finds its app there.
        self.now = self._loop.time
        self._timer: asyncio.TimerHandle | None = None
        self._running: dict[Job, Future[Any]] = {}

    def update(self) -> None:
        """To be called after every input to the machine."""
        for job in self._machine.jobs():
            future = self._running[job] = self._start(job)
            future.add_done_callback(partial(self._hand_back, job))
        for job, future in self._running.items():
            if job.cancelled:
                future.cancel()
        # A needless tick does no harm, and costs less than setting the timer back after each save.
        due = self._machine.due
        if due is not None and (self._timer is None or due < self._timer.when()):
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(due, self._tick, due)
        self._changed()

    async def close(self, timeout: float = 3) -> None:
        """Stop the machine, and wait for its last try at saving."""
        for future in self._running.values():
            future.cancel()  # or each waiting save would take its time over a locked store
        self._machine.close(timeout)
        if self._timer:  # A closed machine is never due.
            self._timer.cancel()
        self.update()
        while any(job.kind == "save" for job in self._running):
            await asyncio.sleep(0.005)

    def _tick(self, due: float) -> None:
        self._timer = None
        self._machine.tick(max(due, self.now()))  # A timer may fire a little early.
        self.update()

    def _hand_back(self, job: Job, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._finish, job, context=self._context)

    def _finish(self, job: Job) -> None:
        future = self._running.pop(job)
        stopped = StoreError("the game is stopping") if future.cancelled() else None
        self._machine.finish(job, stopped or future.exception() or future.result(), self.now())
        self.update()
