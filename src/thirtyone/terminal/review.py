"""The coach's review of a game, drawn for a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from thirtyone.table import Point
from thirtyone.words.narration import spelled

STYLES = {"good": "green", "doubtful": "yellow", "mistake": "red"}
KEY = "? is a mistake, ~ a doubtful move and ! a good move that was hard to find."
_SCALE = ("100%", "", "50%", "", "0%")
"""The label of each row of the chart, from the top."""
_MARGIN = len("100% |")
_WIDEST_COLUMN = 4


def mark(decision: Point) -> str:
    """As in chess: "?" for a mistake and "!" for a good move that was hard to find."""
    return "!" if decision.hard else {"good": "", "doubtful": "~", "mistake": "?"}[decision.grade]


def chance_chart(points: Sequence[Point], *, at: int | None, width: int, ascii: bool) -> Text:
    """The chance at each decision, in 8 lines, with `points[at]` picked out."""
    if not points:
        return Text()
    places, thick = _columns(points, width)
    if at is not None and at not in places:
        places[at * len(places) // len(points)] = at
    glyphs = " .#" if ascii else " ▁▂▃▄▅▆▇█"
    gap = " " * (thick > 2)
    lines = [Text("Chance of winning", "dim")]
    for row, label in enumerate(_SCALE):
        line = Text.assemble((f"{label:>4} {'|' if ascii else '│'}", "dim"))
        for place in places:
            decision = points[place]
            fill = min(max(decision.chance * len(_SCALE) - (len(_SCALE) - 1 - row), 0), 1)
            least = row == len(_SCALE) - 1  # so that every decision has a column
            glyph = glyphs[max(round(fill * (len(glyphs) - 1)), least)]
            line.append(
                glyph * (thick - len(gap)), "cyan" if place == at else STYLES[decision.grade]
            )
            line.append(gap)
        lines.append(line)

    marks, numbers = Text(" " * _MARGIN), "Move".ljust(_MARGIN)
    for column, place in enumerate(places):
        decision = points[place]
        sign = ("^" * (place == at) + mark(decision))[:thick]
        marks.append(sign.ljust(thick), f"bold {'cyan' if place == at else STYLES[decision.grade]}")
        start, number = _MARGIN + column * thick, str(place + 1)
        if len(numbers.rstrip()) < start <= width - len(number):
            numbers = numbers.ljust(start) + number
    return Text("\n", no_wrap=True, overflow="crop").join([*lines, marks, Text(numbers, "dim")])


def decision_at(points: Sequence[Point], column: int, *, width: int) -> int | None:
    """The place in `points` that the chart shows `column` cells from its left edge."""
    places, thick = _columns(points, width)
    slot = (column - _MARGIN) // thick
    return places[slot] if 0 <= slot < len(places) else None


def game_report(points: Sequence[Point], *, width: int, ascii: bool) -> RenderableType:
    """The chart, and the decisions that there is something to say about."""
    if not points:
        return Text("No decision of your own.", "dim")
    notes = Table.grid(padding=(0, 1))
    for number, decision in enumerate(points, 1):
        if mark(decision):
            notes.add_row(
                Text(f"{number}{mark(decision)}", f"bold {STYLES[decision.grade]}"),
                Text(spelled(decision.note, ascii=ascii)),
            )
    chart = chance_chart(points, at=None, width=width, ascii=ascii)
    return Group(chart, notes if notes.row_count else Text("Every move was good."))


def _columns(points: Sequence[Point], width: int) -> tuple[list[int], int]:
    """The decision in each column, the costliest where several share one, and a column's width."""
    room, total = max(1, width - _MARGIN), len(points)
    count = min(room, total)
    shared: list[list[int]] = [[] for _ in range(count)]
    for place in range(total):
        shared[place * count // total].append(place)
    places = [max(each, key=lambda place: points[place].cost) for each in shared]
    return places, min(_WIDEST_COLUMN, room // max(count, 1))
