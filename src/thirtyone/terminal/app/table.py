"""The keyboard at one table, and what that table's screens share."""

import asyncio
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import ascii_lowercase

from msgspec.structs import replace
from textual.binding import Binding

from thirtyone.driver import AsyncDriver
from thirtyone.table import KEYBOARD, Act, FlagKind, Kind, Offer, Refused, Table, Viewer

from .felt import CURTAIN_KEY
from .screen import Button, GoTo, Painted
from .words import Log

_KEYS = {
    Kind.LOOK: CURTAIN_KEY,
    Kind.SKIP: "space",
    Kind.WHY: "w",
    Kind.REVIEW: "r",
    Kind.REVIEW_MATCH: "m",
    Kind.REMATCH: "a",
    Kind.PREVIOUS: "left",
    Kind.NEXT: "right",
    Kind.NEXT_MISTAKE: "m",
    Kind.CLOSE_REVIEW: "escape",
}
_FOOTER_KEYS = "higxodeq"

LEAVING = (Binding("e", "leave('menu')", "Menu"), Binding("q", "leave('quit')", "Quit"))


class OpenTable:
    def __init__(self, table: Table, pace: str, changed: Callable[[], object]) -> None:
        """Once it is attended, `changed` is called whenever there is a `state` to draw."""
        self.table, self._changed = table, changed
        self.notes: list[str] = []
        """What to say until somebody next does something."""
        self._viewer = Viewer(key=KEYBOARD, pace=pace)
        self._driver = AsyncDriver(table, self._show)
        self._shown = asyncio.Event()
        self._closing: asyncio.Task[None] | None = None
        self._present, self._standing = False, ""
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

    async def close(self) -> None:
        """Try once more to save. Once begun this is finished, even if the app is quit meanwhile."""
        self._changed = lambda: None
        self._closing = self._closing or asyncio.create_task(self._driver.close())
        await asyncio.shield(self._closing)
        self._shown.set()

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
        new = [notice for notice in self.state.notices if notice not in before.notices]
        self.notes += "\n".join(new).splitlines()
        if (game := self.state.game) and self.state.view:
            self.log.follow(game.id, game.number, self.state.view, game.result)
            if not self.state.guide and (game.standing or game.number == 1):
                self._standing = game.standing
        self._shown.set()
        self._changed()


class TableScreen(Painted):
    def __init__(self, opened: OpenTable) -> None:
        super().__init__()
        self.opened, self.state = opened, opened.state
        self.question: tuple[str, list[Button]] | None = None

    @abstractmethod
    def asking(self) -> tuple[str, list[Button]]:
        """The prompt while no question is open."""

    def prompt(self) -> tuple[str, list[Button]]:
        return self.question or self.asking()

    def follow(self) -> None:
        """Take up the table's latest state."""
        if self.opened.state.at != self.state.at:
            self.question = None
        self.state = self.opened.state
        self.redraw()

    async def hear(self, key: str) -> bool:
        await self.opened.caught_up()
        return await super().hear(key)

    def redraw(self) -> None:
        if not self.opened.table.saving:  # Otherwise a new state is on its way.
            super().redraw()

    def buttons(self, offers: Sequence[Offer], taken: Iterable[str] = ()) -> list[Button]:
        """A button for each offer or group of them, with a key that is not `taken`."""
        buttons: list[Button] = []
        used = {*taken, *_FOOTER_KEYS}
        for offer in offers:
            group = [each for each in offers if offer.group and each.kind == offer.kind] or [offer]
            if offer is group[0]:
                label, wished = offer.group or offer.label, "enter" * offer.main
                keys = [wished or _KEYS.get(offer.kind, ""), *offer.kind, *ascii_lowercase]
                used.add(key := next(k for k in keys if k.isalpha() and k not in used))
                do = partial(self._choose, group) if len(group) > 1 else partial(self.take, offer)
                buttons.append(Button(key, label, do, lit=offer.main, about=offer.about))
        return buttons

    def _choose(self, group: Sequence[Offer]) -> None:
        whose = [Button(str(n), o.target, partial(self.take, o)) for n, o in enumerate(group, 1)]
        self.ask("Whose play?", *whose)

    def take(self, offer: Offer) -> None:
        do = partial(self.opened.take, offer.act())
        if offer.confirm:
            self.ask(offer.confirm, Button("y", "Yes", do))
        else:
            do()

    def ask(self, question: str, *answers: Button) -> None:
        def answer(do: Callable[[], object]) -> None:
            self.question = None
            do()

        buttons = [*answers, Button("escape", "Back", self.redraw)]
        self.question = question, [replace(each, do=partial(answer, each.do)) for each in buttons]
        self.redraw()

    def action_leave(self, to: str) -> None:
        leave = self.app.exit if to == "quit" else partial(self.post_message, GoTo(None))
        game = self.state.game
        flagged = any(flag.kind == FlagKind.UNSAVED for flag in self.state.flags)
        if self.state.unsaved or (flagged and game and not game.over):
            self.ask("This match is not saved. Leave all the same?", Button("y", "Leave", leave))
        else:
            leave()
