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
from thirtyone.words.results import Result

from . import palette
from .canvas import Canvas, wrap

_KEPT = 500
_STRIP = 3
"""In this many lines the entries run together, and fewer are left blank."""
_STYLES = {"knock": palette.BAD, "round": palette.QUIET, "fold": palette.QUIET}


Entry = tuple[str, Style]


class Log:
    def __init__(self) -> None:
        self._past: deque[Entry] = deque(maxlen=_KEPT)
        self._game: list[Entry] = []
        self._result: list[Entry] = []
        self._deal: object = None

    def follow(self, deal: object, number: int, view: View, result: Result | None) -> None:
        """Tell a game as it stands. With another `deal`, the one before becomes the past."""
        if deal != self._deal and self._game:
            self._past += [*self._game, *self._result, ("", palette.TEXT)]
        told = chain.from_iterable(narration.news(view.events, view.players))
        self._deal, self._game = deal, [(f"Game {number}.", palette.GOOD)]
        self._game += [(text, _STYLES.get(kind, palette.TEXT)) for kind, text in told]
        self._result = [(result.why, palette.TEXT)] if result else []
        self._result += [
            (t, palette.BRIGHT) for t in ((result.headline, *result.more) if result else ())
        ]

    @property
    def text(self) -> Text:
        return Text("\n").join(Text(*entry) for entry in (*self._past, *self._game, *self._result))

    def draw(self, size: Size, pinned: Sequence[Entry] = (), *, result: bool = True) -> Canvas:
        """The latest entries and then the `pinned`: as a column, or run together in a strip."""
        canvas, entries = Canvas(size, palette.ROOM), [*self._game, *self._result * result, *pinned]
        if size.height > _STRIP:
            canvas.frame(size.region, palette.EDGE)
            canvas.write(2, 0, " Log ", palette.QUIET)
            area = size.region.shrink((1, 1, 1, 2))
            lines = _column([*self._past, *entries][-area.height :], area.width)
        else:
            area = size.region.shrink((0, 1, 0, 1))
            lines = _strip(entries, area.width, latest=len(self._game)) * (size.height == _STRIP)
        for y, line in enumerate(lines[-area.height :], area.y):
            x = area.x
            for text, style in line:
                x = canvas.write(x, y, text, style) + 1
        return canvas


def _column(entries: Sequence[Entry], width: int) -> list[list[Entry]]:
    return [
        [(" " * bool(n) + line, style)]
        for sentence, style in entries
        for n, line in enumerate(wrap(sentence, width - 1) or [""])
    ]


def _strip(entries: Sequence[Entry], width: int, latest: int) -> list[list[Entry]]:
    """Filled from the first entry of the game, so that lines keep still as others are added."""
    lines: list[list[Entry]] = []
    room = 0
    for n, (sentence, style) in enumerate(entries, 1):
        for piece in wrap(sentence, width):
            if cell_len(piece) > room:
                lines.append([])
                room = width
            faded = style == palette.TEXT and n < latest
            lines[-1].append((piece, palette.QUIET if faded else style))
            room -= cell_len(piece) + 1
    return lines
