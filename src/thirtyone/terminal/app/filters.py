"""The last step before the terminal: --ascii and NO_COLOR, for Textual's widgets as well."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from thirtyone.words.narration import SUIT_SIGNS

_STAND_INS = {sign: suit[0].upper() for suit, sign in SUIT_SIGNS.items()} | {
    glyph: plain
    for plain, glyphs in {
        "-": "─━╌╸╺·—",
        "|": "│┃╎",
        "#": "▚",
        "o": "●",
        "~": "…",
        "<": "←◂",
        ">": "→▸▶",
        "^": "↑▲",
        "v": "↓▼",
        "=": "═",
    }.items()
    for glyph in glyphs
}


class Ascii(LineFilter):
    """Letters in names stay as typed wherever `encoding` can carry them."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment("".join(_plain(glyph, self._encoding) for glyph in text), style, control)
            for text, style, control in segments
        ]


@lru_cache(1024)
def _plain(glyph: str, encoding: str) -> str:
    if glyph in _STAND_INS:
        return _STAND_INS[glyph]
    if "\u2500" <= glyph <= "\u259f":  # lines, then blocks
        return "+" if unicodedata.name(glyph).startswith("BOX") else " "
    return glyph if glyph.encode(encoding, "ignore") else "?" * cell_len(glyph)


class Colourless(LineFilter):
    """No colour at all, where Textual would paint in greys. What was lit is reversed."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _colourless(style), control)
            for text, style, control in segments
        ]


@lru_cache(1024)
def _colourless(style: Style) -> Style:
    lit = style.bgcolor is not None and Color.from_rich_color(style.bgcolor).brightness > 0.6
    return style.without_color + Style(reverse=lit or None)
