"""A table in memory, the pages that are at it, and what each has been told."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from thirtyone.table import Act, JobKind, Table, TableState, Viewer

from .messages import SENT, Changed, Done, Links, Message
from .requests import Nonsense, Request, Take

_REMEMBERED_ACTS = 256
_sent_fields = attrgetter(*SENT)

T = TypeVar("T")
Steps = Generator[tuple[JobKind, partial[Any]] | None, Any, T]
"""Granting a request, or a part of one. It yields a job, or None to wait for a table to load.

The yield gives back the job's result, or raises what the job raised.
"""


class Client:
    """One open page. A server's kind refuses what is beyond the limits of its address."""

    def __init__(self, visitor: object = None) -> None:
        self.visitor = visitor
        self.visit: Visit | None = None
        self.requests: deque[Request | Nonsense] = deque()
        """Those still to be answered. The first is waiting for a job, partway through `steps`."""
        self.steps: Steps[Done | None] | None = None
        """They give None if a state is the answer."""
        self.done: list[str] = []
        """The requests to answer, once what they did has been shown."""

    @property
    def seated(self) -> bool:
        return self.visit is not None and bool(self.visit.room.table.name_of(self.visit.viewer))

    def claim_seat(self) -> None: ...

    def claim_table(self) -> None: ...


@dataclass(eq=False)
class Room:
    table: Table
    visitor: object
    last_used: float
    visits: list[Visit] = field(default_factory=list)
    taken: deque[tuple[str | None, str]] = field(
        default_factory=lambda: deque(maxlen=_REMEMBERED_ACTS)
    )

    @property
    def needed(self) -> bool:
        return bool(self.visits) or self.table.unsaved

    def enter(
        self,
        client: Client,
        viewer: Viewer,
        links: Links | None,
        bookmark: Sequence[Act],
        now: float,
    ) -> None:
        client.visit = Visit(client, self, viewer, links)
        self.visits.append(client.visit)
        self.table.arrive(viewer, now, bookmark)

    def leave(self, visit: Visit, now: float) -> None:
        visit.client.visit, self.last_used = None, now
        self.visits.remove(visit)
        self.table.depart(visit.viewer, now)

    def take(self, viewer: Viewer, request: Take, now: float) -> None:
        """A request that is sent again is not done again."""
        if (mark := (viewer.key, request.id)) not in self.taken:
            act = Act(request.kind, request.target, request.value, request.at)
            self.table.take(viewer, act, now)
            self.taken.append(mark)

    def show(self, now: float) -> Iterator[tuple[Client, Message]]:
        """For each page: what has changed, which answers the requests that were waiting for it."""
        states = self.table.states(visit.viewer for visit in self.visits)
        for visit, state in zip(self.visits, states, strict=True):
            changed = _changes(visit.told, state)
            if not visit.told:
                changed["links"] = visit.links
            # Each waiting request needs a message with its ID. The first of them has the changes.
            for id in visit.client.done or ([""] if changed else []):
                yield visit.client, Changed(id, changed, now)
                changed = {}
            visit.told, visit.client.done = state, []


@dataclass(eq=False)
class Visit:
    client: Client
    room: Room
    viewer: Viewer
    links: Links | None
    told: TableState | None = None


def _changes(before: TableState | None, state: TableState) -> dict[str, Any]:
    if before is None:
        return dict(zip(SENT, _sent_fields(state), strict=True))
    fields = zip(SENT, _sent_fields(before), _sent_fields(state), strict=True)
    return {name: new for name, old, new in fields if new is not old and new != old}
