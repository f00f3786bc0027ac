"""The result of a tournament or of an arena, as tables."""

import os
import shlex
from collections.abc import Iterator, Mapping
from subprocess import list2cmdline

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from thirtyone.arena import Contest, Results
from thirtyone.arena.results import net_heading, net_text
from thirtyone.classroom import wording
from thirtyone.classroom.league import Row
from thirtyone.classroom.tournament import Tournament
from thirtyone.engine import Rules
from thirtyone.words.narration import count

LARGEST_CROSS_TABLE = 60
LABEL_WIDTH = 16
"""The most of a name that the cross-table shows."""
CELL_WIDTH = 6


def tournament_report(
    tournament: Tournament, rows: list[Row], records: Mapping[str, str], width: int
) -> Iterator[RenderableType]:
    yield Text(wording.terms_text(tournament))
    yield Text(wording.SCORE, "dim")
    yield _league(rows, tournament.rules)
    played = [row for row in rows if row.against]
    if len(played) > LARGEST_CROSS_TABLE:
        yield Text("For the cross-table of so many, use --report, --csv or --json.\n", "dim")
    elif len(played) > 1:
        yield Text("Each row's score against each column:")
        yield from _cross_tables(played, width)
    for row in rows:
        if row.faults:
            yield wording.fault_text(row)
        if row.name in records:
            yield f"  {replay_command(records[row.name])}"
    yield from map(Text, wording.notes(tournament, rows))


def replay_command(path: str) -> str:
    join = list2cmdline if os.name == "nt" else shlex.join
    return join(["thirty-one", "replay", path])


def _league(rows: list[Row], rules: Rules) -> Table:
    table = figures_table("    Entrant", "Score", net_heading(rules), "Forfeits")
    for row in rows:
        if row.out:
            table.add_row(Text(f"out {row.name}"), "0", "", "all")
        else:
            net = net_text(row.net, rules) if row.games else "no games"
            name = Text(f"{row.league_place:3} {row.name}")
            table.add_row(name, row.score.text(".1f"), net, str(row.forfeits or ""))
    return table


def _cross_tables(rows: list[Row], width: int) -> Iterator[Table]:
    """As many columns at a time as fit in `width`."""
    numbered = list(enumerate(rows, 1))
    fit = max(1, (width - LABEL_WIDTH - 4) // CELL_WIDTH)
    for first in range(0, len(rows), fit):
        columns = numbered[first : first + fit]
        table = figures_table("", *(str(number) for number, _ in columns))
        for number, row in numbered:
            label = Text(f"{number:2} {row.name}")
            label.truncate(LABEL_WIDTH)
            table.add_row(label, *(wording.cross_text(row, other.name) for _, other in columns))
        yield table


def arena_report(contest: Contest, results: Results, complete: bool) -> Group:
    stopped = "" if complete else "Stopped early. "
    endings = ", ".join(
        f"{n / results.games:.0%} {end}" for end, n in results.endings.most_common()
    )
    heading = f"{stopped}{count(results.games, 'game')}, seed {contest.seed}: {endings}."
    note = Text("Intervals are 95%. A split counts as a share of a win.", "dim")
    return Group(Text(heading), note, _bots(contest, results), _hand_values(results))


def figures_table(first: str, *others: str) -> Table:
    """A column of names, which may wrap, and columns of figures."""
    columns = [Column(heading, justify="right", no_wrap=True) for heading in others]
    return Table(Column(first, overflow="fold"), *columns, box=box.SIMPLE_HEAD)


def _bots(contest: Contest, results: Results) -> Table:
    table = figures_table("Bot", net_heading(contest.rules), "Games won, %")
    for bot, name in enumerate(contest.names):
        net, wins = results.net(bot), results.win_percent(bot)
        table.add_row(Text(name), net_text(net, contest.rules), wins.text(".1f"))
    return table


def _hand_values(results: Results) -> Table:
    table = figures_table("Hand", "Shown", "Won")
    for points, shown in sorted(results.shown.items(), reverse=True):
        table.add_row(str(points), f"{shown:,}", f"{results.won_with[points] / shown:.1%}")
    return table
