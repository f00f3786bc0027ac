"""Starting and stopping: uvicorn speaks on the connections that are let in."""

import asyncio
import logging
import sys
from dataclasses import replace
from socket import socket
from typing import Any

import uvicorn

from thirtyone.browser.protocol import Options, Service
from thirtyone.store import Store

from .app import HEADERS, guarded, make_app
from .connections import Connection, Connections
from .settings import Settings
from .websocket import Sockets

_SWEEP = 0.5


class Server(uvicorn.Server):
    """To `run` on one socket from `listen`."""

    def __init__(self, settings: Settings, options: Options, store: Store) -> None:
        options = replace(options, url=settings.address.url, local=settings.address.local)
        self._settings, self._connections = settings, Connections(settings)
        self.service = Service(store, options)
        app = make_app(self.service, options, lambda *given: self._sockets.talk(*given))
        config = uvicorn.Config(
            guarded(app, settings, self._connections),
            loop="asyncio",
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
        assert sockets
        await super().startup([])
        self._sockets = Sockets(self.service, self._connections, self._settings)
        chores = self._connections.accept(sockets[0], self._protocol), self._sweep()
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)
        for connection in list(self.server_state.connections):
            connection.transport.abort()  # A page that has stopped reading would hold up a close.
        await super().shutdown(sockets)
        await self._sockets.driver.close(self._settings.last_try)
        for lost in filter(None, (room.table.lost for room in self.service.rooms.values())):
            print(lost, file=sys.stderr, flush=True)

    def _protocol(self, connection: Connection) -> asyncio.Protocol:
        make: Any = self.config.http_protocol_class
        protocol: asyncio.Protocol = make(
            self.config, self.server_state, {"connection": connection}
        )
        return protocol

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP)
            self._connections.sweep()
            self.service.sweep(self._sockets.driver.now())
