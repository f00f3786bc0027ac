"""A table on an event loop, whose jobs are run in lanes."""

import asyncio
from collections.abc import Callable
from functools import partial

from thirtyone.table import Act, Job, Table, Viewer, attempt

from .lanes import Lane, lane


class Looped:
    def __init__(
        self, table: Table, show: Callable[[], object], lanes: Callable[[str], Lane] = lane
    ) -> None:
        """`show` is called whenever the table's sights may have changed, and may be drawn."""
        self.table = table
        self._show = show
        self._lanes = lanes
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._running: dict[Job, asyncio.Future[object]] = {}
        self._closed = False

    def wake(self) -> None:
        """Let the table do what it has to, though nobody has arrived."""
        self._tick(self._loop.time())

    def arrive(self, viewer: Viewer) -> None:
        self.table.arrive(viewer, self._loop.time())
        self._follow()

    def depart(self, viewer: Viewer) -> None:
        self.table.depart(viewer, self._loop.time())
        self._follow()

    def take(self, viewer: Viewer, act: Act) -> None:
        """It may raise Refused."""
        self.table.take(viewer, act, self._loop.time())
        self._follow()

    async def close(self, patience: float = 3) -> str | None:
        """Stop the table, try once more to save it, and return a sentence on anything lost."""
        self._closed = True
        if self._timer:
            self._timer.cancel()
        saves = [future for job, future in self._running.items() if job.kind == "save"]
        for future in set(self._running.values()) - set(saves):
            future.cancel()
        if saves:
            await asyncio.wait(saves)
        return await self._lanes("save").run(partial(self.table.close, patience))

    def _follow(self) -> None:
        if self._closed:
            return
        table = self.table
        for job in table.jobs():
            future = self._running[job] = self._lanes(job.kind).run(partial(attempt, job.run))
            future.add_done_callback(partial(self._finish, job))
        for job, future in self._running.items():
            if not job.wanted():
                future.cancel()
        if self._timer:
            self._timer.cancel()
        due = table.due
        self._timer = None if due is None else self._loop.call_at(due, self._tick, due)
        if not table.holding:
            self._show()

    def _tick(self, due: float) -> None:
        self.table.tick(max(due, self._loop.time()))  # A timer may fire a little early.
        self._follow()

    def _finish(self, job: Job, future: asyncio.Future[object]) -> None:
        del self._running[job]
        if not future.cancelled():
            self.table.finish(job, future.exception() or future.result(), self._loop.time())
            self._follow()
