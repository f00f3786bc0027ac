"""A tournament's result: the ranking, the cross-table and the forfeits."""

import os
import shlex
from collections.abc import Iterator, Mapping
from subprocess import list2cmdline

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from thirtyone.arena.ranking import Standing
from thirtyone.arena.tournament import ALL_PLAY_ALL, SAMPLE, Tournament
from thirtyone.words.narration import count

from .arena import net_heading, net_text

LARGEST_CROSS_TABLE = 60
LABEL_WIDTH = 16
"""The most of a name that the cross-table shows."""


def tournament_report(
    tournament: Tournament,
    standings: list[Standing],
    records: Mapping[str, str],
    complete: bool,
    width: int,
) -> Iterator[RenderableType]:
    sampled = f" meeting {SAMPLE} each" if len(standings) > ALL_PLAY_ALL else ""
    yield Text(
        f"{'' if complete else 'Stopped early. '}{count(len(standings), 'entrant')}{sampled}, "
        f"{count(tournament.games_a_pair, 'game')} a pair, seed {tournament.seed}."
    )
    yield Text("Intervals are 95%. Where they overlap, the places are too close to call.", "dim")
    yield _ranking(tournament, standings)
    played = [each for each in standings if each.against]
    if len(played) > LARGEST_CROSS_TABLE:
        yield Text("For the cross-table of so many, use --csv or --json.\n", "dim")
    elif len(played) > 1:
        yield Text(f"{net_heading(tournament.rules)}, for each row against each column:")
        yield from _cross_tables(played, 2 if tournament.rules.for_lives else 1, width)
    yield from _forfeits(standings, records)


def _ranking(tournament: Tournament, standings: list[Standing]) -> Table:
    headings = net_heading(tournament.rules), "Place could be", "Forfeits"
    table = Table(
        Column("", justify="right"),
        Column("Entrant", overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in headings),
        box=box.SIMPLE_HEAD,
    )
    for place, each in enumerate(standings, 1):
        best, worst = each.places
        if each.out:
            table.add_row("", Text(each.name), "out", "", "all")
        else:
            net = net_text(each.net, tournament.rules) if each.games else "no games"
            places = f"{best} to {worst}" if best < worst else str(best)
            table.add_row(str(place), Text(each.name), net, places, str(each.forfeits or ""))
    return table


def _cross_tables(standings: list[Standing], decimals: int, width: int) -> Iterator[Table]:
    """As many columns at a time as fit in `width`."""
    labels = [Text(f"{place:>2} {each.name}") for place, each in enumerate(standings, 1)]
    cells = [
        [
            f"{row.against[column.name].mean:+.{decimals}f}" if column.name in row.against else ""
            for column in standings
        ]
        for row in standings
    ]
    label_width = min(max(cell_len(label.plain) for label in labels), LABEL_WIDTH)
    cell_width = max(len(cell) for row in cells for cell in row) + 2
    fit = max(1, (width - label_width - 4) // cell_width)
    for first in range(0, len(standings), fit):
        places = range(1, len(standings) + 1)[first : first + fit]
        table = Table(
            Column("", max_width=label_width, no_wrap=True, overflow="crop"),
            *(Column(str(place), justify="right") for place in places),
            box=box.SIMPLE_HEAD,
            padding=(0, 0, 0, 1),
        )
        for label, row in zip(labels, cells, strict=True):
            table.add_row(label, *row[first : first + fit])
        yield table


def _forfeits(standings: list[Standing], records: Mapping[str, str]) -> Iterator[str]:
    join = list2cmdline if os.name == "nt" else shlex.join
    for each in standings:
        if each.fault:
            fate = "is out" if each.out else f"forfeited {count(each.forfeits, 'game')}"
            yield f"{each.name} {fate}: it {each.fault.cause}"
            if each.name in records:
                yield "  " + join(["thirty-one", "replay", records[each.name]])
