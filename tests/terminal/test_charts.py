import pytest
from hypothesis import given
from hypothesis import strategies as st

from thirtyone.terminal.charts import bar, columns
from thirtyone.terminal.console import ASCII


@pytest.mark.parametrize(("share", "drawn"), [(0, ""), (0.55, "█████▌"), (1, "█" * 10)])
def test_a_bar_is_as_long_as_its_share(share, drawn):
    assert bar(share, 10) == drawn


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
