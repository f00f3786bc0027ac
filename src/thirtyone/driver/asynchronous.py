"""A table, or a service of many, on an event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, Protocol

from thirtyone.store import StoreError
from thirtyone.table import Job

from .threads import thread_for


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
        due = self._machine.due
        if due != (self._timer and self._timer.when()):
            if self._timer:
                self._timer.cancel()
            self._timer = None if due is None else self._loop.call_at(due, self._tick, due)
        self._changed()

    async def close(self, timeout: float = 3) -> None:
        """Stop the machine, and wait for its last try at saving."""
        for future in self._running.values():
            future.cancel()  # or each waiting save would take its time over a locked store
        self._machine.close(timeout)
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
