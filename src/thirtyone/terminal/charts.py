"""Statistics, the history and standings, drawn for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from thirtyone.engine import Rules
from thirtyone.stats.games import PlayerStats, Section, Stats
from thirtyone.store import MatchSummary
from thirtyone.words.narration import chips, count, hand_label, listed
from thirtyone.words.standings import Placing

from .bars import bar, columns

MOST_TRENDS = 4
_ENDINGS = {"showdown": "in a showdown", "thirty-one": "with a 31", "fold": "by a fold"}
_BLANK = Text()


def stats_report(stats: Stats, *, width: int, ascii: bool, charts: bool = True) -> RenderableType:
    """Everything in `stats`, or without `charts` only how the players did."""
    parts: list[RenderableType] = []
    if not stats.games:
        whose = f" for {stats.player}" if stats.player else ""
        none = f"No finished games{whose} yet. Play one, and the figures will be here."
        parts += [_BLANK, Text(none)]
    for section, rules in ((stats.money, Rules()), (stats.lives, Rules(stakes="lives"))):
        if section.games:
            parts += [_BLANK, *_overview(section, rules, stats.player, ascii)]
        if section.games and charts:
            parts += [
                _BLANK,
                Text("Wins by hand value", "bold"),
                _hand_values(section, width, ascii),
            ]
            parts += _trends(section.players, rules, width, ascii)
    if stats.progress:
        parts += [_BLANK, *(Text(each.summary) for each in stats.progress)]
    return Group(*parts[1:])


def history_report(matches: Sequence[MatchSummary], *, ascii: bool) -> RenderableType:
    if not matches:
        return Text("No matches yet. Play one, and it will be here.")
    table = _table(ascii, ">ID", "Started", ">Games", "State", "Players")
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


def final_standings(final: Sequence[Placing], rules: Rules, *, ascii: bool) -> RenderableType:
    """How everyone ended a match, with the best hand that they showed and their biggest pot."""
    pots = [] if rules.for_lives else [">Biggest pot"]
    table = _table(ascii, ">", "Player", ">" + rules.stakes.title(), ">Wins", "Best hand", *pots)
    for each in final:
        highlights = each.highlights
        hand = (
            f"{hand_label(highlights.hand, ascii=ascii)} ({highlights.score})"
            if highlights.hand
            else "-"
        )
        cells = [str(each.place), each.name, each.chips, f"{highlights.wins:,}", hand]
        cells += [chips(highlights.pot, rules) if highlights.pot else "-"] * len(pots)
        table.add_row(*map(Text, cells), style="bold green" if each.place == 1 else None)
    return table


def _table(ascii: bool, *headings: str) -> Table:
    """A heading that starts with ">" is that of a column of figures."""
    lines = box.Box("    \n    \n -- \n" + "    \n" * 5, ascii=True) if ascii else box.SIMPLE_HEAD
    table = Table(box=lines, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        figures = heading.startswith(">")
        table.add_column(
            heading.removeprefix(">"), justify="right" if figures else "left", overflow="fold"
        )
    return table


def _overview(
    section: Section, rules: Rules, player: str | None, ascii: bool
) -> Iterator[RenderableType]:
    title = f"{count(section.games, 'game')} for {rules.stakes}"
    endings = [f"{n:,} {how}" for name, how in _ENDINGS.items() if (n := section.endings[name])]
    yield Text(f"{player}: {title}" if player else title, "bold")
    yield Text(f"How they ended: {listed(endings)}.")
    yield _BLANK
    table = _table(ascii, "Player", ">Games", ">Wins", ">Win %", ">Won or lost")
    for each in section.players:
        net = Text(chips(each.net, rules, signed=True), "red" if each.net < 0 else "green")
        figures = f"{each.games:,}", f"{each.wins:,}", f"{each.win_percent}%"
        table.add_row(Text(each.title), *figures, net)
    yield table


def _hand_values(section: Section, width: int, ascii: bool) -> Table:
    table = _table(ascii, ">Hand", ">Shown", ">Wins", ">Of all wins", ">Win rate", "")
    room = max(0, min(30, width - 50))
    for row in section.hand_values:
        wins = f"{row.wins:,}", f"{row.share_of_wins_percent}%"
        if row.win_percent is None:
            table.add_row("by fold", "", *wins)
        else:
            rate = Text(bar(row.win_percent / 100, room, ascii=ascii), "cyan")
            table.add_row(str(row.score), f"{row.shown:,}", *wins, f"{row.win_percent}%", rate)
    return table


def _trends(
    players: Sequence[PlayerStats], rules: Rules, width: int, ascii: bool
) -> Iterator[RenderableType]:
    def label(amount: float) -> str:
        return chips(round(amount), rules, signed=True)

    for player in [player for player in players if player.games > 1][:MOST_TRENDS]:
        yield _BLANK
        yield Text(
            f"{player.title}'s {rules.stakes} won or lost over {count(player.games, 'game')}",
            "bold",
        )
        yield columns(player.trend[1:], label, width=width, height=5, ascii=ascii)
    if len(players) > MOST_TRENDS:
        yield _BLANK
        yield Text("`thirty-one stats NAME` charts any one player.", "dim")
