"""A list to choose from, on the bare felt, and a practice table while it has no game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace
from rich.cells import cell_len
from rich.style import Style
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.widgets import Footer

from thirtyone.stats.panels import LadderPanel
from thirtyone.table import Place
from thirtyone.terminal.panels import LADDER_WIDTH, panel_lines, rung_lines

from . import palette
from .art import bare_table
from .canvas import Canvas, Picture, clip, wrap
from .screen import Button, Painted
from .table import LEAVING, TableScreen

_WIDTH, _LIST = 66, 40


class Menu(Painted):
    _cursor_key: str | None = None

    @abstractmethod
    def draw(self, size: Size) -> Canvas: ...

    @abstractmethod
    def rows(self) -> Sequence[Button]:
        """Those of the buttons that are in the list."""

    @property
    def chosen(self) -> Button:
        """The row that the arrows have come to, or else the lit one, or else the first."""
        return max(self.rows(), key=lambda row: (row.key == self._cursor_key, row.lit))

    def compose(self) -> ComposeResult:
        yield Picture(self.draw, id="menu")

    def press(self, key: str) -> bool:
        keys = [row.key for row in self.rows()]
        if keys and key in ("up", "down"):
            place = keys.index(self.chosen.key) + (1 if key == "down" else -1)
            self._cursor_key = keys[place % len(keys)]
            return True
        return super().press(self.chosen.key if keys and key == "enter" else key)

    def draw_rows(self, canvas: Canvas, room: Region) -> int:
        """A long list follows the cursor. This and `draw_words` return the next free line."""
        every, cursor, (x, y, width, height) = self.rows(), self.chosen.key, room
        end = max(height - 2, [row.key for row in every].index(cursor) + 1)
        rows = every[end - height + 2 : end]
        box = Region(x, y, width, len(rows) + 2)
        canvas.fill(box, palette.PANEL)
        canvas.frame(box, palette.BRIGHT)
        for line, button in enumerate(rows, y + 1):
            row, chosen = Region(x + 1, line, width - 2, 1), button.key == cursor
            style = palette.LIT if chosen else palette.PANEL
            canvas.fill(row, style)
            mark = f"{'▸' if chosen else ' '} {button.key}"
            canvas.write(row.x, row.y, mark, style if chosen else palette.BRIGHT)
            after = canvas.write(row.x + 5, row.y, clip(button.label, row.width - 6), style)
            if (spare := row.right - after - 3) > 0:
                note = clip(button.note, spare)
                canvas.write(row.right - 1 - cell_len(note), row.y, note, style + palette.ASIDE)
            canvas.link(row, button.key)
        if more := every[end:]:
            canvas.centre(box, box.height - 1, f" ↓ {len(more)} more ", palette.BRIGHT)
        return box.bottom

    def draw_words(self, canvas: Canvas, y: int, lines: Sequence[str], style: Style) -> int:
        for line, text in enumerate(lines, y):
            canvas.centre(canvas.size.region, line, f" {text} ", style)
        return y + len(lines)


class GuideScreen(Menu, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer()

    def asking(self) -> tuple[str, list[Button]]:
        numbered = enumerate(self.buttons(self.state.offers_in(Place.NEXT, Place.MENU)), 1)
        buttons = [replace(button, key=str(number)) for number, button in numbered]
        return "", buttons[::-1] if self._ladder else buttons

    @property
    def _ladder(self) -> LadderPanel | None:
        panel = self.state.guide.panel if self.state.guide else None
        return panel if isinstance(panel, LadderPanel) else None

    def rows(self) -> Sequence[Button]:
        return self.prompt()[1]

    def draw(self, size: Size) -> Canvas:
        canvas, state, rows = bare_table(size, self.shell.look), self.state, self.rows()
        assert state.guide
        says = [*state.guide.says, *self.opened.notes, state.unsaved or "", self.prompt()[0]]
        lines = [line for words in says for line in wrap(words, _WIDTH)]
        if self._ladder and rows and not self.question:
            return self._draw_ladder(canvas, self._ladder, lines)
        lines[:0] = [] if self._ladder else [line.plain for line in panel_lines(state.guide.panel)]
        y = max(1, (size.height - len(lines) - len(rows) - 9) // 2)
        canvas.centre(size.region, y, state.guide.title, palette.BRIGHT)
        y = self.draw_words(canvas, y + 2, lines, palette.TEXT) + 1
        if rows:
            y = self.draw_rows(canvas, Region((size.width - _LIST) // 2, y, _LIST, size.height))
            self.draw_words(canvas, y + 1, wrap(self.chosen.about, _WIDTH), palette.TEXT)
        return canvas

    def _draw_ladder(self, canvas: Canvas, ladder: LadderPanel, says: Sequence[str]) -> Canvas:
        x, y = (canvas.size.width - LADDER_WIDTH) // 2, (canvas.size.height - 19) // 2
        y = self.draw_words(canvas, y, says, palette.BRIGHT)
        styles = {"won": palette.GOOD, "open": palette.STRONG, "locked": palette.QUIET}
        for rung in reversed(ladder.rungs):
            step, character = rung_lines(rung)
            chosen, style = str(rung.number) == self.chosen.key, palette.PANEL + styles[rung.status]
            canvas.write(x, y, step, palette.LIT if chosen else style)
            canvas.write(x, y + 1, character, style + palette.ASIDE)
            canvas.link(Region(x, y, LADDER_WIDTH, 2), str(rung.number))
            y += 2
        rung = ladder.rungs[int(self.chosen.key) - 1]
        self.draw_words(canvas, y + 1, [f"Rung {rung.number}: {rung.terms}"], palette.TEXT)
        return canvas
