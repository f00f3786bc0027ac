"""The layout that play and replay share: heading, felt, log, and a bar of buttons."""

from abc import abstractmethod

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.widgets import Footer, Static

from . import palette
from .bar import draw_bar
from .base import Page
from .canvas import Canvas, Picture, clip
from .decision import Offer
from .felt import Felt, Scene
from .log import Log


class Stage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.story = Log()
        self._note = Static(id="note", markup=False)
        self._stale = False

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The text at the top left and the top right."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def prompt(self) -> tuple[str, list[Offer]]:
        """The line above the buttons, and the buttons."""

    def compose(self) -> ComposeResult:
        yield Picture(self._draw_heading, id="heading")
        with Container(id="middle"):
            yield Picture(self._draw_felt, id="felt")
            yield Picture(lambda size: self.story.draw(size), id="log")
        yield Picture(self.draw_bar, id="bar")
        yield self._note
        yield Footer()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 116, "-wide")
        self.set_class(self.size.height >= 32, "-tall")

    def redraw(self) -> None:
        """Repaint once, however often this is called for one key."""
        if not self._stale:
            self._stale = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._stale = False
        for picture in self.query(Picture):
            picture.redraw()

    def note(self, text: str = "", title: str = "") -> None:
        """Lay a note over the far seats or the log, or with no text take it away."""
        if text or self._note.display:
            self._note.display = bool(text)
            self._note.border_title, self._note.border_subtitle = title, "esc to close"
            self._note.update(text)

    def press(self, key: str) -> bool:
        """Act on `key`, and say whether it meant anything."""
        for offer in self.prompt()[1]:
            if offer.key == key:
                offer.do()
                return True
        return False

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" else event.key
        if key == "escape":
            self.note()
        if key and self.listening and self.press(key.lower()):
            event.stop()
            event.prevent_default()
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._note:
            self.note()

    def on_picture_clicked(self, click: Picture.Clicked) -> None:
        # What lies under a double click's second half is usually the next move, or next player's.
        repeats = click.key in ("left", "right")
        if (repeats or not click.again) and self.listening and self.press(click.key):
            self.redraw()

    def draw_bar(self, size: Size) -> Canvas:
        return draw_bar(size, *self.prompt(), outlines=self.room.outlines)

    def _draw_felt(self, size: Size) -> Canvas:
        room = self.room
        return Felt(self.scene(), size, colour=not room.no_color, ascii=room.ascii).canvas

    def _draw_heading(self, size: Size) -> Canvas:
        canvas = Canvas(size, palette.ROOM)
        left, right = self.heading()
        x = canvas.write(1, 0, " THIRTY-ONE ", palette.LIT)
        x = canvas.write(x + 2, 0, left, palette.STRONG)
        right = clip(right, max(2, size.width - x - 3))
        canvas.write(size.width - 1 - cell_len(right), 0, right, palette.QUIET)
        return canvas
