"""Slow work, which the table hands out and never does itself."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from msgspec import Struct

JobKind = Literal["save", "read", "load", "think", "learn", "hint", "review", "grade"]
Then = Callable[[Any], object]
Failed = Callable[[Exception], object]


class Job(Struct, eq=False, weakref=True):
    """A table's jobs of one kind must be run in order, and one at a time."""

    kind: JobKind
    run: partial[Any]
    """A function and values, for any thread. The last four kinds may go to another process."""
    cancelled: bool = False
    visitor: object = None
    """On a server, whose share of the work it is."""


def attempt(run: Callable[[], object]) -> object:
    """What `run` returns, or else the exception that it raises."""
    try:
        return run()
    except Exception as error:
        return error


def ignore(result: object) -> None:
    """For a job whose result, or whose failing, changes nothing."""


class Jobs:
    """The jobs that have been asked for, and what is to be done with their results."""

    def __init__(self) -> None:
        self._new: list[Job] = []
        self._open: dict[Job, tuple[object, Then, Failed]] = {}

    def add(
        self,
        kind: JobKind,
        run: partial[Any],
        then: Then = ignore,
        failed: Failed = ignore,
        owner: object = None,
    ) -> None:
        """An `owner` has one job of a kind: the latest."""
        if owner is not None:
            self.cancel(owner, kind)
        self._new.append(job := Job(kind, run))
        self._open[job] = owner, then, failed

    def cancel(self, owner: object, kind: JobKind | None = None) -> None:
        for job in self.pending(owner, kind):
            job.cancelled = True
            del self._open[job]

    def pending(self, owner: object, kind: JobKind | None = None) -> list[Job]:
        own = (job for job, (whose, _, _) in self._open.items() if whose is owner is not None)
        return [job for job in own if kind in (None, job.kind)]

    def take_new(self) -> list[Job]:
        jobs, self._new = self._new, []
        return [job for job in jobs if not job.cancelled]

    def finish(self, job: Job, result: object) -> None:
        if job in self._open:
            _, then, failed = self._open.pop(job)
            handle: Then = failed if isinstance(result, Exception) else then
            handle(result)
