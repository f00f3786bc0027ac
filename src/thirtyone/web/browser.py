"""One open page: who it speaks for, and its two-way traffic."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from .settings import Settings

Message = dict[str, Any]

TURNED_AWAY = 4000
"""The close code after which the page shows the reason and does not try again."""


class Refused(Exception):
    """A request that changes nothing. The page shows the message."""

    def __init__(self, reason: str, *, suggestion: str | None = None) -> None:
        super().__init__(reason)
        self.suggestion = suggestion


class TurnedAway(Exception):
    """A reason to close the connection, in at most 123 bytes."""


class Browser:
    def __init__(self, socket: WebSocket, settings: Settings) -> None:
        self.invite: str | None = None
        """The table's token, which a watcher lacks."""
        self.key: str | None = None
        """The digest of its seat's token."""
        self._socket = socket
        self._settings = settings
        self._unread: asyncio.Queue[Message] = asyncio.Queue()
        self._stalled = False
        self._allowance = float(settings.message_burst)
        self._last_heard = time.monotonic()

    def send(self, message: Message) -> None:
        """Queue `message`. This never waits, so a stalled page holds up nobody else."""
        self._stalled |= self._unread.qsize() >= self._settings.unread_messages
        if not self._stalled:
            self._unread.put_nowait(message)

    async def deliver(self) -> None:
        """Send what is queued, until the page leaves or falls too far behind."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter: uvicorn has closed it.
            while not self._stalled:
                await self._socket.send_text(json.dumps(await self._unread.get()))
            await self._socket.close(1013, "too far behind")  # It comes back for the latest state.

    async def receive(self) -> object:
        """The next message, or None for one that is not JSON."""
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._count_message()
        await asyncio.sleep(0)  # A burst must not keep the other tables waiting.
        try:
            return json.loads(frame.get("text") or "")
        except (ValueError, RecursionError):
            return None

    def _count_message(self) -> None:
        now, rate = time.monotonic(), self._settings.messages_a_second
        earned = (now - self._last_heard) * rate
        self._allowance = min(self._settings.message_burst, self._allowance + earned) - 1
        self._last_heard = now
        if self._allowance < 0:
            raise TurnedAway(f"Too many messages: the limit is {rate} a second.")
