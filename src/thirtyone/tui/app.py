"""The app: its settings, which screen is up, and leaving."""

import signal
import sys
from collections.abc import Sequence
from typing import ClassVar

from rich.traceback import Traceback
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Size
from textual.widgets import Static

from thirtyone.store import Store
from thirtyone.table.old import Table
from thirtyone.terminal.console import make_console
from thirtyone.words import narration

from .base import Page, Room, SitDown
from .filters import Ascii, Colourless
from .palette import CHART_COLOURS, THEME
from .play import PlayScreen
from .start import StartScreen

SMALLEST = Size(80, 24)


class ThirtyOne(Room):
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
        speed: str = "normal",
    ) -> None:
        super().__init__()
        self.store, self.table, self.ascii, self.speed = store, table, ascii, speed
        self._notes = notes
        self._last_filters: list[LineFilter] = []
        if ascii:
            self._last_filters.append(Ascii(sys.__stderr__.encoding if sys.__stderr__ else "ascii"))
        if self.no_color:
            self._last_filters.append(Colourless())
        self.register_theme(THEME)
        self.theme, self.ansi_theme_dark = THEME.name, CHART_COLOURS

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    def on_mount(self) -> None:
        self.push_screen(PlayScreen(self.table, self._notes) if self.table else StartScreen())
        self.on_resize()

    def on_resize(self) -> None:
        self.call_later(self._ask_for_room)

    def on_sit_down(self, message: SitDown) -> None:
        self.table = message.table
        self._show_only(PlayScreen(message.table, message.notes))

    def on_get_up(self) -> None:
        self._show_only(StartScreen())

    def _show_only(self, screen: Page) -> None:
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

    def _fatal_error(self) -> None:
        """Textual has no public way to leave local variables, and so hands, out of a crash."""
        self.panic(Traceback(show_locals=False))


class TooSmall(Page):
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
    """Play until the user leaves. Overtaken and BotFailed come once the terminal is restored."""
    app = ThirtyOne(store, table=table, ascii=ascii, notes=notes)
    # Dying of the signal would leave the terminal in the app's modes.
    before = signal.signal(signal.SIGTERM, lambda *_: app.call_later(app.exit))
    try:
        failure = app.run()
    finally:
        signal.signal(signal.SIGTERM, before)
    if failure:
        raise failure
    if table := app.table:
        console = make_console(ascii)
        if table.records:
            console.print(narration.standings(table.match))
        if table.saved and not table.over:
            console.print(f"Saved. To go on: thirty-one resume {table.match_id}")
    return app.return_code or 0
