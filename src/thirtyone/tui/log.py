"""What has happened, in words. It is told only what everyone at the table saw."""

from collections import deque

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from thirtyone.engine import View
from thirtyone.words import narration, results

from . import palette
from .canvas import Canvas, wrap

_KEPT = 500
_STYLES = {"knock": palette.BAD, "round": palette.QUIET, "fold": palette.QUIET}


class Log:
    def __init__(self) -> None:
        self._entries: deque[tuple[str, Style]] = deque(maxlen=_KEPT)
        self._told = 0

    def add(self, sentence: str, style: Style = palette.BRIGHT) -> None:
        self._entries.append((sentence, style))

    def begin(self, number: int) -> None:
        self._told = 0
        if self._entries:
            self.add("")
        self.add(f"Game {number}.", palette.GOOD)

    def follow(self, view: View) -> None:
        """Tell the events of `view` that have not been told."""
        for event in view.events[self._told :]:
            if sentence := narration.describe(event, view):
                self.add(sentence, _STYLES.get(event.kind, palette.TEXT))
        self._told = len(view.events)

    def conclude(self, view: View) -> None:
        for n, sentence in enumerate(results.result(view)):
            self.add(sentence, palette.BRIGHT if n else palette.TEXT)

    @property
    def text(self) -> Text:
        return Text("\n").join(Text(sentence, style) for sentence, style in self._entries)

    def draw(self, size: Size) -> Canvas:
        """The latest entries: one below another in a column, run together in a strip."""
        canvas = Canvas(size, palette.ROOM)
        if size.height > 4:
            canvas.frame(size.region, palette.EDGE)
            canvas.write(2, 0, " Log ", palette.QUIET)
            area = size.region.shrink((1, 1, 1, 2))
            lines = self._column(area.size)
        else:
            area = size.region.shrink((0, 1, 0, 1))
            lines = self._strip(area.size)
        for y, line in enumerate(lines[-area.height :], area.y):
            x = area.x
            for text, style in line:
                x = canvas.write(x, y, text, style) + 1
        return canvas

    def _column(self, size: Size) -> list[list[tuple[str, Style]]]:
        return [
            [(" " * bool(n) + line, style)]
            for sentence, style in list(self._entries)[-size.height :]
            for n, line in enumerate(wrap(sentence, size.width - 1) or [""])
        ]

    def _strip(self, size: Size) -> list[list[tuple[str, Style]]]:
        # Filled from the first entry of the game, so that lines keep still as others are added.
        entries = list(self._entries)
        first = max((n + 1 for n, (sentence, _) in enumerate(entries) if not sentence), default=0)
        lines: list[list[tuple[str, Style]]] = []
        room = 0
        for n, (sentence, style) in enumerate(entries[first:], first + 1):
            faded = style == palette.TEXT and n < len(entries)
            for piece in wrap(sentence, size.width):
                if cell_len(piece) > room:
                    lines.append([])
                    room = size.width
                lines[-1].append((piece, palette.QUIET if faded else style))
                room -= cell_len(piece) + 1
        return lines
