"""A player's progress as lines of text, for the prompts and the app alike."""

import shlex
from datetime import date
from math import ceil

from rich.text import Text

from thirtyone.stats.form import Form
from thirtyone.stats.panels import DailyPanel, LadderPanel, Panel, PuzzlePanel, RungState
from thirtyone.words.narration import count, net_dollars

LADDER_WIDTH = 76
_GAMES_ACROSS = 5
_FORM_ROWS = 12
_RUNG_STYLES = {"won": "green", "open": "bold", "locked": "dim"}
_PUZZLE_MARKS = {True: ("✓ ", "bold green"), False: ("✗ ", "bold red"), None: ("○ ", "dim")}


def panel_lines(panel: Panel | None) -> list[Text]:
    if isinstance(panel, LadderPanel):
        rungs = panel.rungs[::-1]
        lines = [Text(line, _RUNG_STYLES[r.status]) for r in rungs for line in rung_lines(r)]
        return lines + [Text(f"Rung {r.number}: {r.terms}") for r in rungs if r.status == "open"]
    if isinstance(panel, PuzzlePanel):
        place = "" if panel.at is None else f"{panel.at + 1} of {len(panel.marks)}  "
        marks = (_PUZZLE_MARKS[mark] for mark in panel.marks)
        return [Text.assemble((place, "bold"), *marks, f"on {panel.habit}" * bool(panel.habit))]
    return _daily_result(panel) if panel else []


def rung_lines(rung: RungState) -> tuple[str, str]:
    """A rung between the ladder's rails, and under it the rival's character."""
    status = "go on" if rung.unfinished else "next" if rung.status == "open" else rung.status
    played = f": {count(rung.wins, 'win')}, {count(rung.losses, 'loss', 'losses')}"
    record = f" {status}{played * bool(rung.wins + rung.losses)} ──╢"
    step = f"╟── {rung.number} {rung.name} ".ljust(LADDER_WIDTH - len(record), "─") + record
    return step, f"║ {rung.plays:<{LADDER_WIDTH - 3}}║"


def _daily_result(panel: DailyPanel) -> list[Text]:
    """The score, each game against par, and a calendar. It fits beside the app's table."""
    score, made, par = map(net_dollars, (panel.score, panel.made, panel.par))
    lines = [Text(f" {score} against par ", "bold reverse"), Text(f"You {made}, par {par}")]
    for first in range(0, len(panel.games), _GAMES_ACROSS):
        games = panel.games[first : first + _GAMES_ACROSS]
        nets = [(_cell(game.net), "red" if game.net < game.par else "green") for game in games]
        lines += [
            Text("Game" + "".join(f"{first + n + 1:4}" for n in range(len(games))), "dim"),
            Text.assemble("You ", *nets),
            Text("Par " + "".join(_cell(game.par) for game in games)),
        ]
    cells = []
    for day in panel.days:
        sign = " " if day.score is None else "*" if day.in_streak else "+"
        style = "dim" if day.score is None else "bold green"
        cells.append((f"{date.fromisoformat(day.date).day:2}{sign}", style))
    week = [f"{date.fromisoformat(day.date):%a}"[:2] for day in panel.days[:7]]
    lines += [Text(f"Streak: {count(panel.streak, 'day')}", "bold"), Text(" ".join(week), "dim")]
    lines += [Text.assemble(*cells[first : first + 7]) for first in range(0, len(cells), 7)]
    return [*lines, Text("* on time   + played late", "dim")]


def form_report(form: Form, width: int) -> Text:
    """The figure after each recent game, with a line across for each of the computer's levels."""
    lines = [Text.assemble((f"{form.name}'s form: ", "bold"), form.summary)]
    if form.chart:
        lowest = min(*form.chart, *(mark.figure for mark in form.levels))
        step = ceil((101 - lowest) / _FORM_ROWS)
        cell = 2 if width > 2 * len(form.chart) + 30 else 1
        for top in range(100, lowest - 1, -step):
            row = range(top - step + 1, top + 1)
            levels = [f"{mark.level} {mark.figure}" for mark in form.levels if mark.figure in row]
            rule = "╌" if levels else " "
            line = Text.assemble((f"{top:3} │", "dim"))
            for figure in form.chart:
                line.append(*(("●", "cyan") if figure in row else (rule, "dim")))
                line.append(rule * (cell - 1), "dim")
            lines.append(line.append(f"{rule * 2} {', '.join(levels)}", "dim"))
        lines.append(Text("     after each recent game, the latest last", "dim"))
    if form.habit:
        command = shlex.join(["thirty-one", "puzzles", "--player", form.name, "--habit"])
        lines += [Text(f"Costliest habit: {form.habit}. For puzzles on it:"), Text(f"  {command}")]
    return Text("\n").join(lines)


def _cell(amount: int) -> str:
    return f"{amount:+4}" if amount else "   0"
