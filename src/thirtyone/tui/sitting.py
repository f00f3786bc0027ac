"""The keyboard at one table: what it has been shown, and what it passes on."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence

from thirtyone.driver.looped import Looped
from thirtyone.table import Act, Refused, Table, Viewer

from .log import Log


class Sitting:
    def __init__(
        self, table: Table, notes: Sequence[str], pace: str, changed: Callable[[], object]
    ) -> None:
        """Once it is `present`, `changed` is called whenever there is a `sight` to draw."""
        self.table = table
        self.notes = list(notes)
        """What to say until somebody next does something."""
        self._viewer = Viewer(keyboard=True, pace=pace)
        self._changed = changed
        self._looped = Looped(table, self._show)
        self._shown = asyncio.Event()
        self._present = False
        self._notices: Sequence[str] = ()
        self._standing = ""
        self._logs: dict[str | None, Log] = defaultdict(Log)
        self.sight = table.sight(self._viewer)

    @property
    def log(self) -> Log:
        """A game that is tried again is no part of the match's story."""
        return self._logs[self.sight.guide.title if self.sight.guide else None]

    def attend(self, present: bool) -> None:
        """Play waits while the keyboard is away."""
        if present != self._present:
            self._present = present
            (self._looped.arrive if present else self._looped.depart)(self._viewer)

    def set_pace(self, pace: str) -> None:
        self._viewer.pace = pace
        if self._present:
            self._looped.take(self._viewer, Act("pace", value=pace))

    def take(self, act: Act) -> None:
        self.notes = []
        try:
            self._looped.take(self._viewer, act._replace(at=self.sight.at))
        except Refused as refusal:
            self.notes = [f"Not done: {refusal}."]

    async def caught_up(self) -> None:
        """Wait while a move is being saved, so that a key typed ahead meets the right offers."""
        if self.table.holding:
            self._shown.clear()
            await self._shown.wait()

    async def close(self) -> str | None:
        """Try once more to save, and return a sentence on anything lost."""
        self._changed = lambda: None
        self.attend(False)
        lost = await self._looped.close()
        self._shown.set()
        self.sight = self.table.sight(self._viewer)
        return lost

    @property
    def parting(self) -> list[str]:
        """What to print once the app is gone."""
        sight = self.sight
        if sight.guide:
            return [sight.guide.share] if sight.guide.share else []
        resumes = sight.match_id and sight.game and not sight.game.over and not self.table.unsaved
        again = f"Saved. To go on: thirty-one resume {sight.match_id}" if resumes else ""
        return [line for line in (self._standing, again) if line]

    def _show(self) -> None:
        sight = self.sight = self.table.sight(self._viewer)
        self.notes += [notice for notice in sight.notices if notice not in self._notices]
        self._notices = sight.notices
        if game := sight.game:
            self.log.follow(game.deal, game.number, game.view, game.result)
            if not sight.guide and (game.standing or game.number == 1):
                self._standing = game.standing
        self._shown.set()
        self._changed()
