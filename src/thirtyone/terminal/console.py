"""The console that everything in a terminal is printed on, in Unicode or in ASCII."""

from collections.abc import Iterable, Iterator

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

_STAND_INS = {
    "+": ["✓", *map(chr, range(0x2500, 0x2580))],  # with all pieces of boxes, but for those below
    " ": map(chr, range(0x2580, 0x25A0)),  # all blocks, likewise
    "S": "♠",
    "H": "♥",
    "D": "♦",
    "C": "♣",
    "o": "●○",
    "x": "✗",
    "~": "…",
    "-": "─╌╸╺·—",
    "=": "━═",
    "|": "│┃╎║",
    "<": "←◂",
    ">": "→▸▶",
    "^": "↑▲",
    "v": "↓▼",
    "#": "█▉▊▋▌▇▆▒▚",
    ".": "▁▂▃▄▅",
    "'": "▀",
}
ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
"""For `str.translate`. One character stands in for one, so that nothing moves."""


class Output(Console):
    """It prints strings as they are, so that a name like "[/]" is never markup."""

    def __init__(self, ascii: bool = False, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)
        self.ascii = ascii or not super().encoding.startswith("utf")

    @property
    def encoding(self) -> str:
        """Or Rich would draw boxes of its own for ASCII."""
        return "utf-8"

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        segments = super().render(renderable, options)
        return in_ascii(segments) if self.ascii else segments

    def on_broken_pipe(self) -> None:
        """Leave a closed pipe to the command, which takes it for a clean exit."""
        self.quiet = True
        raise BrokenPipeError


def in_ascii(segments: Iterable[Segment]) -> Iterator[Segment]:
    return (each._replace(text=each.text.translate(ASCII)) for each in segments)
