"""Pages and their tables, as a state machine. What happens at a table is the table's to allow."""

import math
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from thirtyone import practice
from thirtyone.engine import SetupError
from thirtyone.engine.players import check_name
from thirtyone.store import Store, StoreError
from thirtyone.table import Job, Jobs, Kind, Refused, Table, Viewer, read_own_stats, reopen

from .messages import Clash, Closed, Done, Links, Message, Pong, Refusal
from .names import Browser
from .opening import new_table, read_home
from .options import ServiceOptions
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
_NO_STORE = "the saved games cannot be used just now"


class Service:
    """After each input: run the `jobs`, send the `messages`, and `tick` when it is `due`."""

    def __init__(self, store: Store, options: ServiceOptions) -> None:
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
        if isinstance(result, Exception) and not isinstance(result, Refused | SetupError):
            result = StoreError(result)
        while client.requests:
            id = client.requests[0].id
            steps = client.steps = client.steps or self._grant(client, client.requests[0])
            try:
                job = steps.throw(result) if isinstance(result, Exception) else steps.send(result)
                if job:
                    go_on = partial(self._answer, client)
                    self._own_jobs.add(*job, go_on, go_on, owner=client)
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
            except StoreError:
                self._outbox.append((client, Refusal(id, _NO_STORE)))
            if client.requests:  # It has none left if it was turned away.
                client.requests.popleft()
            client.steps = result = None

    def _grant(self, client: Client, request: Request | Nonsense) -> Steps[Done | None]:
        if isinstance(request, Nonsense):
            raise Refused("the server does not understand that message")
        store, url, id = self._store, self._options.url, request.id
        browser = Browser(store, client, digest(request.browser) if url else None)
        match request:
            case Take():
                yield from self._take(browser, request)
            case Open():
                yield from self._open(browser, request)
                yield from self._enter(browser, request)
            case Enter() | Watch():
                yield from self._enter(browser, request)
            case Name(name=name, old=old):
                found = yield from browser.claim(_name(name), _name(old), sure=request.sure)
                return Done(id, clash=found) if isinstance(found, Clash) else Done(id, name=found)
            case Share(name=name, token=token):
                client.claim_table()
                yield "save", partial(browser.share, check_name(name), digest(token))
                return Done(id, link=f"{url}?name={token}", qr=f"qr/name/{token}")
            case Adopt(token=token):
                return Done(id, name=(yield "save", partial(browser.adopt, digest(token))))
            case HomeRequest(name=name):
                if not _name(name) or isinstance((yield from browser.claim(_name(name))), Clash):
                    return Done(id)
                read = partial(read_home, store, _name(name), request, browser.key)
                return Done(id, home=(yield "load", read))
            case StatsRequest(name=name):
                viewer = Viewer(browser=browser.key, date=believed(request.date))
                count = partial(read_own_stats, store, None, _name(name), viewer)
                return Done(id, stats=(yield "load", count))
        return None

    def _take(self, browser: Browser, request: Take) -> Steps[None]:
        client = browser.client
        if not (visit := client.visit):
            raise Refused("you are not at a table")
        if request.kind == Kind.SIT:
            if client.seated:  # The answer was lost, perhaps with the server.
                return
            client.claim_seat()
            yield from browser.play_as(request.value)
        elif request.kind == Kind.ADD_PERSON and client.seated:
            free_name = visit.room.table.seating.free_name
            request.value = request.value or (yield from browser.unused(free_name))
            yield from browser.play_as(request.value)
        visit.room.take(visit.viewer, request, self._now)

    def _open(self, browser: Browser, request: Open) -> Steps[None]:
        client, key, options = browser.client, digest(request.table), self._options
        yield from browser.play_as(request.name)
        with suppress(StoreError):  # Play goes on without the store.
            if (yield from self._room(client, key)):
                return
        client.claim_seat()
        if sum(each.needed for each in self.rooms.values()) >= options.tables:
            raise Refused(f"this server is full: it has {options.tables:,} tables")
        make = partial(new_table, self._store, options, request, viewer_of(request, browser.key))
        table = (yield "load", make) if request.match else make()
        client.claim_table()
        self._add(key, table, client)

    def _enter(self, browser: Browser, request: Open | Enter | Watch) -> Steps[None]:
        client, options = browser.client, self._options
        if isinstance(request, Watch):
            key, viewer, links = request.watch, Viewer(), None
        else:
            key, viewer = digest(request.table), viewer_of(request, browser.key)
            links = self._links(request.table) if options.url else None
        try:
            room = yield from self._room(client, key)
        except StoreError:
            return self._turn_away(client, "The saved tables cannot be read.")
        if not room:
            ask = " Ask the host for the link." * bool(options.url)
            return self._turn_away(client, f"There is no such table.{ask}")
        self._leave(client)
        room.last_used = self._now
        if name := room.table.name_of(viewer):
            if room.table.guide and isinstance((yield from browser.look_up(name)), Clash):
                return self._turn_away(client, "Another browser holds the name of this player.")
            own = [each for each in room.visits if each.viewer.key == viewer.key]
            if len(own) >= options.pages_a_seat:
                self._turn_away(own[0].client, "Your seat is open in other pages.")
        elif sum(not each.client.seated for each in room.visits) >= options.onlookers:
            full = f"This table is full: it has {options.onlookers} onlookers."
            return self._turn_away(client, full)
        bookmark = request.bookmark if isinstance(request, Enter) else ()
        return room.enter(client, viewer, None if room.table.guide else links, bookmark, self._now)

    def _room(self, client: Client, key: str) -> Steps[Room | None]:
        """The table in memory, or else from the store, which reads it once for all who ask."""

        def loaded(table: Table | Exception | None) -> None:
            if isinstance(table, Table):
                self._add(key, table, client)
            for waiter in self._loading.pop(key):
                self._answer(waiter, None if key in self.rooms else table)

        if key not in self.rooms:
            if key not in self._loading:
                options, self._loading[key] = self._options, []
                load = partial(reopen, self._store, key, practice.restore_guide, options.patience)
                self._own_jobs.add("load", partial(load, **options.deals), loaded, loaded)
            self._loading[key].append(client)
            yield None
        return self.rooms.get(key)

    def _add(self, key: str, table: Table, client: Client) -> None:
        """Unless another page has been quicker."""
        if key not in self.rooms:
            room = self.rooms[key] = Room(table, client.visitor, self._now)
            table.tick(self._now)
            self._collect(room)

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


def _name(text: str) -> str:
    """It may be blank."""
    return text.strip() and check_name(text)
