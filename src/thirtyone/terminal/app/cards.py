"""Playing cards, face up and face down, in four sizes."""

from rich.style import Style
from textual.geometry import Region, Size

from thirtyone.engine import Card
from thirtyone.words.narration import SUIT_SIGNS

from .canvas import Canvas
from .palette import BLUE, NIGHT, PRINTED, RED

TINY, SMALL, MEDIUM, LARGE = Size(3, 2), Size(5, 3), Size(7, 5), Size(9, 7)

_BACK = Style(color="#c9d8f5", bgcolor=BLUE)
_SHADOW = Style(color="#6b7178")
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


def draw_face(
    canvas: Canvas, area: Region, card: Card, *, outlines: bool, faded: bool = False
) -> None:
    """With `outlines` the card has an edge, and needs no colour to stand out."""
    sign = SUIT_SIGNS[card.suit]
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


def draw_edge(canvas: Canvas, area: Region) -> None:
    """Set a face off from the one that it overlaps. The smallest keep their rank in that column."""
    lines = area.line_range[area.size in (TINY, SMALL) :]
    canvas.fill(Region(area.x, lines.start, 1, len(lines)), _SHADOW, "▏")


def draw_gap(canvas: Canvas, area: Region) -> None:
    """The place of a pile that has no cards."""
    canvas.frame(area, PRINTED, "╭╌╮╎╰╯")
