"""What every screen can count on: the app's settings, and a way to work without freezing."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from textual.app import App
from textual.message import Message
from textual.screen import Screen

from thirtyone.store import Store
from thirtyone.table.old import Table

T = TypeVar("T")

SPEEDS = {"slow": 1.6, "normal": 0.8, "fast": 0.3, "instant": 0.0}
"""The seconds before each computer move."""


class Room(App[Exception]):
    """The app as its screens know it. Its result is the error that stopped a match, if any."""

    store: Store | None = None
    ascii = False
    speed = "normal"

    @property
    def outlines(self) -> bool:
        """Whether shapes need drawn edges, since colour or block characters are missing."""
        return self.ascii or self.no_color


class Page(Screen[None]):
    ALLOW_SELECT = False

    _leaving = False
    """Whether a table has been asked for. Keys already on their way must not start another."""

    @property
    def room(self) -> Room:
        assert isinstance(self.app, Room)
        return self.app

    @property
    def listening(self) -> bool:
        return self.is_active and not self._leaving

    def sit_down(self, table: Table, notes: Sequence[str] = ()) -> None:
        self._leaving = True
        self.post_message(SitDown(table, notes))


class SitDown(Message):
    """Asks the app to play at `table`, first showing `notes`."""

    def __init__(self, table: Table, notes: Sequence[str] = ()) -> None:
        super().__init__()
        self.table, self.notes = table, notes


class GetUp(Message):
    """Asks the app for the start screen."""


async def off_thread(work: Callable[[], T]) -> T:
    """Do `work` in a daemon thread. Exit would wait for Textual's own, and a bot may hang."""
    future: Future[T] = Future()

    def attempt() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return await asyncio.wrap_future(future)
