"""Starting and stopping: uvicorn, set up for our limits."""

import asyncio
import logging
import sys
from dataclasses import replace
from socket import socket
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from thirtyone.browser.protocol import Service, ServiceOptions
from thirtyone.store import Store

from .address import BACKLOG
from .app import HEADERS, guarded, make_app
from .connections import Connections
from .settings import Settings
from .websocket import Sockets

_SWEEP = 0.5
_ACCEPTED_AT_ONCE = 4
"""asyncio accepts a whole backlog before any of it can be dropped, and could run out of files."""


class Server(uvicorn.Server):
    """To `run` on one socket from `listen`."""

    def __init__(self, settings: Settings, options: ServiceOptions, store: Store) -> None:
        options = replace(options, url=settings.address.url, local=settings.address.local)
        self._settings, self._connections = settings, Connections(settings)
        self._store, self.service = store, Service(store, options)
        app = make_app(self.service, options, lambda *given: self._sockets.talk(*given))
        config = uvicorn.Config(
            guarded(app, settings, self._connections),
            loop="asyncio",
            http=_counted_in(self._connections),
            backlog=_ACCEPTED_AT_ONCE,
            ws="websockets-sansio",
            ws_max_size=settings.message_bytes,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,
            lifespan="off",
            headers=HEADERS,
            server_header=False,
            proxy_headers=False,
            access_log=False,  # Addresses hold tokens.
            log_level=logging.ERROR,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket] | None = None) -> None:
        self._sockets = Sockets(self.service, self._store, self._connections, self._settings)
        await super().startup(sockets)
        for each in sockets or ():
            each.listen(BACKLOG)  # The system's own queue stays long.
        self._sweeping = asyncio.create_task(self._sweep())

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        self._sweeping.cancel()
        self._connections.drop_all()  # A page that has stopped reading would hold up a close.
        await super().shutdown(sockets)
        await self._sockets.driver.close(self._settings.last_try)
        for lost in filter(None, (room.table.lost for room in self.service.rooms.values())):
            print(lost, file=sys.stderr, flush=True)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP)
            self._connections.sweep()
            self.service.sweep(self._sockets.driver.now())


def _counted_in(connections: Connections) -> type[asyncio.Protocol]:
    """HTTP that reports each new connection. uvicorn sets no limit on one that never speaks."""

    class Counted(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            connections.add(transport)

    return Counted
