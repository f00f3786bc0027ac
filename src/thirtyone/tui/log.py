"""What has happened, in words. It is told only what everyone at the table saw."""

from collections import deque
from collections.abc import Sequence
from itertools import chain

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from thirtyone.engine import View
from thirtyone.words import narration

from . import palette
from .canvas import Canvas, wrap

_KEPT = 500
_STRIP = 4
"""In no more lines than this, the entries run together."""
_STYLES = {"knock": palette.BAD, "round": palette.QUIET, "fold": palette.QUIET}


Entry = tuple[str, Style]


class Log:
    def __init__(self) -> None:
        self._past: deque[Entry] = deque(maxlen=_KEPT)
        self._game: list[Entry] = []
        self._pinned: list[Entry] = []
        self._ended: tuple[int, Sequence[str]] | None = None

    def follow(self, number: int, view: View, result: Sequence[str]) -> None:
        """Tell that game as it stands. The one before is kept if it was told to its end."""
        if self._ended and self._ended != (number, result):
            self._past += [*self._game, ("", palette.TEXT)]
        self._ended = (number, result) if result else None
        told = chain.from_iterable(narration.news(view.events, view))
        self._game = [
            (f"Game {number}.", palette.GOOD),
            *((text, _STYLES.get(kind, palette.TEXT)) for kind, text in told),
            *((text, palette.BRIGHT if n else palette.TEXT) for n, text in enumerate(result)),
        ]

    def pin(self, notes: Sequence[str], warning: str | None) -> None:
        """Keep these below the latest entry, where they cannot be missed."""
        self._pinned = [(note, palette.BRIGHT) for note in notes]
        self._pinned += [(warning, palette.BAD)] if warning else []

    @property
    def _entries(self) -> list[Entry]:
        return [*self._past, *self._game, *self._pinned]

    @property
    def text(self) -> Text:
        return Text("\n").join(Text(sentence, style) for sentence, style in self._entries)

    def draw(self, size: Size) -> Canvas:
        """The latest entries: one below another in a column, run together in a strip."""
        canvas = Canvas(size, palette.ROOM)
        if size.height > _STRIP:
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

    def _column(self, size: Size) -> list[list[Entry]]:
        return [
            [(" " * bool(n) + line, style)]
            for sentence, style in self._entries[-size.height :]
            for n, line in enumerate(wrap(sentence, size.width - 1) or [""])
        ]

    def _strip(self, size: Size) -> list[list[Entry]]:
        # Filled from the first entry of the game, so that lines keep still as others are added.
        lines: list[list[Entry]] = []
        room = 0
        for n, (sentence, style) in enumerate(self._game + self._pinned, 1):
            faded = style == palette.TEXT and n < len(self._game)
            for piece in wrap(sentence, size.width):
                if cell_len(piece) > room:
                    lines.append([])
                    room = size.width
                lines[-1].append((piece, palette.QUIET if faded else style))
                room -= cell_len(piece) + 1
        return lines
