"""A grid of terminal cells to draw on, and the widget that shows one."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


def clip(text: str, width: int) -> str:
    """`text`, cut short if it takes more than `width` cells."""
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


@lru_cache(256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """`text` in lines of at most `width` cells."""
    return tuple(line.plain.rstrip() for line in Content(text).wrap(max(2, width)) if text)


class Look(NamedTuple):
    """What the terminal can show."""

    colour: bool = True
    ascii: bool = False

    @property
    def outlines(self) -> bool:
        """Whether shapes need drawn edges, since colour or block characters are missing."""
        return self.ascii or not self.colour


class Canvas:
    """Later strokes cover earlier ones, and what falls outside is dropped."""

    def __init__(self, size: Size, style: Style, look: Look) -> None:
        self.size, self.look = size, look
        # The second cell of a wide character holds "".
        self.rows = [[(" ", style)] * size.width for _ in range(size.height)]
        self.links: list[tuple[Region, str]] = []

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Write on the background that is there, unless `style` has one. Returns the next x."""
        cells = _cells(text, style)
        left, right = max(x, 0), min(x + len(cells), self.size.width)
        if 0 <= y < self.size.height and left < right:
            row = self.rows[y]
            if not row[left][0]:
                row[left - 1] = (" ", row[left - 1][1])
            if right < len(row) and not row[right][0]:
                row[right] = (" ", row[right][1])
            shown = cells[left - x : right - x]
            if not style.bgcolor:
                pairs = zip(shown, row[left:right], strict=True)
                shown = [(glyph, _over(beneath, style)) for (glyph, _), (_, beneath) in pairs]
            row[left:right] = shown
        return x + len(cells)

    def centre(self, area: Region, line: int, text: str, style: Style) -> None:
        text = clip(text, area.width)
        self.write(area.x + (area.width - cell_len(text)) // 2, area.y + line, text, style)

    def row(self, area: Region, *pieces: tuple[str, Style, str]) -> None:
        """`pieces` side by side, centred at the top of `area`. Each may have a key for clicks."""
        x = area.x + max(0, area.width - sum(cell_len(text) for text, _, _ in pieces)) // 2
        for text, style, key in pieces:
            self.link(Region(x, area.y, cell_len(text), 1), key)
            x = self.write(x, area.y, text, style)

    def fill(self, area: Region, style: Style, pattern: str = " ") -> None:
        for y in area.line_range:
            self.write(area.x, y, pattern * area.width, style)

    def frame(self, area: Region, style: Style, pieces: str = "╭─╮│╰╯") -> None:
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(pieces)
        edge = across * (area.width - 2)
        self.write(area.x, area.y, top_left + edge + top_right, style)
        for y in area.line_range[1:-1]:
            self.write(area.x, y, down, style)
            self.write(area.right - 1, y, down, style)
        self.write(area.x, area.bottom - 1, bottom_left + edge + bottom_right, style)

    def link(self, area: Region, key: str | None) -> None:
        """Make a click in `area` the same as pressing `key`."""
        if key:
            self.links.append((area, key))

    def strip(self, y: int) -> Strip:
        runs = groupby(self.rows[y], itemgetter(1))
        segments = [Segment("".join(map(itemgetter(0), run)), style) for style, run in runs]
        return Strip(segments, self.size.width)


@lru_cache(2048)
def _cells(text: str, style: Style) -> list[tuple[str, Style]]:
    spans, _ = split_graphemes(text)
    glyphs = (cell for start, end, width in spans for cell in (text[start:end], "")[:width])
    return [(glyph, style) for glyph in glyphs]


@lru_cache(1024)
def _over(beneath: Style, style: Style) -> Style:
    return beneath.background_style + style


class Picture(Widget):
    """Shows what `paint` draws for its size, until `redraw` or a change of size."""

    def __init__(self, paint: Callable[[Size], Canvas], *, id: str) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.size != self.size:
            self._canvas = self._paint(self.size)
        return self._canvas

    def redraw(self) -> None:
        """Paint afresh, and send the terminal only the lines that have changed."""
        before, self._canvas = self._canvas, None
        if before is None or before.size != self.size:
            self.refresh()
            return
        for y, row in enumerate(self.canvas.rows):
            if row != before.rows[y]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        key = next(
            (key for area, key in self.canvas.links if area.contains_point(event.offset)), None
        )
        # What lies under a double click's second half is usually the next move, or next player's.
        if key and event.button in (0, 1) and (event.chain == 1 or key in ("left", "right")):
            self.app.simulate_key(key)
