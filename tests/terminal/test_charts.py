from hypothesis import given
from hypothesis import strategies as st

from thirtyone.stats.form import Form, Mark
from thirtyone.stats.panels import DailyGame, DailyPanel, Day
from thirtyone.terminal.charts import columns
from thirtyone.terminal.console import ASCII
from thirtyone.terminal.panels import form_report, panel_lines


def test_columns_rise_and_hang_from_zero():
    chart = columns([10, 30, 0, -10], str, width=9, height=4).plain.translate(ASCII)
    assert chart.splitlines() == [
        " 30 | #",
        "    | #",
        "  0 |##",
        "-10 |   #",
    ]


@given(st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=200), st.integers(20, 120))
def test_any_values_fit(values, width):
    lines = columns(values, str, width=width, height=5).plain.split("\n")
    assert len(lines) == 5
    assert max(map(len, lines)) <= width


def test_form_is_charted_against_the_levels():
    levels = Mark("easy", 96), Mark("expert", 99)
    form = Form("[Al]", 120, 0, 98, "Good.", (95, 96, 98), levels, "knocking early")
    lines = [line.rstrip() for line in form_report(form, 80).plain.split("\n")]
    assert lines[:7] == [
        "[Al]'s form: Good.",
        "100 │",
        " 99 │╌╌╌╌╌╌╌╌ expert 99",
        " 98 │    ●",
        " 97 │",
        " 96 │╌╌●╌╌╌╌╌ easy 96",
        " 95 │●",
    ]
    assert "knocking early" in lines[-2]
    assert lines[-1] == "  thirty-one puzzles --player '[Al]' --habit"


def test_a_daily_result_has_each_game_and_four_weeks_and_fits_beside_the_table():
    days = [Day(f"2026-02-{n:02}", 5 if n > 25 else None, n > 26) for n in range(1, 29)]
    games = DailyGame(-100, 2), *[DailyGame(3, 0)] * 9
    panel = DailyPanel("2026-02-28", -75, -73, 2, games, 2, True, tuple(days))
    lines = [line.plain.strip() for line in panel_lines(panel)]
    assert lines[:2] == ["-$75 against par", "You -$73, par +$2"]
    assert lines[3:5] == ["You -100  +3  +3  +3  +3", "Par   +2   0   0   0   0"]
    assert (lines[-6], lines[-2]) == ("Su Mo Tu We Th Fr Sa", "22 23 24 25 26+27*28*")
    assert max(map(len, lines)) <= 25
