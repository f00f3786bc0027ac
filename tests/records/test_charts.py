from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thirtyone.terminal.bars import bar, columns
from thirtyone.terminal.charts import review_report
from thirtyone.terminal.console import make_console


@pytest.mark.parametrize(("share", "drawn"), [(0, ""), (0.55, "█████▌"), (1, "█" * 10)])
def test_a_bar_is_as_long_as_its_share(share, drawn):
    assert bar(share, 10, ascii=False) == drawn


def test_columns_rise_and_hang_from_zero():
    chart = columns([10, 30, 0, -10], str, width=9, height=4, ascii=True, marked=[3, 0])
    assert chart.plain.splitlines() == [" 30 | #", "    | #", "  0 |##", "-10 |   #", "     2  1"]


@given(st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=200), st.integers(20, 120))
def test_any_values_fit(values, width):
    lines = columns(values, str, width=width, height=5, ascii=False).plain.split("\n")
    assert len(lines) == 5
    assert max(map(len, lines)) <= width


def test_a_review_marks_each_mistake_under_its_column():
    mistake = SimpleNamespace(game=1, step=0, text="[/] knocked too soon.")
    review = SimpleNamespace(
        player="[/]", chances=((0.2, 0.0), (1.0, 0.0)), mistakes=(mistake,), verdict="Unlucky."
    )
    console = make_console(ascii=True)
    with console.capture() as capture:
        console.print(review_report(review, width=10, ascii=True))
    chart, mistakes, verdict = capture.get().strip().split("\n\n")
    title, top, *_, marks = chart.partition("A column for each")[0].splitlines()
    assert title == "[/]'s winning chance through 2 games"
    assert top.index("#") == marks.index("1")
    assert (mistakes.strip(), verdict) == ("1. Game 2. [/] knocked too soon.", "Unlucky.")
