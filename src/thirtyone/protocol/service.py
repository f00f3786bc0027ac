"""Pages and their tables, as a state machine. What happens at a table is the table's to allow."""

from __future__ import annotations

import datetime
import hashlib
import re
from collections import deque
from collections.abc import Callable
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
    Jobs,
    Kind,
    Refused,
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
    Figures,
    Links,
    Message,
    Name,
    Open,
    Peek,
    Pong,
    Refusal,
    Take,
    Watch,
    parse,
    request_id,
)

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")
_MOST_DAYS_APART = 2
_REMEMBERED_ACTS = 256
_NAME_WAIT = 0.5


def digest(token: str) -> str:
    """What is kept of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Client:
    """One open page. A server's kind refuses what is beyond the limits of its address."""

    def __init__(self, visitor: object = None) -> None:
        self.visitor = visitor
        self.visit: _Visit | None = None
        self.requests: deque[Any] = deque()
        """Those still to be answered. The first is waiting for a job."""

    @property
    def seated(self) -> bool:
        return self.visit is not None and self.visit.room.table.seats(self.visit.viewer)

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
    done: list[str] = field(default_factory=list)
    """The requests to answer, once what they did has been shown."""


class Service:
    """After each input: run the `jobs`, send the `messages`, and `tick` when it is `due`."""

    def __init__(self, store: Store, options: Options) -> None:
        self._store, self._options = store, options
        self.rooms: dict[str, _Room] = {}
        """By the digest of the table's token. Those not in use live only in the store."""
        self._now = 0.0
        self._loading: dict[str, list[Callable[[Any], object]]] = {}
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
                self._answer(client, partial(self._grant, client, message))

    def disconnect(self, client: Client, now: float) -> None:
        self._now = now
        client.requests.clear()
        self._own_jobs.cancel(client)
        self._leave(client)

    def tick(self, now: float) -> None:
        self._now = now
        for room in [room for room, due in self._due.items() if due <= now]:
            room.table.tick(now)
            self._follow(room)

    def finish(self, job: Job, result: object, now: float) -> None:
        self._now = now
        if room := self._job_rooms.pop(job, None):
            room.table.finish(job, result, now)
            self._follow(room)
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
            self._follow(room)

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

    def _follow(self, room: _Room) -> None:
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
            sent += [(visit.client, Done(id)) for id in visit.done]
            visit.told, visit.done = state, []
        return sent

    # Requests

    def _answer(self, client: Client, step: Callable[[], Done | bool]) -> None:
        """Go on with a page's requests, in order. A `step` gives False while it waits for a job."""
        while client.requests:
            id = request_id(client.requests[0])
            try:
                if not (answer := step()):
                    return
                if isinstance(answer, Done):
                    self._outbox.append((client, answer))
                elif client.visit:
                    client.visit.done.append(id)
                    self._follow(client.visit.room)
            except Refused as refusal:
                self._outbox.append((client, Refusal(id, str(refusal), refusal.suggestion)))
            except SetupError as error:
                self._outbox.append((client, Refusal(id, str(error))))
            if client.requests:
                client.requests.popleft()
            step = lambda: self._grant(client, client.requests[0])

    def _grant(self, client: Client, message: object) -> Done | bool:
        match request := parse(message):
            case Take():
                return self._take(client, request)
            case Open():
                key = _checked_digest(request.table)
                return self._with_room(client, key, partial(self._open, client, request, key))
            case Enter():
                enter = partial(self._enter, client, _viewer(request), request)
                return self._with_room(client, digest(request.table), enter)
            case Watch():
                watch = partial(self._enter, client, Viewer(), None)
                return self._with_room(client, request.watch, watch)
            case Peek():
                peek = partial(_peek, request.id, Viewer(key=_checked_digest(request.key)))
                return self._with_room(client, digest(request.table), peek)
            case Name():
                name = request.name.strip() and check_name(request.name)
                if not name:
                    client.claim_table()
                settle = partial(_settle_name, self._store, name, request.guest, bool(request.sure))
                return self._work(client, "save", settle, partial(_named, request.id, name))
            case Figures():
                players = [Player(check_name(request.name))] if request.name.strip() else []
                done = lambda sheet: Done(request.id, stats=encode.stats(sheet))
                return self._work(
                    client, "read", partial(read_stats, self._store, None, players), done
                )

    def _work(
        self, client: Client, kind: Any, run: partial[Any], then: Callable[[Any], Done]
    ) -> bool:
        resume = lambda result: self._answer(client, partial(then, result))
        self._own_jobs.add(kind, run, resume, owner=client)
        return False

    def _with_room(
        self, client: Client, key: str, then: Callable[[Any], Done | bool]
    ) -> Done | bool:
        """`then` gets the room, or None if there is no such table, or what the store raised."""

        def loaded(table: Table | Exception | None) -> None:
            if isinstance(table, Table) and key not in self.rooms:
                self._add(key, table, client)
            for waiter in self._loading.pop(key):
                waiter(table)

        if key in self.rooms:
            return then(self.rooms[key])
        if key not in self._loading:
            options, self._loading[key] = self._options, []
            load = partial(reopen, self._store, key, practice.restore_guide, options.patience)
            self._own_jobs.add("load", partial(load, **options.deals), loaded)
        resume = lambda failure: self._answer(client, lambda: then(self.rooms.get(key, failure)))
        self._loading[key].append(resume)
        return False

    def _add(self, key: str, table: Table, client: Client) -> _Room:
        room = self.rooms[key] = _Room(table, client.visitor, self._now)
        table.tick(self._now)
        self._follow(room)
        return room

    def _take(self, client: Client, request: Take) -> bool:
        if not (visit := client.visit):
            raise Refused("you are not at a table")
        room, mark = visit.room, (visit.viewer.key, request.id)
        if request.kind == Kind.SIT:
            if client.seated:  # The answer was lost, perhaps with the server.
                return True
            client.claim_seat()
        if mark not in room.taken:
            room.table.take(visit.viewer, Act(*request[2:]), self._now)
            room.taken.append(mark)
        return True

    def _open(self, client: Client, request: Open, key: str, room: object) -> bool:
        viewer = _viewer(request)
        if not isinstance(room, _Room):  # If the store cannot be read, play goes on without it.
            client.claim_seat()
            if sum(each.needed for each in self.rooms.values()) >= self._options.tables:
                raise Refused(f"this server is full: it has {self._options.tables:,} tables")
            table = self._new_table(request, key, viewer)
            client.claim_table()
            room = self._add(key, table, client)
        return self._enter(client, viewer, request, room)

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
        room: object,
    ) -> bool:
        options = self._options
        self._leave(client)
        if room is None:
            ask = " Ask the host for the link again." * bool(options.url)
            return self._turn_away(client, f"There is no such table.{ask}")
        if not isinstance(room, _Room):
            return self._turn_away(client, "The saved tables cannot be read.")
        if room.table.seats(viewer):
            own = [each for each in room.visits if each.viewer.key == viewer.key]
            if len(own) >= options.pages_a_seat:
                self._turn_away(own[0].client, "Your seat is open in other pages.")
        elif sum(not each.client.seated for each in room.visits) >= options.onlookers:
            return self._turn_away(
                client, f"This table is full: it has {options.onlookers} onlookers."
            )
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
        return True

    def _turn_away(self, client: Client, reason: str) -> bool:
        self.disconnect(client, self._now)
        self._outbox.append((client, Closed(reason)))
        return True

    def _leave(self, client: Client) -> None:
        if visit := client.visit:
            client.visit, visit.room.last_used = None, self._now
            visit.room.visits.remove(visit)
            visit.room.table.depart(visit.viewer, self._now)
            self._follow(visit.room)


def _peek(id: str, viewer: Viewer, room: object) -> Done:
    state = room.table.state(viewer) if isinstance(room, _Room) else None
    game = state and state.game
    if not (state and game) or game.over or game.view.seat is None or state.guide:
        return Done(id)
    others = [seat.name for seat in game.seats if seat.name != state.you]
    return Done(id, unfinished=f"Game {game.number:,} against {listed(others)}")


def _settle_name(store: Store, name: str, guest: str, sure: bool) -> str | None:
    if name and not sure and store.names_of(name):
        return None
    if guest or not name:
        with store.writing(_NAME_WAIT) as ledger:
            if not name:
                return ledger.new_guest()
            ledger.rename_guest(guest, name)
    return name


def _named(id: str, typed: str, name: str | Exception | None) -> Done:
    """Play goes on without the store, and the table then says that it is not saved."""
    return Done(id, name=typed or guest_name() if isinstance(name, Exception) else name)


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
