"""The bare table, and playing cards in four sizes."""

from functools import cache, lru_cache
from math import hypot

from rich.style import Style
from textual.color import Color
from textual.geometry import Region, Size

from thirtyone.engine import Card
from thirtyone.words.narration import SUIT_SIGNS

from .canvas import Canvas, Look
from .palette import ALARM, BAIZE, BLUE, CREAM, NIGHT, RED, ROOM, WOOD

TINY, SMALL, MEDIUM, LARGE = Size(3, 2), Size(5, 3), Size(7, 5), Size(9, 7)

_BACK = Style(color="#c9d8f5", bgcolor=BLUE)
_WEAVE = Style(color="#5f75dc", bgcolor=BLUE)

# The five rows between a large card's corners, with * for a pip.
_PIPS = {
    "A": "     |     |  *  |     |     ",
    "2": "  *  |     |     |     |  *  ",
    "3": "  *  |     |  *  |     |  *  ",
    "4": "*   *|     |     |     |*   *",
    "5": "*   *|     |  *  |     |*   *",
    "6": "*   *|     |*   *|     |*   *",
    "7": "*   *|  *  |*   *|     |*   *",
    "8": "*   *|  *  |*   *|  *  |*   *",
    "9": "*   *|*   *|  *  |*   *|*   *",
    "10": "*   *|* * *|     |* * *|*   *",
    "J": "╭───╮|│*  │|│ ♞ │|│  *│|╰───╯",
    "Q": "╭───╮|│*  │|│ ♛ │|│  *│|╰───╯",
    "K": "╭───╮|│*  │|│ ♚ │|│  *│|╰───╯",
}


def bare_table(size: Size, look: Look, *, alarm: bool = False) -> Canvas:
    canvas = Canvas(size, ROOM, look)
    if look.colour:
        canvas.rows = [list(row) for row in _cells(size, ALARM if alarm else WOOD, look.ascii)]
    else:
        canvas.frame(size.region, ROOM, "╔═╗║╚╝" if alarm else "╭─╮│╰╯")
    return canvas


@lru_cache(8)
def _cells(size: Size, rail: tuple[str, str], ascii: bool) -> list[list[tuple[str, Style]]]:
    """Half blocks give each cell two square pixels, which is enough for round ends."""
    radius = min(size.width / 2 - 1, size.height - 1) * 0.6
    # The colour at each depth from the edge, in pixels. Blending between them smooths the curves.
    rings = [Color.parse(colour) for colour in (NIGHT, *rail, *BAIZE)]

    @cache
    def shade(across: float, down: float) -> str:
        """So far beyond the straight part of the rail."""
        depth = min(max(round((radius - hypot(across, down) + 0.5) * 4) / 4, 0), len(rings) - 1)
        ring = min(int(depth), len(rings) - 2)
        return rings[ring].blend(rings[ring + 1], depth - ring).hex

    def beyond(pixels: int) -> list[float]:
        return [max(abs(n + 0.5 - pixels / 2) - pixels / 2 + 1 + radius, 0) for n in range(pixels)]

    columns, rows = beyond(size.width), beyond(2 * size.height)
    return [
        [_cell(shade(x, rows[2 * y + ascii]), shade(x, rows[2 * y + 1])) for x in columns]
        for y in range(size.height)
    ]


@cache
def _cell(upper: str, lower: str) -> tuple[str, Style]:
    if upper == lower:
        return " ", Style(color=CREAM, bgcolor=lower)
    return "▀", Style(color=upper, bgcolor=lower)


def draw_face(canvas: Canvas, area: Region, card: Card, *, faded: bool = False) -> None:
    sign, outlines = SUIT_SIGNS[card.suit], canvas.look.outlines
    red = card.suit in ("hearts", "diamonds")
    ink = Style(color=RED if red else NIGHT, bgcolor="#c3cbc0" if faded else "#fffdf6", bold=True)
    canvas.fill(area, ink)
    if area.size == TINY:
        if outlines:
            canvas.centre(area, 1, "╰─╯", ink)
            canvas.centre(area, 0, card.rank + sign, ink)
        else:
            canvas.write(area.x, area.y, card.rank, ink)
            canvas.write(area.right - 2, area.y + 1, sign, ink)
        return
    if outlines:
        canvas.frame(area, ink)
    if area.size == SMALL and outlines:
        canvas.centre(area, 1, card.rank + sign, ink)
        return
    small = area.size == SMALL
    corner = card.rank if small else card.rank + sign
    margin = 0 if small else 1
    canvas.write(area.x + margin, area.y, corner, ink)
    canvas.write(area.right - margin - len(corner), area.bottom - 1, corner, ink)
    if area.size == LARGE and not outlines:
        for line, pips in enumerate(_PIPS[card.rank].split("|"), 1):
            canvas.centre(area, line, pips.replace("*", sign), ink)
    else:
        canvas.centre(area, area.height // 2, sign, ink)


def draw_back(canvas: Canvas, area: Region) -> None:
    canvas.fill(area, _WEAVE, "▚")
    canvas.frame(area, _BACK)
