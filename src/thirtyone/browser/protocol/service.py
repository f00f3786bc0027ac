"""Pages and their tables, as a state machine. What happens at a table is the table's to allow."""

import math
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from thirtyone import practice
from thirtyone.engine import SetupError
from thirtyone.engine.players import check_name
from thirtyone.store import Store, StoreError, guest_name
from thirtyone.table import (
    Job,
    JobKind,
    Jobs,
    Kind,
    Refused,
    StatsSheet,
    Table,
    Viewer,
    read_own_stats,
    reopen,
)

from . import names
from .messages import Clash, Closed, Done, Links, Message, Pong, Refusal
from .opening import new_table, read_home
from .options import Options
from .requests import (
    Adopt,
    Enter,
    HomeRequest,
    Name,
    Nonsense,
    Open,
    Ping,
    Request,
    Share,
    StatsRequest,
    Take,
    Watch,
    believed,
    digest,
    parse,
    viewer_of,
)
from .room import Client, Room, Steps

_UNSEEN = ("think", "learn", "grade")
"""The jobs whose results change nothing on a page, so that no state need be built for them."""


class Service:
    """After each input: run the `jobs`, send the `messages`, and `tick` when it is `due`."""

    def __init__(self, store: Store, options: Options) -> None:
        self._store, self._options = store, options
        self.rooms: dict[str, Room] = {}
        """By the digest of the table's token. Those not in use live only in the store."""
        self._now = 0.0
        self._loading: dict[str, list[Client]] = {}
        self._own_jobs = Jobs()
        self._new_jobs: list[Job] = []
        self._job_rooms: WeakKeyDictionary[Job, Room] = WeakKeyDictionary()
        self._due: dict[Room, float] = {}
        self._changed: dict[Room, None] = {}
        self._outbox: list[tuple[Client, Message]] = []

    # In

    def receive(self, client: Client, text: str, now: float) -> None:
        self._now = now
        if isinstance(request := parse(text), Ping):
            self._outbox.append((client, Pong()))
        else:
            client.requests.append(request)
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
            quiet = job.kind in _UNSEEN and not isinstance(result, Exception)
            quiet &= now < self._due.get(room, math.inf)
            room.table.finish(job, result, now)
            self._collect(room, changed=not quiet)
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

    def messages(self) -> list[tuple[Client, Message]]:
        """Changes that came since this was last asked are shown together."""
        changed, self._changed = self._changed, {}
        answers, self._outbox = self._outbox, []
        ready = [room for room in changed if room.visits and not room.table.saving]
        return [each for room in ready for each in room.show(self._now)] + answers

    def _collect(self, room: Room, *, changed: bool = True) -> None:
        for job in room.table.jobs():
            job.visitor, self._job_rooms[job] = room.visitor, room
            self._new_jobs.append(job)
        if (due := room.table.due) is None:
            self._due.pop(room, None)
        else:
            self._due[room] = due
        if changed:
            self._changed[room] = None

    # Requests

    def _answer(self, client: Client, result: object = None) -> None:
        """Go on with a page's requests, in order, given the `result` that the first awaited."""
        while client.requests:
            id = client.requests[0].id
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

    def _grant(self, client: Client, request: Request | Nonsense) -> Steps[Done | None]:
        if isinstance(request, Nonsense):
            raise Refused("the server does not understand that message")
        browser = digest(request.browser) if self._options.url else None
        match request:
            case Take():
                yield from self._take(client, request, browser)
            case Open():
                yield from self._open(client, request, viewer_of(request, browser))
            case Enter():
                room = yield from self._room(client, digest(request.table))
                yield from self._enter(client, viewer_of(request, browser), request, room)
            case Watch():
                room = yield from self._room(client, request.watch)
                yield from self._enter(client, Viewer(), None, room)
            case _:
                return (yield from self._about_a_name(client, request, browser))
        return None

    def _about_a_name(
        self,
        client: Client,
        request: Name | Share | Adopt | StatsRequest | HomeRequest,
        browser: str | None,
    ) -> Steps[Done]:
        store, id = self._store, request.id
        if isinstance(request, Adopt):
            adopt = partial(names.adopt, store, digest(request.token), browser)
            return Done(id, name=_granted((yield from self._job(client, "save", adopt))))
        name = _name_or_blank(request.name)
        match request:
            case Name():
                old = _name_or_blank(request.old)
                found = yield from self._claim(client, name, browser, old, request.sure)
                return Done(id, clash=found) if isinstance(found, Clash) else Done(id, name=found)
            case Share(token=token):
                client.claim_table()
                share = partial(names.share, store, name, digest(token), browser)
                _granted((yield from self._job(client, "save", share)))
                return Done(id, link=f"{self._options.url}?name={token}", qr=f"qr/name/{token}")
            case HomeRequest():
                if not name or isinstance((yield from self._claim(client, name, browser)), Clash):
                    return Done(id)
                read = partial(read_home, store, name, request, browser)
                return Done(id, home=_granted((yield from self._job(client, "load", read))))
            case StatsRequest():
                viewer = Viewer(browser=browser, date=believed(request.date))
                count = partial(read_own_stats, store, None, name, viewer)
                return Done(id, stats=StatsSheet.of((yield from self._job(client, "load", count))))

    def _job(self, client: Client, kind: JobKind, run: partial[Any]) -> Steps[Any]:
        self._own_jobs.add(kind, run, partial(self._answer, client), owner=client)
        return (yield)

    def _room(self, client: Client, key: str) -> Steps[Room | Exception | None]:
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

    def _claim(
        self, client: Client, name: str, browser: str | None, old: str = "", sure: bool = True
    ) -> Steps[str | Clash]:
        """The name to play under, a guest's for a blank. Play goes on even without the store."""
        if name:
            found = yield from self._look_up(client, name, browser, sure)
            if isinstance(found, Clash):
                return found
            if found is True and not old:
                return name
        client.claim_table()
        take = partial(names.take, self._store, name, old, browser)
        taken = yield from self._job(client, "save", take)
        if isinstance(taken, StoreError) and not old:
            return name or guest_name()
        return str(_granted(taken))

    def _look_up(
        self, client: Client, name: str, browser: str | None, sure: bool = True
    ) -> Steps[Clash | bool | Exception]:
        return self._job(client, "read", partial(names.look_up, self._store, name, browser, sure))

    def _play_as(self, client: Client, text: str, browser: str | None) -> Steps[None]:
        """Nobody plays under a name that another browser holds."""
        found = (yield from self._claim(client, check_name(text), browser)) if browser else None
        if isinstance(found, Clash):
            raise Refused(found.why, suggestion=found.suggestion)

    def _add(self, key: str, table: Table, client: Client) -> Room:
        room = self.rooms[key] = Room(table, client.visitor, self._now)
        table.tick(self._now)
        self._collect(room)
        return room

    def _take(self, client: Client, request: Take, browser: str | None) -> Steps[None]:
        if not (visit := client.visit):
            raise Refused("you are not at a table")
        if request.kind == Kind.SIT:
            if client.seated:  # The answer was lost, perhaps with the server.
                return
            client.claim_seat()
            yield from self._play_as(client, request.value, browser)
        elif request.kind == Kind.ADD_PERSON and client.seated and browser:
            if not request.value:
                request.value = visit.room.table.free_name
                if isinstance(
                    (yield from self._look_up(client, request.value, browser, False)), Clash
                ):
                    request.value = str((yield from self._claim(client, "", browser)))
            yield from self._play_as(client, request.value, browser)
        visit.room.take(visit.viewer, request, self._now)

    def _open(self, client: Client, request: Open, viewer: Viewer) -> Steps[None]:
        key = digest(request.table)
        yield from self._play_as(client, request.name, viewer.browser)
        room = yield from self._room(client, key)
        if not isinstance(room, Room):  # Play goes on, if need be without the store.
            client.claim_seat()
            if sum(each.needed for each in self.rooms.values()) >= self._options.tables:
                raise Refused(f"this server is full: it has {self._options.tables:,} tables")
            make = partial(new_table, self._store, self._options, request, viewer)
            table = (
                _granted((yield from self._job(client, "load", make))) if request.match else make()
            )
            client.claim_table()
            room = self.rooms.get(key) or self._add(key, table, client)
        yield from self._enter(client, viewer, request, room)

    def _enter(
        self,
        client: Client,
        viewer: Viewer,
        by: Open | Enter | None,
        room: Room | Exception | None,
    ) -> Steps[None]:
        options = self._options
        self._leave(client)
        if not isinstance(room, Room):
            missing = "There is no such table." + " Ask the host for the link." * bool(options.url)
            self._turn_away(client, "The saved tables cannot be read." if room else missing)
            return
        if room.table.guide and viewer.browser and (name := room.table.name_of(viewer)):
            room.last_used = self._now  # so that it is not swept away meanwhile
            if isinstance((yield from self._look_up(client, name, viewer.browser)), Clash):
                self._turn_away(
                    client, "This is the practice of a name that another browser holds."
                )
                return
        if room.table.name_of(viewer):
            own = [each for each in room.visits if each.viewer.key == viewer.key]
            if len(own) >= options.pages_a_seat:
                self._turn_away(own[0].client, "Your seat is open in other pages.")
        elif sum(not each.client.seated for each in room.visits) >= options.onlookers:
            self._turn_away(client, f"This table is full: it has {options.onlookers} onlookers.")
            return
        links = self._links(by.table) if by and options.url and not room.table.guide else None
        room.enter(client, viewer, links, by.bookmark if isinstance(by, Enter) else (), self._now)

    def _links(self, token: str) -> Links:
        url = self._options.url
        return Links(
            invite=f"{url}?table={token}",
            watch=f"{url}?watch={digest(token)}",
            qr=f"qr/{token}",
            local=self._options.local,
        )

    def _turn_away(self, client: Client, reason: str) -> None:
        self.disconnect(client, self._now)
        self._outbox.append((client, Closed(reason)))

    def _leave(self, client: Client) -> None:
        if visit := client.visit:
            visit.room.leave(visit, self._now)
            self._collect(visit.room)


def _name_or_blank(text: str) -> str:
    return text.strip() and check_name(text)


def _granted(result: Any) -> Any:
    """What a job gave, unless it failed."""
    if isinstance(result, Exception):
        told = isinstance(result, Refused | SetupError)
        raise result if told else Refused("the saved games cannot be used just now")
    return result
