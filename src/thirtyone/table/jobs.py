"""Slow work, which the table hands out and never does itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["save", "read", "think", "hint", "review"]


@dataclass(eq=False, frozen=True)
class Job:
    """A table's jobs of one kind must be run in order, and one at a time."""

    kind: Kind
    run: Callable[[], Any]
    """Safe to call in another thread, and for a hint or a review in another process."""
    then: Callable[[Any], object] = lambda result: None
    """For the table to call with what `attempt` returned."""
    wanted: Callable[[], bool] = lambda: True
    """False once the job's moment has passed."""


def attempt(run: Callable[[], object]) -> object:
    """What `run` returns, or else the exception that it raises."""
    try:
        return run()
    except Exception as error:
        return error
