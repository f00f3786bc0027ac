"""A practice table while it has no game: the guide's words, and what it offers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widgets import Footer

from . import palette
from .bar import Button
from .canvas import Canvas, wrap
from .menu import Menu
from .seated import LEAVING, Seated

_WIDTH, _LIST = 66, 40


class GuideScreen(Menu, Seated):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer()

    def asking(self) -> tuple[str, list[Button]]:
        numbered = enumerate(self.buttons(self.sight.offers), 1)
        return "", [replace(button, key=str(number)) for number, button in numbered]

    def rows(self) -> Sequence[Button]:
        return self.prompt()[1]

    def draw(self, size: Size) -> Canvas:
        canvas, sight, rows = self.cloth(size), self.sight, self.rows()
        assert sight.guide
        says = [*sight.guide.says, *self.sitting.notes, sight.unsaved or "", self.prompt()[0]]
        lines = [line for words in says if words for line in wrap(words, _WIDTH)]
        y = max(1, (size.height - len(lines) - len(rows) - 9) // 2)
        canvas.centre(size.region, y, sight.guide.title, palette.BRIGHT)
        y = self.draw_words(canvas, y + 2, lines, palette.TEXT) + 1
        if rows:
            y = self.draw_rows(canvas, (size.width - _LIST) // 2, y, _LIST)
            self.draw_words(canvas, y + 1, wrap(self.chosen.about, _WIDTH), palette.TEXT)
        return canvas
