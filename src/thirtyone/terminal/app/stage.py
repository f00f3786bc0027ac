"""Screens that are painted: their keys and clicks, and the layout of those that show a game."""

from abc import abstractmethod
from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from . import palette
from .bar import Button, draw_bar
from .base import BaseScreen
from .canvas import Canvas, Picture, clip
from .cloth import bare_table
from .felt import FeltPicture, Scene

_BRAND = " THIRTY-ONE "
_WIDE, _TALL = 116, 32
"""From these sizes the log stands beside the table, and the buttons grow."""


class Painted(BaseScreen):
    _stale = False

    @abstractmethod
    def prompt(self) -> tuple[str, list[Button]]:
        """What is wanted, and the buttons that answer it."""

    def press(self, key: str) -> bool:
        """Act on `key`, and say whether it meant anything."""
        button = next((each for each in self.prompt()[1] if each.key == key), None)
        if button:
            button.do()
        return button is not None

    def cloth(self, size: Size) -> Canvas:
        return bare_table(size, colour=not self.shell.no_color)

    async def hear(self, key: str) -> bool:
        heard = self.listening and self.press(key)
        if heard:
            self.redraw()
        return heard

    def redraw(self) -> None:
        """Repaint once, however often this is called for one key."""
        if not self._stale:
            self._stale = True
            self.call_later(self.repaint)

    def repaint(self) -> None:
        self._stale = False
        for picture in self.query(Picture):
            picture.redraw()

    async def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" else event.key
        if key and await self.hear(key.lower()):
            event.stop()
            event.prevent_default()

    async def on_picture_clicked(self, click: Picture.Clicked) -> None:
        # What lies under a double click's second half is usually the next move, or next player's.
        if click.key in ("left", "right") or not click.again:
            await self.hear(click.key)


class Stage(Painted):
    @abstractmethod
    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        """The phrases at the top left and the top right."""

    @abstractmethod
    def scene(self) -> Scene | None: ...

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _WIDE, "-wide")
        self.set_class(self.size.height >= _TALL, "-tall")

    def draw_bar(self, size: Size) -> Canvas:
        return draw_bar(size, *self.prompt(), outlines=self.shell.outlines)

    def draw_felt(self, size: Size) -> Canvas:
        shell, scene = self.shell, self.scene()
        if scene is None:
            return self.cloth(size)
        return FeltPicture(scene, size, colour=not shell.no_color, ascii=shell.ascii).canvas

    def draw_heading(self, size: Size) -> Canvas:
        canvas = Canvas(size, palette.ROOM)
        left, right = (" · ".join(phrases) for phrases in self.heading())
        x = 1
        if cell_len(_BRAND + left + right) + 6 <= size.width:
            x = canvas.write(x, 0, _BRAND, palette.LIT) + 2
        x = canvas.write(x, 0, left, palette.STRONG)
        right = clip(right, max(2, size.width - x - 3))
        canvas.write(size.width - 1 - cell_len(right), 0, right, palette.QUIET)
        return canvas
