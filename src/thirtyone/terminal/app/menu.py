"""A screen with a list to choose from, on the bare felt."""

from abc import abstractmethod
from collections.abc import Sequence

from rich.style import Style
from textual.app import ComposeResult
from textual.geometry import Region, Size

from . import palette
from .bar import Button
from .canvas import Canvas, Picture, clip
from .stage import Painted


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

    def draw_rows(self, canvas: Canvas, x: int, y: int, width: int) -> int:
        """This and `draw_words` return the next free line."""
        rows, cursor = self.rows(), self.chosen.key
        box = Region(x, y, width, len(rows) + 2)
        canvas.fill(box, palette.PANEL)
        canvas.frame(box, palette.BRIGHT)
        for line, button in enumerate(rows, y + 1):
            row, chosen = Region(x + 1, line, width - 2, 1), button.key == cursor
            style = palette.LIT if chosen else palette.PANEL
            canvas.fill(row, style)
            mark = f"{'▸' if chosen else ' '} {button.key}"
            canvas.write(row.x, row.y, mark, style if chosen else palette.BRIGHT)
            canvas.write(row.x + 5, row.y, clip(button.label, row.width - 6), style)
            canvas.link(row, button.key)
        return box.bottom

    def draw_words(self, canvas: Canvas, y: int, lines: Sequence[str], style: Style) -> int:
        for line, text in enumerate(lines, y):
            canvas.centre(canvas.size.region, line, f" {text} ", style)
        return y + len(lines)
