"""A table for a screen that blocks, whose jobs are run at once."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from thirtyone.table import Act, Sight, Table, Viewer, attempt


class Inline:
    def __init__(self, table: Table, viewer: Viewer, show: Callable[[Sight], object]) -> None:
        """`show` is called after every change, each computer move included."""
        self.table = table
        self.viewer = viewer
        self._show = show
        viewer.pace = "instant"
        table.arrive(viewer, time.monotonic())

    def take(self, act: Act) -> Sight:
        """As `settle`, once `act` is done. It may raise Refused."""
        self.table.take(self.viewer, act, time.monotonic())
        return self.settle()

    def settle(self) -> Sight:
        """Go on until a person is awaited, or raise whatever has stopped the table."""
        table = self.table
        while True:
            jobs = table.jobs()
            if not table.holding and not table.stopped:
                self._show(table.sight(self.viewer))
            for job in jobs:
                if job.wanted():
                    table.finish(job, attempt(job.run), time.monotonic())
            if table.stopped:
                raise table.stopped
            if not jobs:
                if table.due is None or table.due > time.monotonic():
                    return table.sight(self.viewer)
                table.tick(time.monotonic())

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """While the screen waits for a person, an unsaved table keeps trying the store."""
        table, answered = self.table, threading.Event()

        def catch_up() -> None:
            while table.due is not None and not answered.wait(table.due - time.monotonic()):
                table.tick(time.monotonic())
                for job in table.jobs():
                    table.finish(job, attempt(job.run), time.monotonic())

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
