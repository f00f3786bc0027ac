"""The connections that the server holds, and how they are shared among visitors."""

import asyncio
import sys
from dataclasses import dataclass
from time import monotonic

from starlette.types import Scope

from thirtyone.table import Refused

from .address import visitor_of
from .settings import Rate, Settings

_OWN_FILES = 64
"""The descriptors that are left for the store, the workers and Python's imports."""
_LONGEST_QUEUE = 3
_SEATED_SHARE = 0.75
"""New seats may fill this much of the server. The rest lets players come back to theirs."""
_NO_HEADER = (
    "A request came without X-Forwarded-For, so all such visitors share the limits of one address."
    " Have the proxy send it; in nginx: proxy_set_header X-Forwarded-For $remote_addr;"
)


class RateLimit:
    """So much at once, earned back at a steady rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._full_at = monotonic()

    @property
    def full(self) -> bool:
        return self._full_at <= monotonic()

    @property
    def wait(self) -> float:
        """The seconds until there is one to spend."""
        return max(0, self._full_at - monotonic() - (self._rate.burst - 1) / self._rate.a_second)

    def spend(self) -> None:
        self._full_at = max(self._full_at, monotonic()) + 1 / self._rate.a_second


class Visitor:
    """All who come from one address."""

    def __init__(self, settings: Settings) -> None:
        self.connections: list[Connection] = []
        """The oldest first."""
        self.requests = {seated: RateLimit(settings.requests) for seated in (False, True)}
        """Apart for the seated, so that a flood from beside them does not slow their game."""
        self.openings = RateLimit(settings.openings)

    @property
    def unseated(self) -> list["Connection"]:
        return [each for each in self.connections if not each.seated]


@dataclass(eq=False)
class Connection:
    """One TCP connection."""

    transport: asyncio.Transport
    visitor: Visitor
    deadline: float
    """When it is dropped, unless it says something first."""
    seated: bool = False

    @property
    def open(self) -> bool:
        # A transport that is closing keeps its socket for as long as the page does not read.
        return bool(self.transport.get_extra_info("socket").fileno() >= 0)

    async def wait_its_turn(self) -> None:
        """Wait for a request's turn. A visitor who asks too much is slowed, and nobody else is."""
        limit = self.visitor.requests[self.seated]
        if (wait := limit.wait) > _LONGEST_QUEUE:
            self.drop()
            return
        limit.spend()
        if wait:
            await asyncio.sleep(wait)

    def drop(self) -> None:
        if self.open:
            self.transport.abort()


class Connections:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        files = _descriptors(settings.connections + _OWN_FILES)
        self._most = min(settings.connections, max(files - _OWN_FILES, files // 2))
        self._visitors: dict[str, Visitor] = {}
        self._by_ends: dict[object, Connection] = {}
        self._told_of_header = False

    def add(self, transport: asyncio.Transport) -> None:
        peer, own = map(transport.get_extra_info, ("peername", "sockname"))
        deadline = monotonic() + self._settings.first_word
        self._by_ends[peer, own] = Connection(transport, self._visitor(peer[0]), deadline)
        self._admit(self._by_ends[peer, own])

    def of_request(self, scope: Scope, forwarded_for: str) -> Connection | None:
        """The connection that a request came on. A proxy's passes to the visitor that it names."""
        connection = self._by_ends.get((scope["client"], scope["server"]))
        if not connection or not self._settings.address.is_proxy(scope["client"][0]):
            return connection
        address = visitor_of(forwarded_for)
        if not address and not self._told_of_header:
            self._told_of_header = True
            print(_NO_HEADER, file=sys.stderr, flush=True)
        if connection in connection.visitor.connections:
            connection.visitor.connections.remove(connection)
            connection.visitor = self._visitor(address or scope["client"][0])
            self._admit(connection)
        return connection

    def check_room(self, visitor: Visitor) -> None:
        """Raise Refused unless `visitor` may take one more seat."""
        visitors = self._visitors.values()
        seats = {one: sum(each.seated for each in one.connections) for one in visitors}
        if seats.get(visitor, 0) >= (most := self._settings.seats_an_address):
            raise Refused(f"{most} people from your address are seated here, which is the limit")
        if sum(seats.values()) >= self._most * _SEATED_SHARE:
            raise Refused("this server is full; try again later")

    def sweep(self) -> None:
        """Drop the connections that have been silent too long, and forget those that are gone."""
        self._by_ends = {ends: each for ends, each in self._by_ends.items() if each.open}
        for connection in self._by_ends.values():
            if monotonic() > connection.deadline:
                connection.drop()
        for address, visitor in list(self._visitors.items()):
            visitor.connections = [each for each in visitor.connections if each.open]
            limits = visitor.openings, *visitor.requests.values()
            if not visitor.connections and all(each.full for each in limits):
                del self._visitors[address]

    def drop_all(self) -> None:
        for connection in self._by_ends.values():
            connection.drop()

    def _visitor(self, address: str) -> Visitor:
        if address not in self._visitors:
            self._visitors[address] = Visitor(self._settings)
        return self._visitors[address]

    def _admit(self, connection: Connection) -> None:
        """Beyond a limit, whoever holds most without a seat loses the oldest, and never a seat."""
        visitor = connection.visitor
        visitor.connections = [*(each for each in visitor.connections if each.open), connection]
        if len(visitor.connections) <= self._settings.connections_an_address:
            if sum(len(each.connections) for each in self._visitors.values()) <= self._most:
                return
            visitor = max(self._visitors.values(), key=lambda each: len(each.unseated))
        for oldest in visitor.unseated[:1]:
            visitor.connections.remove(oldest)
            oldest.drop()


def _descriptors(wanted: int) -> int:
    """Ask the system for so many open files, and return how many of them it allows."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted
