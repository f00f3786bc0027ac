"""Statistics, the history, standings and the coach's reviews, drawn for a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from rich import box
from rich.bar import Bar
from rich.console import Console, ConsoleOptions, Group, JustifyMethod, RenderableType, RenderResult
from rich.style import Style
from rich.table import Table
from rich.text import Text

from thirtyone.engine import Rules
from thirtyone.stats.games import PlayerStats, Section, Stats
from thirtyone.store import MatchSummary
from thirtyone.words.narration import chips, count, hand_label, listed
from thirtyone.words.standings import Placing

from .panels import form_report

if TYPE_CHECKING:  # `stats` need not wait for the table.
    from thirtyone.table import Point, ReviewState

MOST_TRENDS = 4
_ENDINGS = {"showdown": "in a showdown", "thirty-one": "with a 31", "fold": "by a fold"}
_BLANK = Text()
_UPWARD, _DOWNWARD = " ▁▂▃▄▅▆▇█", " ▀█"
_STYLES = {"good": "green", "doubtful": "yellow", "mistake": "red"}
KEY = "? is a mistake, ~ a doubtful move and ! a good move that was hard to find."
_SCALE = ("100%", "", "50%", "", "0%")
"""The label of each row of the chart, from the top."""
_MARGIN = len("100% |")
_WIDEST_COLUMN = 4


class StatsReport(Struct):
    """Everything in `stats`, or without `charts` only how the players did."""

    stats: Stats
    charts: bool = True

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from list(self._parts(options.max_width))[1:]

    def _parts(self, width: int) -> Iterator[RenderableType]:
        stats = self.stats
        if not stats.games:
            whose = f" for {stats.player}" if stats.player else ""
            yield _BLANK
            yield Text(f"No finished games{whose} yet. Play one, and the figures will be here.")
        for section, rules in ((stats.money, Rules()), (stats.lives, Rules(stakes="lives"))):
            if section.games:
                yield from _overview(section, rules, stats.player)
            if section.games and self.charts:
                yield from (_BLANK, Text("Wins by hand value", "bold"), _hands(section, width))
                yield from _trends(section.players, rules, width)
        for form in stats.form:
            yield from (_BLANK, form_report(form, width))
        if stats.progress:
            yield from (_BLANK, *(Text(each.summary) for each in stats.progress))


def history_report(matches: Sequence[MatchSummary]) -> RenderableType:
    if not matches:
        return Text("No matches yet. Play one, and it will be here.")
    table = _table(">ID", "Started", ">Games", "State", "Players")
    for saved in matches:
        state = "over" if saved.over else "unfinished"
        held = zip(saved.setup.names, saved.chips, strict=True)
        cells = (
            str(saved.id),
            f"{saved.started:%Y-%m-%d %H:%M}",
            f"{saved.games:,}",
            state + "\n(browser)" * (saved.origin == "browser"),
            ", ".join(f"{name} {chips(amount, saved.setup.rules)}" for name, amount in held),
        )
        table.add_row(*map(Text, cells))
    return table


def final_standings(final: Sequence[Placing], rules: Rules) -> RenderableType:
    """How everyone ended a match, with the best hand that they showed and their biggest pot."""
    pots = [] if rules.for_lives else [">Biggest pot"]
    table = _table(">", "Player", ">" + rules.stakes.title(), ">Wins", "Best hand", *pots)
    for each in final:
        best = each.highlights
        hand = f"{hand_label(best.hand)} ({best.score})" if best.hand else "-"
        cells = [str(each.place), each.name, each.chips, f"{best.wins:,}", hand]
        cells += [chips(best.pot, rules) if best.pot else "-"] * len(pots)
        table.add_row(*map(Text, cells), style="bold green" if each.place == 1 else None)
    return table


def _table(*headings: str) -> Table:
    """A heading that starts with ">" is that of a column of figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        side: JustifyMethod = "right" if heading.startswith(">") else "left"
        table.add_column(heading.removeprefix(">"), justify=side, overflow="fold")
    return table


def _overview(section: Section, rules: Rules, player: str | None) -> Iterator[RenderableType]:
    title = f"{count(section.games, 'game')} for {rules.stakes}"
    endings = [f"{n:,} {how}" for name, how in _ENDINGS.items() if (n := section.endings[name])]
    yield _BLANK
    yield Text(f"{player}: {title}" if player else title, "bold")
    yield Text(f"How they ended: {listed(endings)}.")
    yield _BLANK
    table = _table("Player", ">Games", ">Wins", ">Win %", ">Won or lost")
    for each in section.players:
        net = Text(chips(each.net, rules, signed=True), "red" if each.net < 0 else "green")
        figures = f"{each.games:,}", f"{each.wins:,}", f"{each.win_percent}%"
        table.add_row(Text(each.title), *figures, net)
    yield table


def _hands(section: Section, width: int) -> Table:
    table = _table(">Hand", ">Shown", ">Wins", ">Of all wins", ">Win rate", "")
    room = max(1, min(30, width - 50))
    for row in section.hand_values:
        wins = f"{row.wins:,}", f"{row.share_of_wins_percent}%"
        if row.win_percent is None:
            table.add_row("by fold", "", *wins)
        else:
            rate = Bar(100, 0, row.win_percent, width=room, color="cyan")
            table.add_row(str(row.score), f"{row.shown:,}", *wins, f"{row.win_percent}%", rate)
    return table


def _trends(players: Sequence[PlayerStats], rules: Rules, width: int) -> Iterator[RenderableType]:
    def label(amount: float) -> str:
        return chips(round(amount), rules, signed=True)

    for player in [player for player in players if player.games > 1][:MOST_TRENDS]:
        yield _BLANK
        games = count(player.games, "game")
        yield Text(f"{player.title}'s {rules.stakes} won or lost over {games}", "bold")
        yield columns(player.trend[1:], label, width=width, height=5)
    if len(players) > MOST_TRENDS:
        yield _BLANK
        yield Text("`thirty-one stats NAME` charts any one player.", "dim")


def columns(
    values: Sequence[float], label: Callable[[float], str], *, width: int, height: int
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
            glyphs, style = _UPWARD, "green"
            fills = [value / step - (above - 1 - row) for value in shown]
        else:
            glyphs, style = _DOWNWARD, "red"
            fills = [-value / step - (row - above) for value in shown]
        cells = "".join(_glyph(glyphs, fill) * (thick - len(gap)) + gap for fill in fills)
        axis = f"{labels.get(row, ''):>{margin}} │"
        lines.append(Text.assemble((axis, "dim"), (cells.rstrip(), style)))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _glyph(glyphs: str, fill: float) -> str:
    return glyphs[round(min(max(fill, 0), 1) * (len(glyphs) - 1))]


def _mark(decision: Point) -> str:
    """As in chess: "?" for a mistake and "!" for a good move that was hard to find."""
    return "!" if decision.hard else {"good": "", "doubtful": "~", "mistake": "?"}[decision.grade]


def chance_chart(points: Sequence[Point], *, at: int | None, width: int) -> Text:
    """The chance at each decision, in 8 lines, with `points[at]` picked out."""
    if not points:
        return Text()
    places, thick = _places(points, width)
    if at is not None and at not in places:
        places[at * len(places) // len(points)] = at
    gap = " " * (thick > 2)
    rows = [Text.assemble((f"{label:>4} │", "dim")) for label in _SCALE]
    marks, numbers = Text(" " * _MARGIN), "Move".ljust(_MARGIN)
    for column, place in enumerate(places):
        point = points[place]
        colour = "cyan" if place == at else _STYLES[point.grade]
        style = Style(color=colour, bold=True, meta={"decision": place})  # for a click
        height = max(point.chance * len(rows), 1 / 8)  # so that every decision has a column
        for below, row in enumerate(reversed(rows)):
            row.append(_glyph(_UPWARD, height - below) * (thick - len(gap)) + gap, style)
        marks.append(("^" * (place == at) + _mark(point))[:thick].ljust(thick), style)
        start, number = _MARGIN + column * thick, str(place + 1)
        if len(numbers.rstrip()) < start <= width - len(number):
            numbers = numbers.ljust(start) + number
    lines = [Text("Chance of winning", "dim"), *rows, marks, Text(numbers, "dim")]
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def comment(review: ReviewState) -> Text:
    """What the coach says of the decision that is shown."""
    if not review.decision:
        return Text(f"{review.player} had no decision to make in this game.")
    point = review.points[review.at or 0]
    grade = f"{point.grade.capitalize()}{'!' if point.hard else '.'} "
    return Text.assemble((grade, f"bold {_STYLES[point.grade]}"), review.decision.text)


def game_report(points: Sequence[Point], *, width: int) -> RenderableType:
    """The chart, and the decisions that there is something to say about."""
    if not points:
        return Text("No decision of your own.", "dim")
    notes = Table.grid(padding=(0, 1))
    for number, decision in enumerate(points, 1):
        if _mark(decision):
            label = Text(f"{number}{_mark(decision)}", f"bold {_STYLES[decision.grade]}")
            notes.add_row(label, Text(decision.note))
    chart = chance_chart(points, at=None, width=width)
    return Group(chart, notes if notes.row_count else Text("Every move was good."))


def _places(points: Sequence[Point], width: int) -> tuple[list[int], int]:
    """The decision in each column, the costliest where several share one, and a column's width."""
    room, total = max(1, width - _MARGIN), len(points)
    count = min(room, total)
    shared: list[list[int]] = [[] for _ in range(count)]
    for place in range(total):
        shared[place * count // total].append(place)
    places = [max(each, key=lambda place: points[place].cost) for each in shared]
    return places, min(_WIDEST_COLUMN, room // max(count, 1))
