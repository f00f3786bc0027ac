"""An arena's result as tables."""

from rich import box
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from thirtyone.arena import Contest, Results
from thirtyone.arena.results import net_heading, net_text
from thirtyone.words.narration import count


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
