"""Bars and column charts, in block characters or in ASCII."""

from collections.abc import Callable, Sequence

from rich.text import Text

_RIGHTWARD = " ▏▎▍▌▋▊▉█"
_UPWARD = " ▁▂▃▄▅▆▇█"
_DOWNWARD = " ▀█"


def bar(share: float, width: int, *, ascii: bool) -> str:
    """A bar that fills `share` of `width` cells."""
    glyphs = " #" if ascii else _RIGHTWARD
    return "".join(_glyph(glyphs, share * width - cell) for cell in range(width)).rstrip()


def columns(
    values: Sequence[float],
    label: Callable[[float], str],
    *,
    width: int,
    height: int,
    ascii: bool,
) -> Text:
    """A column for each of `values`, or an even spread of them, rising or hanging from zero."""
    top, bottom = max(0, *values), min(0, *values)
    above = height if not bottom else 0
    if top and bottom:
        above = min(max(round(height * top / (top - bottom)), 1), height - 1)
    step = max(top / max(above, 1), -bottom / max(height - above, 1)) or 1
    labels = {above - 1: label(0)} if above else {0: label(0)}
    labels |= {0: label(top)} if top else {}
    labels |= {height - 1: label(bottom)} if bottom else {}
    margin = max(map(len, labels.values()))

    count = max(1, min(len(values), width - margin - 2))
    thick = max(1, min(4, (width - margin - 2) // count))
    shown = [values[(column + 1) * len(values) // count - 1] for column in range(count)]
    gap = " " * (thick > 2)

    lines = []
    for row in range(height):
        if row < above:
            glyphs, style = " .#" if ascii else _UPWARD, "green"
            fills = [value / step - (above - 1 - row) for value in shown]
        else:
            glyphs, style = " '#" if ascii else _DOWNWARD, "red"
            fills = [-value / step - (row - above) for value in shown]
        cells = "".join(_glyph(glyphs, fill) * (thick - len(gap)) + gap for fill in fills)
        axis = f"{labels.get(row, ''):>{margin}} {'|' if ascii else '│'}"
        lines.append(Text.assemble((axis, "dim"), (cells.rstrip(), style)))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _glyph(glyphs: str, fill: float) -> str:
    return glyphs[round(min(max(fill, 0), 1) * (len(glyphs) - 1))]
