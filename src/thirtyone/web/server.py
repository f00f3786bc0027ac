"""Starting and stopping: uvicorn speaks on the connections that the door lets in."""

import asyncio
import logging
import sys
from socket import socket
from typing import Any

import uvicorn

from thirtyone.store import Store

from .app import HEADERS, make_app
from .club import Club
from .door import Door, Line
from .settings import Settings

_SWEEP = 0.5


class Server(uvicorn.Server):
    """To `run` on one socket from `listen`."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.door, self.club = Door(settings), Club(settings, store)
        config = uvicorn.Config(
            make_app(self.club, self.door),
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
        chores = self.door.attend(sockets[0], self._protocol), self._sweep()
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)
        for connection in list(self.server_state.connections):
            connection.transport.abort()  # A page that has stopped reading would hold up a close.
        await super().shutdown(sockets)
        for lost in await self.club.close():
            print(lost, file=sys.stderr, flush=True)

    def _protocol(self, line: Line) -> asyncio.Protocol:
        make: Any = self.config.http_protocol_class
        protocol: asyncio.Protocol = make(self.config, self.server_state, {"line": line})
        return protocol

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP)
            self.door.sweep()
            self.club.sweep()
