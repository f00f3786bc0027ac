"""Pages and their tables, as a state machine. What happens at a table is the table's to allow."""

from __future__ import annotations

import datetime
import hashlib
import re
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from thirtyone import practice
from thirtyone.engine import Player, SetupError, quote
from thirtyone.engine.setup import check_name
from thirtyone.store import Store, guest_name
from thirtyone.table import (
    PACES,
    Act,
    Job,
    JobKind,
    Jobs,
    Kind,
    Refused,
    StatsSheet,
    Table,
    TableState,
    Viewer,
    open_lobby,
    read_stats,
    reopen,
)
from thirtyone.words.narration import listed

from . import encode
from .encode import Options
from .messages import (
    Closed,
    Done,
    Enter,
    Links,
    Message,
    Name,
    Open,
    Peek,
    Pong,
    Refusal,
    StatsRequest,
    Take,
    Watch,
    parse,
    request_id,
)

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")
_MOST_DAYS_APART = 2
_REMEMBERED_ACTS = 256
_NAME_WAIT = 0.5


Steps = Generator[None, Any, Done | None]
"""Granting a request. It yields to wait for a job, and gives None if a state is the answer."""


def digest(token: str) -> str:
    """What is kept of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Client:
    """One open page. A server's kind refuses what is beyond the limits of its address."""

    def __init__(self, visitor: object = None) -> None:
        self.visitor = visitor
        self.visit: _Visit | None = None
        self.requests: deque[Any] = deque()
        """Those still to be answered. The first is waiting for a job, partway through `steps`."""
        self.steps: Steps | None = None
        self.done: list[str] = []
        """The requests to answer, once what they did has been shown."""

    @property
    def seated(self) -> bool:
        return self.visit is not None and self.visit.room.table.is_member(self.visit.viewer)

    def claim_seat(self) -> None: ...

    def claim_table(self) -> None: ...


@dataclass(eq=False)
class _Room:
    """A table in memory, and the pages that are at it."""

    table: Table
    visitor: object
    last_used: float
    visits: list[_Visit] = field(default_factory=list)
    taken: deque[tuple[str | None, str]] = field(
        default_factory=lambda: deque(maxlen=_REMEMBERED_ACTS)
    )

    @property
    def needed(self) -> bool:
        return bool(self.visits) or self.table.unsaved


@dataclass(eq=False)
class _Visit:
    client: Client
    room: _Room
    viewer: Viewer
    links: Links | None
    told: TableState | None = None


class Service:
    """After each input: run the `jobs`, send the `messages`, and `tick` when it is `due`."""

    def __init__(self, store: Store, options: Options) -> None:
        self._store, self._options = store, options
        self.rooms: dict[str, _Room] = {}
        """By the digest of the table's token. Those not in use live only in the store."""
        self._now = 0.0
        self._loading: dict[str, list[Client]] = {}
        self._own_jobs = Jobs()
        self._new_jobs: list[Job] = []
        self._job_rooms: WeakKeyDictionary[Job, _Room] = WeakKeyDictionary()
        self._due: dict[_Room, float] = {}
        self._changed: dict[_Room, None] = {}
        self._outbox: list[tuple[Client, Message]] = []

    # In

    def receive(self, client: Client, message: object, now: float) -> None:
        self._now = now
        if isinstance(message, dict) and message.get("type") == "ping":
            self._outbox.append((client, Pong()))
        else:
            client.requests.append(message)
            if len(client.requests) == 1:
                self._answer(client)

    def disconnect(self, client: Client, now: float) -> None:
        self._now = now
        client.requests.clear()
        client.steps = None
        self._own_jobs.cancel(client)
        self._leave(client)

    def tick(self, now: float) -> None:
        self._now = now
        for room in [room for room, due in self._due.items() if due <= now]:
            room.table.tick(now)
            self._collect(room)

    def finish(self, job: Job, result: object, now: float) -> None:
        self._now = now
        if room := self._job_rooms.pop(job, None):
            room.table.finish(job, result, now)
            self._collect(room)
        else:
            self._own_jobs.finish(job, result)

    def sweep(self, now: float) -> None:
        """Let go of the tables that have been idle too long, or longest if there are too many."""
        spare = [(room.last_used, key) for key, room in self.rooms.items() if not room.needed]
        for last_used, key in sorted(spare):
            if now - last_used >= self._options.idle or len(self.rooms) > self._options.tables:
                self._due.pop(self.rooms.pop(key), None)

    def close(self, timeout: float) -> None:
        """Ask for the jobs that try once more to save, in so many seconds for all the tables."""
        unsaved = sum(room.table.unsaved for room in self.rooms.values())
        for room in self.rooms.values():
            for visit in room.visits[:]:
                self.disconnect(visit.client, self._now)
            room.table.close(timeout / max(1, unsaved))
            self._collect(room)

    # Out

    @property
    def due(self) -> float | None:
        return min(self._due.values(), default=None)

    def jobs(self) -> list[Job]:
        jobs, self._new_jobs = self._new_jobs, []
        return jobs + self._own_jobs.take_new()

    def messages(self) -> list[tuple[Client, Any]]:
        """Each as JSON data. Changes that came since this was last asked are shown together."""
        changed, self._changed = self._changed, {}
        answers, self._outbox = self._outbox, []
        shown = [each for room in changed if not room.table.saving for each in self._show(room)]
        return [(client, encode.as_json(message)) for client, message in (*shown, *answers)]

    def _collect(self, room: _Room) -> None:
        for job in room.table.jobs():
            job.visitor, self._job_rooms[job] = room.visitor, room
            self._new_jobs.append(job)
        if (due := room.table.due) is None:
            self._due.pop(room, None)
        else:
            self._due[room] = due
        self._changed[room] = None

    def _show(self, room: _Room) -> list[tuple[Client, Message]]:
        sent: list[tuple[Client, Message]] = []
        states = room.table.states(visit.viewer for visit in room.visits) if room.visits else []
        for visit, state in zip(room.visits, states, strict=True):
            changed = encode.changes(state, visit.told, self._now)
            if not visit.told:
                changed["links"] = visit.links
            if changed:
                sent.append((visit.client, {"type": "state", "changed": changed}))
            sent += [(visit.client, Done(id)) for id in visit.client.done]
            visit.told, visit.client.done = state, []
        return sent

    # Requests

    def _answer(self, client: Client, result: object = None) -> None:
        """Go on with a page's requests, in order, given the `result` that the first awaited."""
        while client.requests:
            id = request_id(client.requests[0])
            client.steps = client.steps or self._grant(client, client.requests[0])
            try:
                client.steps.send(result)
                return
            except StopIteration as granted:
                if granted.value:
                    self._outbox.append((client, granted.value))
                elif client.visit:
                    client.done.append(id)
                    self._collect(client.visit.room)
            except Refused as refusal:
                self._outbox.append((client, Refusal(id, str(refusal), refusal.suggestion)))
            except SetupError as error:
                self._outbox.append((client, Refusal(id, str(error))))
            if client.requests:  # It has none left if it was turned away.
                client.requests.popleft()
            client.steps = result = None

    def _grant(self, client: Client, message: object) -> Steps:
        match request := parse(message):
            case Take():
                self._take(client, request)
            case Open():
                viewer, key = _viewer(request), _checked_digest(request.table)
                room = yield from self._room(client, key)
                if not isinstance(room, _Room):  # Play goes on, if need be without the store.
                    room = self._open(client, request, key, viewer)
                self._enter(client, viewer, request, room)
            case Enter():
                viewer = _viewer(request)
                room = yield from self._room(client, digest(request.table))
                self._enter(client, viewer, request, room)
            case Watch():
                self._enter(client, Viewer(), None, (yield from self._room(client, request.watch)))
            case Peek():
                viewer = Viewer(key=_checked_digest(request.key))
                room = yield from self._room(client, digest(request.table))
                found = _unfinished(room.table.state(viewer)) if isinstance(room, _Room) else None
                return Done(request.id, unfinished=found)
            case Name():
                return (yield from self._name(client, request))
            case StatsRequest():
                players = [Player(check_name(request.name))] if request.name.strip() else []
                read = partial(read_stats, self._store, None, players)
                sheet = yield from self._job(client, "read", read)
                return Done(request.id, stats=encode.stats(StatsSheet.of(sheet)))
        return None

    def _job(self, client: Client, kind: JobKind, run: partial[Any]) -> Generator[None, Any, Any]:
        self._own_jobs.add(kind, run, partial(self._answer, client), owner=client)
        return (yield)

    def _room(self, client: Client, key: str) -> Generator[None, Any, _Room | Exception | None]:
        """The table in memory, or else from the store, which reads it once for all who ask."""

        def loaded(table: Table | Exception | None) -> None:
            if isinstance(table, Table) and key not in self.rooms:
                self._add(key, table, client)
            for waiter in self._loading.pop(key):
                self._answer(waiter, table)

        if key in self.rooms:
            return self.rooms[key]
        if key not in self._loading:
            options, self._loading[key] = self._options, []
            load = partial(reopen, self._store, key, practice.restore_guide, options.patience)
            self._own_jobs.add("load", partial(load, **options.deals), loaded)
        self._loading[key].append(client)
        failure = yield
        return self.rooms.get(key, failure)

    def _name(self, client: Client, request: Name) -> Steps:
        typed = request.name.strip() and check_name(request.name)
        client.claim_table()
        settle = partial(_settle_name, self._store, typed, request.guest, bool(request.sure))
        name = yield from self._job(client, "save", settle)
        if isinstance(name, Exception) and request.guest:
            raise Refused("your games cannot be moved to that name just now; try again")
        # Otherwise play goes on without the store, and the table says that it is not saved.
        return Done(request.id, name=typed or guest_name() if isinstance(name, Exception) else name)

    def _add(self, key: str, table: Table, client: Client) -> _Room:
        room = self.rooms[key] = _Room(table, client.visitor, self._now)
        table.tick(self._now)
        self._collect(room)
        return room

    def _take(self, client: Client, request: Take) -> None:
        if not (visit := client.visit):
            raise Refused("you are not at a table")
        room, mark = visit.room, (visit.viewer.key, request.id)
        if request.kind == Kind.SIT:
            if client.seated:  # The answer was lost, perhaps with the server.
                return
            client.claim_seat()
        if mark not in room.taken:
            room.table.take(visit.viewer, Act(*request[2:]), self._now)
            room.taken.append(mark)

    def _open(self, client: Client, request: Open, key: str, viewer: Viewer) -> _Room:
        client.claim_seat()
        if sum(each.needed for each in self.rooms.values()) >= self._options.tables:
            raise Refused(f"this server is full: it has {self._options.tables:,} tables")
        table = self._new_table(request, key, viewer)
        client.claim_table()
        return self._add(key, table, client)

    def _new_table(self, request: Open, key: str, viewer: Viewer) -> Table:
        options, store = self._options, self._store
        assert viewer.key
        if name := request.practice:
            if name not in practice.MENU:
                raise Refused(f"there is {', '.join(practice.MENU)} to practise, not {quote(name)}")
            date = _day_of_deal(request.deal) if request.deal else None
            return practice.open_table(
                name, request.name, store, key=key, holder=viewer.key, date=date
            )
        choices = (
            options.choices.choose("preset", request.preset) if request.preset else options.choices
        )
        host = (request.name, viewer.key)
        return open_lobby(
            store, key, choices, options.patience, host, request.against, **options.deals
        )

    def _enter(
        self,
        client: Client,
        viewer: Viewer,
        by: Open | Enter | None,
        room: _Room | Exception | None,
    ) -> None:
        options = self._options
        self._leave(client)
        if not isinstance(room, _Room):
            missing = "There is no such table." + " Ask the host for the link." * bool(options.url)
            self._turn_away(client, "The saved tables cannot be read." if room else missing)
            return
        if room.table.is_member(viewer):
            own = [each for each in room.visits if each.viewer.key == viewer.key]
            if len(own) >= options.pages_a_seat:
                self._turn_away(own[0].client, "Your seat is open in other pages.")
        elif sum(not each.client.seated for each in room.visits) >= options.onlookers:
            self._turn_away(client, f"This table is full: it has {options.onlookers} onlookers.")
            return
        links: Links | None = None
        if by and options.url and not room.table.guide:
            invite, watch = (
                f"{options.url}?table={by.table}",
                f"{options.url}?watch={digest(by.table)}",
            )
            links = {
                "invite": invite,
                "watch": watch,
                "qr": f"qr/{by.table}",
                "local": options.local,
            }
        client.visit = _Visit(client, room, viewer, links)
        room.visits.append(client.visit)
        room.table.arrive(viewer, self._now, by.bookmark if isinstance(by, Enter) else ())

    def _turn_away(self, client: Client, reason: str) -> None:
        self.disconnect(client, self._now)
        self._outbox.append((client, Closed(reason)))

    def _leave(self, client: Client) -> None:
        if visit := client.visit:
            client.visit, visit.room.last_used = None, self._now
            visit.room.visits.remove(visit)
            visit.room.table.depart(visit.viewer, self._now)
            self._collect(visit.room)


def _unfinished(state: TableState) -> str | None:
    game = state.game
    if game is None or game.over or state.you is None or state.guide:
        return None
    others = [seat.name for seat in game.seats if seat.name != state.you]
    return f"Game {game.number:,} against {listed(others)}"


def _settle_name(store: Store, name: str, guest: str, sure: bool) -> str | None:
    if name and not sure and store.names_of(name):
        return None
    with store.writing(_NAME_WAIT) as ledger:
        return ledger.take_name(name, guest) if name else ledger.new_guest()


def _checked_digest(token: str) -> str:
    if not _TOKEN.fullmatch(token):  # A short one could be guessed, or shared by chance.
        raise Refused("a token has 22 to 64 letters, digits, hyphens and underscores")
    return digest(token)


def _days_ahead(text: str) -> int | None:
    with suppress(ValueError):
        return (datetime.date.fromisoformat(text) - datetime.date.today()).days
    return None


def _day_of_deal(text: str) -> datetime.date:
    if (ahead := _days_ahead(text)) is None or ahead > _MOST_DAYS_APART:
        raise Refused(f"there is no daily deal for {quote(text)} yet")
    return datetime.date.fromisoformat(text)


def _viewer(request: Open | Enter) -> Viewer:
    viewer = Viewer(key=_checked_digest(request.key))
    if request.pace in PACES:
        viewer.pace = request.pace
    # The page's day is believed unless its clock is so wrong that no time zone would explain it.
    if (ahead := _days_ahead(request.date)) is not None and abs(ahead) <= _MOST_DAYS_APART:
        viewer.date = request.date
    return viewer
