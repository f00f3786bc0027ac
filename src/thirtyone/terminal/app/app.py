"""The app: its settings, which screen is up, and leaving."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Size
from textual.widgets import Static

from thirtyone.driver import thread_for
from thirtyone.store import Store
from thirtyone.table import Table
from thirtyone.terminal import streams
from thirtyone.terminal.console import Output, in_ascii

from .canvas import Look
from .menus import GuideScreen
from .palette import CHART_COLOURS, THEME
from .play import PlayScreen
from .screen import BaseScreen, GoTo, Shell
from .start import StartScreen
from .table import OpenTable, TableScreen

SMALLEST = Size(80, 24)


class ThirtyOne(Shell):
    TITLE = "Thirty-One"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+d", "quit", show=False, priority=True)
    ]

    def __init__(
        self, store: Store | None, table: Table | None, *, ascii: bool = False, pace: str = "normal"
    ) -> None:
        """With no `table` it opens at the start screen. `pace` holds until one is remembered."""
        super().__init__(store, ascii=ascii, pace=pace)
        self.opened: OpenTable | None = None
        """The present one, or else the last."""
        self.lost: dict[Table, str] = {}
        """A sentence on each table that could not be saved."""
        self._first = table
        self._table_screen: TableScreen | None = None
        self._last_filters = [_Plain(self.look)] if self.look.outlines else []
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
        thread_for("read").run(self.recall).add_done_callback(self._recalled)
        if self._first:
            self._sit_down(self._first)
        else:
            self._show_only(StartScreen())

    def on_resize(self) -> None:
        self.call_later(self._ask_for_room)

    def on_go_to(self, message: GoTo) -> None:
        if message.table:
            self._sit_down(message.table)
        elif self._table_screen and not self._table_screen.leaving:
            self._table_screen.leaving = True
            self._get_up()

    async def on_unmount(self) -> None:
        await self._close_table()

    def _sit_down(self, table: Table) -> None:
        self.opened, self._table_screen = OpenTable(table, self.memory["pace"], self._follow), None
        self.opened.attend(True)

    @work
    async def _get_up(self) -> None:
        self._show_only(StartScreen(await self._close_table()))

    async def _close_table(self) -> str:
        if opened := self.opened:
            await opened.close()
            if opened.table.lost:
                return self.lost.setdefault(opened.table, opened.table.lost)
        return ""

    def _recalled(self, _: object) -> None:
        if self.opened:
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


class _Plain(LineFilter):
    """The last step before the terminal: --ascii and NO_COLOR, for Textual's widgets as well."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if self.look.ascii:
            segments = [each._replace(text=_encodable(each.text)) for each in in_ascii(segments)]
        if not self.look.colour:
            segments = [each._replace(style=_colourless(each.style)) for each in segments]
        return segments


def _encodable(text: str) -> str:
    """Letters in names stay as typed wherever the terminal can carry them."""
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "ascii"
    return "".join(c if c.encode(encoding, "ignore") else "?" * cell_len(c) for c in text)


@lru_cache(1024)
def _colourless(style: Style | None) -> Style | None:
    """No colour at all, where Textual would paint in greys. What was lit is reversed."""
    lit = style and style.bgcolor and Color.from_rich_color(style.bgcolor).brightness > 0.6
    return style and style.without_color + Style(reverse=True if lit else None)


def run(store: Store | None, table: Table | None, console: Output) -> int:
    """Play until the user leaves. Whatever stopped the table is raised once the app is gone."""
    app = ThirtyOne(store, table, ascii=console.ascii)
    asyncio.run(_run_until_signalled(app))
    for lost in app.lost.values():
        print(lost, file=sys.stderr)
    if opened := app.opened:
        for line in opened.parting:
            console.print(line, soft_wrap=True)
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
