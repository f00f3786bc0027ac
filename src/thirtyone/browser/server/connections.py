"""The connections that the server holds, and how they are shared among visitors."""

import asyncio
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from thirtyone.table import Refused

from .settings import Rate, Settings

_OWN_FILES = 64
"""The descriptors that are left for the store, the workers and Python's imports."""
_LONGEST_QUEUE = 3
_SEATED_SHARE = 0.75
"""New seats may fill this much of the server. The rest lets players come back to theirs."""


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
    """All who come from one address. With None, those of a proxy that does not say who they are."""

    def __init__(self, address: str | None, settings: Settings) -> None:
        self.address = address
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

    socket: socket.socket
    visitor: Visitor
    deadline: float
    """When it is dropped, unless it says something first."""
    seated: bool = False
    transport: asyncio.Transport | None = None

    @property
    def open(self) -> bool:
        return self.socket.fileno() >= 0

    async def wait_its_turn(self) -> None:
        """Wait for a request's turn. A visitor who asks too much is slowed, and nobody else is."""
        limit = self.visitor.requests[self.seated]
        wait = limit.wait
        if wait > _LONGEST_QUEUE:
            self.drop()
            wait = 0
        elif self.visitor.address:
            limit.spend()
        if wait:
            await asyncio.sleep(wait)

    def drop(self) -> None:
        if self.transport:
            self.transport.abort()


class Connections:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        files = _descriptors(settings.connections + _OWN_FILES)
        self._most = min(settings.connections, max(files - _OWN_FILES, files // 2))
        self._visitors: dict[str | None, Visitor] = {}

    async def accept(
        self, listener: socket.socket, protocol: Callable[[Connection], asyncio.Protocol]
    ) -> None:
        """Take connections one at a time. asyncio takes thousands before any can be refused."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                accepted, (peer, _) = await loop.sock_accept(listener)
                visitor = self._visitor(None if self._settings.address.is_proxy(peer) else peer)
                connection = Connection(accepted, visitor, monotonic() + self._settings.first_word)
                connection.transport, _ = await loop.connect_accepted_socket(
                    lambda: protocol(connection),  # noqa: B023 (it is called at once)
                    accepted,
                )
            except OSError:  # The caller hung up, or the system is short of descriptors.
                await asyncio.sleep(0.05)
            else:
                self._admit(connection)

    def forwarded(self, connection: Connection, address: str) -> None:
        """Put a proxy's connection down to the address that it speaks for."""
        if connection in connection.visitor.connections:
            connection.visitor.connections.remove(connection)
            connection.visitor = self._visitor(address)
            self._admit(connection)

    def check_room(self, visitor: Visitor) -> None:
        """Raise Refused unless `visitor` may take one more seat."""
        visitors = self._visitors.values()
        seats = {one: sum(each.seated for each in one.connections) for one in visitors}
        if visitor.address and seats.get(visitor, 0) >= (most := self._settings.seats_an_address):
            raise Refused(f"{most} people from your address are seated here, which is the limit")
        if sum(seats.values()) >= self._most * _SEATED_SHARE:
            raise Refused("this server is full; try again later")

    def sweep(self) -> None:
        """Drop the connections that have been silent too long, and forget those that are gone."""
        now = monotonic()
        for visitor in list(self._visitors.values()):
            visitor.connections = [each for each in visitor.connections if each.open]
            for connection in visitor.connections:
                if now > connection.deadline:
                    connection.drop()
            limits = visitor.openings, *visitor.requests.values()
            if not visitor.connections and all(each.full for each in limits):
                del self._visitors[visitor.address]

    def _visitor(self, address: str | None) -> Visitor:
        return self._visitors.get(address) or Visitor(address, self._settings)

    def _admit(self, connection: Connection) -> None:
        """Beyond a limit, whoever holds most without a seat loses the oldest, and never a seat."""
        visitor = connection.visitor = self._visitors.setdefault(
            connection.visitor.address, connection.visitor
        )
        visitor.connections = [*(each for each in visitor.connections if each.open), connection]
        if not visitor.address or len(visitor.connections) <= self._settings.connections_an_address:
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
