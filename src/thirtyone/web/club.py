"""All the tables of one server. Those not in use live only in the store."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from thirtyone.driver.lanes import Lane
from thirtyone.practice import guide_of
from thirtyone.store import Store
from thirtyone.table import Refused, Table, reopen

from .door import Visitor
from .lanes import Saver, Share, Worker
from .room import Room
from .settings import Settings


class Club:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.rooms: dict[str, Room] = {}
        """By the digest of the table's token."""
        self._reading: dict[str, asyncio.Task[None]] = {}
        self._saver = Saver()
        self._shared = {"read": Lane(), "think": Lane(), "hint": Worker(), "review": Worker()}

    async def find(self, key: str, visitor: Visitor) -> Room | None:
        """The table in memory, or else from the store. It may raise StoreError."""
        if (room := self.rooms.get(key)) and room.overtaken and not room.needed:
            del self.rooms[key]
        if key not in self.rooms:
            if key not in self._reading:
                self._reading[key] = asyncio.create_task(self._read(key, visitor))
            await asyncio.shield(self._reading[key])
        return self.rooms.get(key)

    def open(self, key: str, make: Callable[[], Table], visitor: Visitor) -> Room:
        """A new table, or Refused."""
        if visitor.address and visitor.openings.wait:
            raise Refused("too many tables have been opened from your address; try again shortly")
        if sum(room.needed for room in self.rooms.values()) >= self.settings.tables:
            raise Refused(f"this server is full: it has {self.settings.tables:,} tables")
        table = make()
        if visitor.address:
            visitor.openings.spend()
        return self._add(key, table, visitor)

    def sweep(self) -> None:
        """Let go of the tables that have been idle too long, or longest if there are too many."""
        now, spare = monotonic(), [key for key, room in self.rooms.items() if not room.needed]
        for key in sorted(spare, key=lambda key: self.rooms[key].last_used):
            idle = now - self.rooms[key].last_used
            if idle >= self.settings.idle or len(self.rooms) > self.settings.tables:
                del self.rooms[key]

    async def close(self) -> list[str]:
        """Try once more to save every table, and return a sentence on each loss."""
        self._saver.fail_waiting()
        rooms = self.rooms.values()
        patience = self.settings.last_try / max(1, sum(room.table.unsaved for room in rooms))
        lost = await asyncio.gather(*(room.looped.close(patience) for room in rooms))
        return list(filter(None, lost))

    async def _read(self, key: str, visitor: Visitor) -> None:
        settings = self.settings
        read = partial(reopen, seed=settings.seed, decks=settings.decks, patience=settings.patience)
        try:
            # Not in a lane, where every other table would wait behind a long match.
            table = await asyncio.to_thread(read, self.store, key, guide_of)
        finally:
            del self._reading[key]
        if table and key not in self.rooms:
            self._add(key, table, visitor)

    def _add(self, key: str, table: Table, visitor: Visitor) -> Room:
        room = self.rooms[key] = Room(table, self.settings, partial(self._lane, visitor))
        return room

    def _lane(self, visitor: Visitor, kind: str) -> Lane:
        if kind == "save":
            return self._saver
        return Share(self._shared[kind], visitor.turns.setdefault(kind, asyncio.Lock()))
