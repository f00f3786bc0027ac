"""A table, and the pages that are open at it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from thirtyone.driver.lanes import Lane
from thirtyone.driver.looped import Looped
from thirtyone.table import Act, Overtaken, Sight, Table, Viewer

from . import messages
from .browser import Browser, Message, TurnedAway
from .settings import Settings

_REMEMBERED_ACTS = 256


@dataclass(eq=False)
class Page:
    browser: Browser
    viewer: Viewer
    links: Message | None
    told: Sight | None = None
    done: list[str] = field(default_factory=list)
    """The IDs of the requests to answer, once what they did has been shown."""


class Room:
    def __init__(self, table: Table, settings: Settings, lanes: Callable[[str], Lane]) -> None:
        self.table = table
        self.looped = Looped(table, self._show_soon, lanes)
        self.pages: list[Page] = []
        self.last_used = monotonic()
        self._settings = settings
        self._taken: deque[tuple[str | None, str]] = deque(maxlen=_REMEMBERED_ACTS)
        self._showing: asyncio.Handle | None = None
        self.looped.wake()

    @property
    def overtaken(self) -> bool:
        """Whether another program has gone on with the match, so that this table is of no use."""
        return isinstance(self.table.stopped, Overtaken)

    @property
    def needed(self) -> bool:
        """Whether it must stay in memory."""
        return bool(self.pages) or (self.table.unsaved and not self.overtaken)

    def seats(self, viewer: Viewer) -> bool:
        return self.table.company.member(viewer) is not None

    def admit(self, page: Page) -> None:
        if self.seats(page.viewer):
            own = [each for each in self.pages if each.viewer.key == page.viewer.key]
            if len(own) >= self._settings.pages_a_seat:
                own[0].browser.send(TurnedAway("Your seat is open in other pages."))
                self.release(own[0])
        elif sum(not self.seats(each.viewer) for each in self.pages) >= self._settings.onlookers:
            raise TurnedAway(f"This table is full: it has {self._settings.onlookers} onlookers.")
        self.pages.append(page)
        page.browser.line.seated = self.seats(page.viewer)
        self.looped.arrive(page.viewer)

    def release(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            page.browser.line.seated, self.last_used = False, monotonic()
            self.looped.depart(page.viewer)

    def take(self, page: Page, act: Act, id: str) -> None:
        """Do `act`, unless it was done before under that ID. It may raise Refused."""
        if (page.viewer.key, id) not in self._taken:
            self.looped.take(page.viewer, act)
            self._taken.append((page.viewer.key, id))

    def confirm(self, page: Page, id: str) -> None:
        page.done.append(id)
        self._show_soon()

    def _show_soon(self) -> None:
        """Changes that come together are shown together."""
        self._showing = self._showing or asyncio.get_running_loop().call_soon(self._show)

    def _show(self) -> None:
        self._showing = None
        if self.table.holding or not self.pages:
            return
        if self.overtaken:
            for page in self.pages:
                page.browser.line.drop()  # It comes back to the table that the store has.
            return
        sights = self.table.sights(page.viewer for page in self.pages)
        for page, sight in zip(self.pages, sights, strict=True):
            if stopped := self.table.stopped:
                sight = sight._replace(notices=(*sight.notices, f"Play has stopped: {stopped}."))
            changed = messages.changes(sight, page.told)
            if not page.told:
                changed["links"] = page.links
            if changed:
                page.browser.send({"type": "state", "changed": changed})
            page.told, page.browser.line.seated = sight, self.seats(page.viewer)
            for id in page.done:
                page.browser.send({"type": "done", "id": id})
            page.done.clear()
