"""The app: its settings, which screen is up, and leaving."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Size
from textual.widgets import Static

from thirtyone.driver import thread_for
from thirtyone.store import Store
from thirtyone.table import Table
from thirtyone.terminal import streams
from thirtyone.terminal.console import make_console

from .base import BaseScreen, Shell, SitDown
from .filters import Ascii, Colourless
from .guided import GuideScreen
from .memory import Memory
from .open_table import OpenTable
from .palette import CHART_COLOURS, THEME
from .play import PlayScreen
from .start import StartScreen
from .table_screen import TableScreen

SMALLEST = Size(80, 24)


class ThirtyOne(Shell):
    TITLE = "Thirty-One"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+d", "quit", show=False, priority=True)
    ]

    def __init__(
        self,
        store: Store | None,
        *,
        table: Table | None = None,
        ascii: bool = False,
        notes: Sequence[str] = (),
        pace: str = "normal",
    ) -> None:
        """`pace` holds until one is remembered or chosen."""
        super().__init__()
        self.store, self.ascii, self.memory = store, ascii, Memory(store, pace)
        self.opened: OpenTable | None = None
        """The present one, or else the last."""
        self.lost: list[str] = []
        """A sentence on each table that could not be saved."""
        self._first = SitDown(table, notes) if table else None
        self._table_screen: TableScreen | None = None
        self._getting_up: asyncio.Task[str | None] | None = None
        self._last_filters: list[LineFilter] = []
        if ascii:
            self._last_filters.append(Ascii(sys.__stderr__.encoding if sys.__stderr__ else "ascii"))
        if self.no_color:
            self._last_filters.append(Colourless())
        self.register_theme(THEME)
        self.theme, self.ansi_theme_dark = THEME.name, CHART_COLOURS

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    async def on_event(self, event: events.Event) -> None:
        """Keys work in either case. What is typed into a field is the event's `character`."""
        if isinstance(event, events.Key):
            letter = event.key.removeprefix("shift+")
            event.key = (letter if len(letter) == 1 else event.key).lower()
        await super().on_event(event)

    def on_mount(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._callback_failed)
        thread_for("read").run(self.memory.recall).add_done_callback(self._recalled)
        if self._first:
            self.on_sit_down(self._first)
        else:
            self._show_only(StartScreen())

    def on_resize(self) -> None:
        self.call_later(self._ask_for_room)

    def on_sit_down(self, message: SitDown) -> None:
        self.opened = OpenTable(message.table, message.notes, self.memory["pace"], self._follow)
        self._table_screen = self._getting_up = None
        self.opened.attend(True)

    @work
    async def on_get_up(self) -> None:
        if self._table_screen and not self._table_screen.leaving:
            self._table_screen.leaving = True
            self._show_only(StartScreen(await self._close_table() or ""))

    async def on_unmount(self) -> None:
        await self._close_table()

    async def _close_table(self) -> str | None:
        """Once begun this is finished, even if the app is quit meanwhile."""

        async def close(opened: OpenTable) -> str | None:
            lost = await opened.close()
            self.lost += filter(None, [lost])
            return lost

        if self.opened and not self._getting_up:
            self._getting_up = asyncio.create_task(close(self.opened))
        return await asyncio.shield(self._getting_up) if self._getting_up else None

    def _recalled(self, _: object) -> None:
        if self.opened and not self._getting_up:
            self.opened.set_pace(self.memory["pace"])

    def _follow(self) -> None:
        """Show the table's latest state, on the kind of screen that it needs."""
        assert self.opened
        state = self.opened.state
        kind: type[TableScreen] = PlayScreen if state.game else GuideScreen
        if state.review:
            from .review import ReviewScreen  # with the coach, so not before the first frame

            kind = ReviewScreen
        if self.opened.table.stopped:
            self.exit()
        elif isinstance(self._table_screen, kind):
            self._table_screen.follow()
        elif self.is_running:
            self._table_screen = kind(self.opened)
            self._show_only(self._table_screen)

    def _show_only(self, screen: BaseScreen) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)
        self._ask_for_room()

    def _ask_for_room(self) -> None:
        cramped = self.size.width < SMALLEST.width or self.size.height < SMALLEST.height
        if cramped and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
        elif not cramped and isinstance(self.screen, TooSmall):
            self.pop_screen()

    def _callback_failed(self, _: object, context: dict[str, Any]) -> None:
        """The table's timers and jobs call back outside Textual, which would not see them fail."""
        if error := context.get("exception"):
            self.exit(return_code=1, message=_trace(error))

    def _fatal_error(self) -> None:
        """Textual has no public way to leave local variables, and so hands, out of a crash."""
        error = sys.exception()
        assert error
        self.panic(_trace(error))


def _trace(error: BaseException) -> RenderableType:
    from rich.traceback import Traceback  # which the first frame should not wait for

    return Traceback.from_exception(type(error), error, error.__traceback__, show_locals=False)


class TooSmall(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def compose(self) -> ComposeResult:
        yield Static(markup=False)

    def on_resize(self) -> None:
        self.query_one(Static).update(
            f"Please make this window at least {SMALLEST.width} by {SMALLEST.height}; "
            f"it is {self.size.width} by {self.size.height}. The game will wait.\n\n"
            "Or press q, and play with --plain."
        )


def run(
    store: Store | None,
    *,
    table: Table | None = None,
    ascii: bool = False,
    notes: Sequence[str] = (),
) -> int:
    """Play until the user leaves. Whatever stopped the table is raised once the app is gone."""
    app = ThirtyOne(store, table=table, ascii=ascii, notes=notes)
    asyncio.run(_run_until_signalled(app))
    for lost in app.lost:
        make_console(ascii, stderr=True).print(lost, soft_wrap=True)
    if opened := app.opened:
        for line in opened.parting:
            make_console(ascii).print(line, soft_wrap=True)
        if opened.table.stopped:
            raise opened.table.stopped
    return app.return_code or 0


async def _run_until_signalled(app: ThirtyOne) -> None:
    """Dying of a signal would lose the last save, and leave the terminal in the app's modes."""

    def leave() -> None:
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream and not stream.isatty():  # Textual would wait for ever on a closed window.
                streams.abandon(stream)
        app.exit()

    with suppress(NotImplementedError):  # Windows sends no such signals.
        for name in ("SIGTERM", "SIGHUP"):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), leave)
    await app.run_async()
