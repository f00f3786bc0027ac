"""What every screen can count on: the app's settings, and the ways to and from a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import work
from textual.app import App
from textual.message import Message
from textual.screen import Screen

from thirtyone.driver import thread_for
from thirtyone.engine import ParseError, SetupError
from thirtyone.store import Store, StoreError
from thirtyone.table import Table

from .memory import Memory


class Shell(App[None]):
    """The app as its screens know it."""

    store: Store | None
    ascii: bool
    memory: Memory

    @property
    def outlines(self) -> bool:
        """Whether shapes need drawn edges, since colour or block characters are missing."""
        return self.ascii or self.no_color


@dataclass
class SitDown(Message):
    """Asks the app to play at `table`, first showing `notes`."""

    table: Table
    notes: Sequence[str] = ()


class GetUp(Message):
    """Asks the app for the start screen."""


class BaseScreen(Screen[None]):
    ALLOW_SELECT = False

    leaving = False
    """Whether another screen is on its way. Keys that were typed ahead must do nothing more."""

    @property
    def shell(self) -> Shell:
        assert isinstance(self.app, Shell)
        return self.app

    @property
    def listening(self) -> bool:
        return self.is_active and not self.leaving

    def say(self, problem: str) -> None:
        """Tell of something that could not be done."""

    def sit_down(self, open_table: Callable[[], SitDown]) -> None:
        """Go to the table that `open_table` makes, which may read files and load a bot."""
        self.leaving = True
        self._open(open_table)

    @work
    async def _open(self, open_table: Callable[[], SitDown]) -> None:
        try:
            self.post_message(await thread_for("read").run(open_table))
        except (StoreError, SetupError, ParseError) as error:
            self.leaving = False
            self.say(f"That match cannot be played: {str(error).rstrip('.')}.")
