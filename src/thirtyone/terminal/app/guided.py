"""A practice table while it has no game: the guide's words, and what it offers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widgets import Footer

from thirtyone.table import Place

from . import palette
from .bar import Button
from .canvas import Canvas, wrap
from .menu import Menu
from .table_screen import LEAVING, TableScreen

_WIDTH, _LIST = 66, 40


class GuideScreen(Menu, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer()

    def asking(self) -> tuple[str, list[Button]]:
        numbered = enumerate(self.buttons(self.state.offers_in(Place.NEXT, Place.MENU)), 1)
        return "", [replace(button, key=str(number)) for number, button in numbered]

    def rows(self) -> Sequence[Button]:
        return self.prompt()[1]

    def draw(self, size: Size) -> Canvas:
        canvas, state, rows = self.cloth(size), self.state, self.rows()
        assert state.guide
        says = [*state.guide.says, *self.opened.notes, state.unsaved or "", self.prompt()[0]]
        lines = [line for words in says if words for line in wrap(words, _WIDTH)]
        y = max(1, (size.height - len(lines) - len(rows) - 9) // 2)
        canvas.centre(size.region, y, state.guide.title, palette.BRIGHT)
        y = self.draw_words(canvas, y + 2, lines, palette.TEXT) + 1
        if rows:
            y = self.draw_rows(canvas, (size.width - _LIST) // 2, y, _LIST)
            self.draw_words(canvas, y + 1, wrap(self.chosen.about, _WIDTH), palette.TEXT)
        return canvas
