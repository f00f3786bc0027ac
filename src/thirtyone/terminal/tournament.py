"""A tournament's result: the league, the cross-table and the forfeits."""

import os
import shlex
from collections.abc import Iterator, Mapping
from subprocess import list2cmdline

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from thirtyone.classroom import wording
from thirtyone.classroom.ranking import Row
from thirtyone.classroom.tournament import Tournament
from thirtyone.engine import Rules

LARGEST_CROSS_TABLE = 60
LABEL_WIDTH = 16
"""The most of a name that the cross-table shows."""


def tournament_report(
    tournament: Tournament, rows: list[Row], records: Mapping[str, str], width: int
) -> Iterator[RenderableType]:
    rules = tournament.rules
    yield Text(wording.terms_text(tournament))
    yield Text(wording.league_text(rows), "dim")
    yield _league(rows, rules)
    played = [row for row in rows if row.against]
    if len(played) > LARGEST_CROSS_TABLE:
        yield Text("For the cross-table of so many, use --report, --csv or --json.\n", "dim")
    elif len(played) > 1:
        heading = wording.net_heading(rules)
        yield Text(f"{heading}, for each row against each column, in brackets if drawn:")
        yield from _cross_tables(played, rules, width)
    for row in rows:
        if row.faults:
            yield f"{row.name} {wording.fate_text(row)}: it {row.faults[-1].cause}"
        if row.name in records:
            yield f"  {replay_command(records[row.name])}"
    yield from wording.entry_notes(rows)


def replay_command(path: str) -> str:
    join = list2cmdline if os.name == "nt" else shlex.join
    return join(["thirty-one", "replay", path])


def _league(rows: list[Row], rules: Rules) -> Table:
    by_net = wording.places_heading(rules)
    headings = "Won", "Drawn", "Lost", wording.net_heading(rules), by_net, "Forfeits"
    table = Table(
        Column("", justify="right", no_wrap=True),
        Column("Entrant", overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in headings),
        box=box.SIMPLE_HEAD,
        padding=(0, 0, 0, 1),
    )
    for row in rows:
        if row.out:
            table.add_row("", Text(row.name), "", "", "", "out", "", "all")
        else:
            table.add_row(
                str(row.league_place),
                Text(row.name),
                *map(str, row.tally.values()),
                wording.net_text(row.net, rules) if row.games else "no games",
                wording.places_text(row),
                str(row.forfeits or ""),
            )
    return table


def _cross_tables(rows: list[Row], rules: Rules, width: int) -> Iterator[Table]:
    """As many columns at a time as fit in `width`."""
    labels = [Text(f"{number:>2} {row.name}") for number, row in enumerate(rows, 1)]
    cells = [[wording.cross_text(row, other.name, rules) for other in rows] for row in rows]
    label_width = min(max(cell_len(label.plain) for label in labels), LABEL_WIDTH)
    cell_width = max(len(each) for line in cells for each in line) + 2
    fit = max(1, (width - label_width - 4) // cell_width)
    for first in range(0, len(rows), fit):
        numbers = range(1, len(rows) + 1)[first : first + fit]
        table = Table(
            Column("", max_width=label_width, no_wrap=True),
            *(Column(str(number), justify="right") for number in numbers),
            box=box.SIMPLE_HEAD,
            padding=(0, 0, 0, 1),
        )
        for label, line in zip(labels, cells, strict=True):
            table.add_row(label, *line[first : first + fit])
        yield table
