"""All the tables of one server. Those not in use live only in the store."""

import asyncio
import time

from thirtyone.store import Store, StoreError

from .browser import TurnedAway
from .messages import show
from .room import Room
from .seating import Seating, digest
from .settings import Settings
from .worker import Worker


class Club:
    def __init__(self, settings: Settings, store: Store | None) -> None:
        self.settings = settings
        self.connections = 0
        self.game_reviewer, self.match_reviewer = Worker(), Worker()
        """Two, so that one game's review never queues behind a whole match's."""
        self._store = store
        self._rooms: dict[str, Room] = {}

    def is_open(self, invite: str) -> bool:
        return digest(invite) in self._rooms

    def open(self, watch: str, seating: Seating) -> Room:
        if len(self._rooms) >= self.settings.tables:
            empty = [room for room in self._rooms.values() if not room.browsers]
            if not empty:
                raise TurnedAway(f"This server is full: it has {self.settings.tables} tables.")
            del self._rooms[min(empty, key=lambda room: room.last_used).watch]
        room = self._rooms[watch] = Room(watch, seating, self.settings, self._store, show)
        self._drop_when_idle(watch)
        return room

    def find(self, watch: str) -> Room:
        return self._rooms.get(watch) or self.open(watch, self._stored(watch))

    def _stored(self, watch: str) -> Seating:
        try:
            note = self._store.note(watch) if self._store and watch.isascii() else None
            if note is not None:
                return Seating.from_note(note)
        except (StoreError, TypeError, LookupError):
            raise TurnedAway("The server cannot read its saved tables.") from None
        raise TurnedAway("There is no such table. Ask the host for the link again.")

    def _drop_when_idle(self, watch: str) -> None:
        if room := self._rooms.get(watch):
            idle = 0 if room.browsers else time.monotonic() - room.last_used
            if idle >= self.settings.idle:
                del self._rooms[watch]
            else:
                loop = asyncio.get_running_loop()
                loop.call_later(self.settings.idle - idle, self._drop_when_idle, watch)
