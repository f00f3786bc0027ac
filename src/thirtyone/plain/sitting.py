"""A keyboard at a table: what it sees, what it does, and what it is asked meanwhile."""

from collections.abc import Callable
from typing import TypeVar

from thirtyone.driver.inline import Inline
from thirtyone.table import Act, Sight, Table, Viewer

from .keyboard import Keyboard

T = TypeVar("T")


class Sitting:
    def __init__(self, table: Table, keys: Keyboard, show: Callable[[Sight], object]) -> None:
        self.keys = keys
        self._table = table
        self._viewer = Viewer(keyboard=True, script=not keys.typed)
        self._driver = Inline(table, self._viewer, show)
        self._unsaved: str | None = None

    @property
    def sight(self) -> Sight:
        return self._table.sight(self._viewer)

    def settle(self) -> Sight:
        return self._driver.settle()

    def take(self, act: Act) -> Sight:
        return self._driver.take(act)

    def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        """As `Keyboard.ask`, with a warning at each prompt for as long as the store is behind."""
        return self.keys.ask(prompt, understand, read=self._read)

    def close(self) -> str | None:
        """Try once more to save, and return a sentence on anything lost."""
        lost = self._table.close()
        if not lost:
            self._tell_of_saving()
        return lost

    def _read(self, prompt: str) -> str:
        self._tell_of_saving()
        with self._driver.waiting():
            return self.keys.read(prompt, warning="(not saved) " if self._unsaved else "")

    def _tell_of_saving(self) -> None:
        if self._unsaved and not self._table.unsaved:
            self._unsaved = None
            self.keys.say("Saving has caught up, and nothing was lost.", style="green")
        elif self._table.unsaved and (why := self.sight.unsaved) and why != self._unsaved:
            self._unsaved = why
            self.keys.say(why, style="yellow")
