"""A table for a screen that blocks. Its jobs are run at once, but nothing waits for a grade."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from thirtyone.store import StoreError
from thirtyone.table import Act, Job, Table, TableState, Viewer, attempt

if TYPE_CHECKING:
    from concurrent.futures import Future

_POLL = 0.02


class BlockingDriver:
    def __init__(self, table: Table, viewer: Viewer, show: Callable[[TableState], object]) -> None:
        """`show` is called after every change, each computer move included."""
        self.table, self.viewer, self._show = table, viewer, show
        self._jobs: deque[Job] = deque()
        self._grading: dict[Job, Future[object]] = {}
        viewer.pace = "instant"
        table.arrive(viewer, time.monotonic())

    @property
    def state(self) -> TableState:
        return self.table.state(self.viewer)

    def take(self, act: Act) -> TableState:
        """As `settle`, once `act` is done. It may raise Refused."""
        self.table.take(self.viewer, act, time.monotonic())
        return self.settle()

    def settle(self) -> TableState:
        """Go on until a person is awaited, or raise whatever has stopped the table."""
        table = self.table
        while not table.stopped:
            if not table.saving:
                self._show(self.state)
            if not self._run_a_job():
                if table.due is None or table.due > time.monotonic():
                    return self.state
                table.tick(time.monotonic())
        raise table.stopped

    def close(self, timeout: float = 3) -> str | None:
        """Try once more to save, and return a sentence on anything lost."""
        self.table.close(timeout)
        while self._run_a_job():
            pass
        return self.table.lost

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """While the screen waits for a person, moves are graded and a late save is tried again."""
        table, answered = self.table, threading.Event()

        def catch_up() -> None:
            while (self._grading or table.due is not None) and not answered.wait(_POLL):
                if table.due is not None and table.due <= time.monotonic():
                    table.tick(time.monotonic())
                while not answered.is_set() and self._run_a_job():
                    pass

        thread = threading.Thread(target=catch_up, daemon=True)
        thread.start()
        try:
            yield
        finally:
            answered.set()
            thread.join()
        if table.stopped:
            raise table.stopped

    def _run_a_job(self) -> bool:
        """Saves go first, so that nothing slow keeps a move from being shown."""
        for job in self.table.jobs():
            if job.kind != "grade":
                self._jobs.append(job)
            elif not self.viewer.script:
                from thirtyone.driver import thread_for  # with asyncio, after the first prompt

                self._grading[job] = thread_for("grade").submit(job.run)
        if not self._jobs:
            return self._take_a_grade()
        job = next((each for each in self._jobs if each.kind == "save"), self._jobs[0])
        self._jobs.remove(job)
        try:
            result = None if job.cancelled else attempt(job.run)
        except BaseException:  # Ctrl-C, after which there must still be a last try at saving
            if job.kind == "save":
                self.table.finish(job, StoreError("saving was interrupted"), time.monotonic())
            raise
        self.table.finish(job, result, time.monotonic())
        return True

    def _take_a_grade(self) -> bool:
        job = next((job for job, future in self._grading.items() if future.done()), None)
        if job:
            self.table.finish(job, attempt(self._grading.pop(job).result), time.monotonic())
        return job is not None
