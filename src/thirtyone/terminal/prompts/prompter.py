"""Asking questions at a table, with a warning for as long as the store is behind."""

from collections.abc import Callable
from typing import TypeVar

from thirtyone.table import KEYBOARD, Table, TableState, Viewer
from thirtyone.terminal.prompts.driver import BlockingDriver

from .keyboard import Keyboard

T = TypeVar("T")


class Prompter(BlockingDriver):
    def __init__(self, table: Table, keys: Keyboard, show: Callable[[TableState], object]) -> None:
        super().__init__(table, Viewer(key=KEYBOARD, script=not keys.typed), show)
        self.keys = keys
        self._unsaved: str | None = None

    def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        return self.keys.ask(prompt, understand, read=self._read)

    def close(self, timeout: float = 3) -> str | None:
        if not (lost := super().close(timeout)):
            self._tell_of_saving()
        return lost

    def _read(self, prompt: str) -> str:
        self._tell_of_saving()
        with self.waiting():
            return self.keys.read(prompt, warning="(not saved) " if self._unsaved else "")

    def _tell_of_saving(self) -> None:
        if self._unsaved and not self.table.unsaved:
            self._unsaved = None
            self.keys.say("Saving has caught up, and nothing was lost.", style="green")
        elif self.table.unsaved and (why := self.state.unsaved) and why != self._unsaved:
            self._unsaved = why
            self.keys.say(why, style="yellow")
