"""The bare table: a rail round green baize."""

from functools import cache, lru_cache
from math import hypot

from rich.style import Style
from textual.color import Color
from textual.geometry import Size

from .canvas import Canvas
from .palette import ALARM, BAIZE, CREAM, NIGHT, ROOM, WOOD


def bare_table(size: Size, *, colour: bool, alarm: bool = False) -> Canvas:
    canvas = Canvas(size, ROOM)
    if colour:
        canvas.rows = [list(row) for row in _cells(size, ALARM if alarm else WOOD)]
    else:
        canvas.frame(size.region, ROOM, "╔═╗║╚╝" if alarm else "╭─╮│╰╯")
    return canvas


@lru_cache(8)
def _cells(size: Size, rail: tuple[str, str]) -> list[list[tuple[str, Style]]]:
    """Half blocks give each cell two square pixels, which is enough for round ends."""
    half_width, half_height = size.width / 2 - 1, size.height - 1
    radius = min(half_width, half_height) * 0.6
    # The colour at each depth from the edge, in pixels. Blending between them smooths the curves.
    rings = [Color.parse(colour) for colour in (NIGHT, *rail, *BAIZE)]

    @cache
    def tint(depth: float) -> str:
        ring = min(int(depth), len(rings) - 2)
        return rings[ring].blend(rings[ring + 1], depth - ring).hex

    def shade(x: int, y: int) -> str:
        across = abs(x + 0.5 - size.width / 2) - half_width + radius
        down = abs(y + 0.5 - size.height) - half_height + radius
        depth = radius - hypot(max(across, 0), max(down, 0)) + 0.5
        return tint(min(max(round(depth * 4) / 4, 0), len(rings) - 1))

    return [
        [_cell(shade(x, 2 * y), shade(x, 2 * y + 1)) for x in range(size.width)]
        for y in range(size.height)
    ]


@cache
def _cell(upper: str, lower: str) -> tuple[str, Style]:
    if upper == lower:
        return " ", Style(color=CREAM, bgcolor=lower)
    return "▀", Style(color=upper, bgcolor=lower)
