"""One open page, and its two-way traffic."""

import asyncio
import json
import math
from contextlib import suppress
from time import monotonic
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from .door import Allowance, Line
from .settings import Settings

Message = dict[str, Any]

TURNED_AWAY = 4000
"""The close code after which the page shows the reason and does not try again."""


class TurnedAway(Exception):
    """A reason to close the connection, in at most 123 bytes."""


class Browser:
    def __init__(self, socket: WebSocket, settings: Settings) -> None:
        self.line: Line = socket.scope["state"]["line"]
        self._socket = socket
        self._settings = settings
        self._allowance = Allowance(settings.messages)
        self._unread: asyncio.Queue[Message | TurnedAway] = asyncio.Queue()

    def send(self, message: Message | TurnedAway) -> None:
        """Queue `message`. This never waits, so a stalled page holds up nobody else."""
        if self._unread.qsize() < self._settings.unread_messages:
            self._unread.put_nowait(message)
        else:
            self.line.drop()  # It comes back for the latest state.

    async def deliver(self) -> None:
        """Send what is queued, until the page leaves or is turned away."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter: uvicorn has closed it.
            while not isinstance(message := await self._unread.get(), TurnedAway):
                await self._socket.send_text(_spelled(message))
            await self._socket.close(TURNED_AWAY, str(message))

    async def receive(self) -> object:
        """The next message, or None for one that is not JSON."""
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if self._allowance.wait:
            rate = self._settings.messages.a_second
            raise TurnedAway(f"Too many messages: the limit is {rate} a second.")
        self._allowance.spend()
        await self.line.queue()
        try:
            return orjson.loads(frame.get("text") or "")
        except ValueError:
            return None

    def expect_word(self, within: float = math.inf) -> None:
        self.line.deadline = monotonic() + within


def _spelled(message: Message) -> str:
    try:
        return orjson.dumps(message).decode()
    except orjson.JSONEncodeError:  # It names the data folder, whose name is not Unicode.
        return json.dumps(message)
