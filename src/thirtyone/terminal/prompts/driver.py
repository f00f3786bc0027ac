"""A table for a screen that blocks, whose jobs are run at once."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from thirtyone.store import StoreError
from thirtyone.table import Act, Job, Table, TableState, Viewer, attempt


class BlockingDriver:
    def __init__(self, table: Table, viewer: Viewer, show: Callable[[TableState], object]) -> None:
        """`show` is called after every change, each computer move included."""
        self.table, self.viewer, self._show = table, viewer, show
        self._jobs: deque[Job] = deque()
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
        """While the screen waits for a person, an unsaved table keeps trying the store."""
        table, answered = self.table, threading.Event()

        def catch_up() -> None:
            while table.due is not None and not answered.wait(table.due - time.monotonic()):
                table.tick(time.monotonic())
                self._run_a_job()

        thread = threading.Thread(target=catch_up, daemon=True)
        if table.due is not None:
            thread.start()
        try:
            yield
        finally:
            answered.set()
            if thread.is_alive():
                thread.join()
        if table.stopped:
            raise table.stopped

    def _run_a_job(self) -> bool:
        """Saves go first, so that nothing slow keeps a move from being shown."""
        self._jobs += self.table.jobs()
        if not self._jobs:
            return False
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
