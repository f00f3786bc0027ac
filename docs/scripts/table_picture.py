"""Photograph the real app in mid-game, as docs/images/table.svg.

Textual's own export loads a font from the web and leaves seams between block characters, so
this draws the screen's cells itself.
"""

import asyncio
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len
from textual.strip import Strip

from thirtyone.engine import DECK, Card, Move, Setup
from thirtyone.engine.players import parse_players
from thirtyone.store import Store
from thirtyone.table import Table, start
from thirtyone.terminal.app import ThirtyOne
from thirtyone.terminal.app.palette import NIGHT

PICTURE = Path(__file__).parent.parent / "images" / "table.svg"
COLUMNS, LINES = 120, 40
WIDTH, HEIGHT, MARGIN = 10, 20, 14
"""A cell and the border, in pixels."""

PLAYERS = "Alice,Bob:expert,Carol:medium,Dave:easy"
DECK_TOP = "9C 4D 2S AH  JC 8D 6C KH  3H 5S 7D 4S  QC 9D 8C 10S 2C AD QS JH"
MOVES = (
    "bet 3,call,call,call,take,discard 3H,stock,discard 5S,stock,discard 2S,stock,discard 10S,"
    "bet 5,call,call,call,stock,discard 2C,stock,discard 4D,stock,discard QS"
)
BLOCKS = {
    "▀": [(0, 0, 1, 0.5)],
    "▄": [(0, 0.5, 1, 0.5)],
    "▌": [(0, 0, 0.5, 1)],
    "▚": [(0, 0, 0.5, 0.5), (0.5, 0.5, 0.5, 0.5)],
}
STROKES = {
    "─": "M0 10H10",
    "│": "M5 0V20",
    "╭": "M10 10Q5 10 5 15V20",
    "╮": "M0 10Q5 10 5 15V20",
    "╰": "M10 10Q5 10 5 5V0",
    "╯": "M0 10Q5 10 5 5V0",
}


def table(store: Store) -> Table:
    top = [Card.parse(card) for card in DECK_TOP.split()]
    deck = (*top, *(card for card in DECK if card not in top))
    table = start(Setup(parse_players(PLAYERS), decks=(deck,)), store)
    for move in MOVES.split(","):
        table.live.play(Move.parse(move))
    return table


async def photograph(store: Store) -> list[Strip]:
    app = ThirtyOne(store, table(store))
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.pause(0.5)
        await pilot.press("s")
        await pilot.pause(0.3)
        return app.screen._compositor.render_strips()


def shapes(strips: list[Strip]) -> Iterator[tuple[int, str]]:
    """SVG elements, each with its layer: backgrounds are 0 and all else is 1."""

    def box(x: float, y: float, width: float, height: float, colour: str) -> str:
        place = f'x="{x * WIDTH:g}" y="{y * HEIGHT:g}"'
        size = f'width="{width * WIDTH:g}" height="{height * HEIGHT:g}"'
        return f'<rect {place} {size} fill="{colour}"/>'

    for y, strip in enumerate(strips):
        x = 0
        for text, style, _ in strip.simplify():
            ink, paper = (
                colour.get_truecolor().hex
                for colour in (style.color or style.bgcolor, style.bgcolor)
            )
            yield 0, box(x, y, cell_len(text), 1, paper)
            weight = ' font-weight="bold"' * bool(style.bold)
            for at, glyph in enumerate(text, x):
                for left, top, width, height in BLOCKS.get(glyph, ()):
                    yield 0, box(at + left, y + top, width, height, ink)
                if glyph in STROKES:
                    shift = f"translate({at * WIDTH} {y * HEIGHT})"
                    yield 1, f'<path transform="{shift}" d="{STROKES[glyph]}" stroke="{ink}"/>'
                elif glyph not in BLOCKS and glyph != " ":
                    place = f'x="{at * WIDTH + WIDTH // 2}" y="{y * HEIGHT + 15}"'
                    yield 1, f'<text {place} fill="{ink}"{weight}>{escape(glyph)}</text>'
            x += cell_len(text)


def svg(strips: list[Strip]) -> str:
    width, height = COLUMNS * WIDTH + 2 * MARGIN, LINES * HEIGHT + 2 * MARGIN
    drawn = list(shapes(strips))
    blocks, marks = ("".join(shape for at, shape in drawn if at == layer) for layer in (0, 1))
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img">
<title>Thirty-One in a terminal: four players at a green table, and a discard that makes 31</title>
<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="12" fill="{NIGHT}"/>
<g shape-rendering="crispEdges">{blocks}</g>
<g fill="none" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="16.5"
 text-anchor="middle">{marks}</g>
</svg>
"""


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Store.open(Path(folder)) as store:
        PICTURE.write_text(svg(asyncio.run(photograph(store))), encoding="utf-8")
