"""The keyboard at one table: what it has been shown, and what it passes on."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from thirtyone.driver import AsyncDriver
from thirtyone.table import KEYBOARD, Act, Kind, Refused, Table, Viewer

from .log import Log


class OpenTable:
    def __init__(
        self, table: Table, notes: Sequence[str], pace: str, changed: Callable[[], object]
    ) -> None:
        """Once it is attended, `changed` is called whenever there is a `state` to draw."""
        self.table = table
        self.notes = list(notes)
        """What to say until somebody next does something."""
        self._viewer = Viewer(key=KEYBOARD, pace=pace)
        self._changed = changed
        self._driver = AsyncDriver(table, self._show)
        self._shown = asyncio.Event()
        self._present = False
        self._standing = ""
        self._logs: dict[bool, Log] = defaultdict(Log)
        self.state = replace(table.state(self._viewer), notices=())

    @property
    def log(self) -> Log:
        """A game that is tried again is no part of the match's story."""
        return self._logs[self.state.retrying]

    def attend(self, present: bool) -> None:
        """Play waits while the keyboard is away."""
        if present != self._present:
            self._present = present
            (self.table.arrive if present else self.table.depart)(self._viewer, self._driver.now())
            self._driver.update()

    def set_pace(self, pace: str) -> None:
        self.table.take(self._viewer, Act(Kind.PACE, value=pace), self._driver.now())
        self._driver.update()

    def take(self, act: Act) -> None:
        self.notes = []
        try:
            self.table.take(self._viewer, replace(act, at=self.state.at), self._driver.now())
        except Refused as refusal:
            self.notes = [f"Sorry, {refusal}."]
        self._driver.update()

    async def caught_up(self) -> None:
        """Wait while a move is being saved, so that a key typed ahead meets the right offers."""
        if self.table.saving:
            self._shown.clear()
            await self._shown.wait()

    async def close(self) -> str | None:
        """Try once more to save, and return a sentence on anything lost."""
        self._changed = lambda: None
        await self._driver.close()
        self._shown.set()
        return self.table.lost

    @property
    def parting(self) -> list[str]:
        """What to print once the app is gone."""
        guide, command = self.state.guide, self.table.resume_command
        lines = self._standing, guide and guide.share, command and f"Saved. To go on: {command}"
        return [line for line in lines if line]

    def _show(self) -> None:
        if self.table.saving:
            return
        before, self.state = self.state, self.table.state(self._viewer)
        self.notes += [notice for notice in self.state.notices if notice not in before.notices]
        if (game := self.state.game) and self.state.view:
            self.log.follow(game.id, game.number, self.state.view, game.result)
            if not self.state.guide and (game.standing or game.number == 1):
                self._standing = game.standing
        self._shown.set()
        self._changed()
