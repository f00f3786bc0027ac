"""The protocol over WebSockets: one service for all of them, and the threads that do its jobs."""

import asyncio
import math
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.browser.protocol import Client, Closed, Message, Service, Welcome, encode
from thirtyone.driver import AsyncDriver, InAnotherProcess, WorkThread, thread_for
from thirtyone.store import Store
from thirtyone.table import Job, Refused

from .connections import Connection, Connections, RateLimit
from .settings import Settings

TURNED_AWAY = 4000
"""The close code after which the page shows the reason and does not try again."""
_TOO_MANY = "too many tables and names have come from your address; try again shortly"


class SocketClient(Client):
    def __init__(self, socket: WebSocket, connections: Connections, settings: Settings) -> None:
        self.connection: Connection = socket.scope["connection"]
        super().__init__(self.connection.visitor)
        self._socket, self._connections, self._settings = socket, connections, settings
        self._unread: asyncio.Queue[Message] = asyncio.Queue()

    def claim_seat(self) -> None:
        self._connections.check_room(self.connection.visitor)

    def claim_table(self) -> None:
        visitor = self.connection.visitor
        if visitor.openings.wait:
            raise Refused(_TOO_MANY)
        visitor.openings.spend()

    def send(self, message: Message) -> None:
        """This never waits, so a stalled page holds up nobody else."""
        self.connection.seated = self.seated
        self.connection.deadline = math.inf if self.visit else monotonic() + self._settings.silence
        if self._unread.qsize() < self._settings.unread_messages:
            self._unread.put_nowait(message)
        else:
            self.connection.drop()  # It comes back for the latest state.

    async def deliver(self) -> None:
        """Send what is queued, until the page leaves or is turned away."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter: uvicorn has closed it.
            while not isinstance(message := await self._unread.get(), Closed):
                await self._socket.send_text(encode(message).decode())
            await self._socket.close(TURNED_AWAY, message.reason)


class Sockets:
    def __init__(
        self, service: Service, store: Store, connections: Connections, settings: Settings
    ) -> None:
        self._service, self._connections, self._settings = service, connections, settings
        self._threads = {kind: WorkThread() for kind in ("read", "think")}
        self._threads["save"] = WorkThread(together=store.in_one_commit)
        self._threads |= {
            kind: WorkThread(InAnotherProcess()) for kind in ("hint", "review", "learn")
        }
        self._threads["grade"] = thread_for("grade")
        self._loaders = ThreadPoolExecutor()  # Several, or all would wait behind a long match.
        self.driver = AsyncDriver(service, self._send_soon, self._start)
        self._sending: asyncio.Handle | None = None

    async def talk(self, socket: WebSocket, welcome: Welcome) -> None:
        """Until the page leaves or is turned away."""
        await socket.accept()
        settings, driver = self._settings, self.driver
        client = SocketClient(socket, self._connections, settings)
        limit = RateLimit(settings.messages)
        connection, delivery = client.connection, asyncio.create_task(client.deliver())
        client.send(welcome)
        connection.deadline = monotonic() + settings.first_word
        try:
            while (frame := await socket.receive())["type"] != "websocket.disconnect":
                if limit.wait:
                    most = settings.messages.a_second
                    self._send()
                    client.send(Closed(f"Too many messages: the limit is {most} a second."))
                    await asyncio.wait([delivery], timeout=1)
                    break
                limit.spend()
                await connection.wait_its_turn()
                if not connection.open or delivery.done():
                    break
                connection.deadline = math.inf
                self._service.receive(client, frame.get("text") or "", driver.now())
                driver.update()
        finally:
            delivery.cancel()
            connection.seated, connection.deadline = False, monotonic() + settings.first_word
            self._service.disconnect(client, driver.now())
            driver.update()

    def _start(self, job: Job) -> Future[Any]:
        if job.kind == "load":
            return self._loaders.submit(job.run)
        return self._threads[job.kind].submit(job.run, job.visitor)

    def _send_soon(self) -> None:
        self._sending = self._sending or asyncio.get_running_loop().call_soon(self._send)

    def _send(self) -> None:
        self._sending = None
        for client, message in self._service.messages():
            assert isinstance(client, SocketClient)
            client.send(message)
