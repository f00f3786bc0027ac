"""Practice in a file of version 3, which is never to be made again.

Ann has two daily deals behind her, and five games of a third. Zoë finished that one before its par
was known. Cy solved one puzzle and missed another.
"""

import shutil
from datetime import date, timedelta

import pytest
from rigs import Rig
from support import ROOT, cards

from thirtyone import practice
from thirtyone import table as tables

DAY = date(2026, 3, 4)
PAR = [-5, 2, 14, 3, -2, 1, -3, 0, -8, 0]


@pytest.fixture(autouse=True)
def _released(home):
    home.mkdir()
    shutil.copyfile(ROOT / "tests/data/store-v3-practice.sqlite3", home / "thirty-one.sqlite3")


def opened(store, name, player, today):
    table = practice.open_table(name, player, store, key="new", holder="key")
    return Rig(table).open(key="key", date=str(today))


def test_a_deal_that_was_half_played_keeps_its_cards_its_par_and_its_streak(store):
    home = practice.home(store, "Ann", today=DAY)
    assert (home.streak, home.daily_begun, store.stats("Ann").games) == (2, True, 25)
    screen = Rig(tables.reopen(store, "half", practice.restore_guide)).open(
        key="ann", date=str(DAY)
    )
    assert screen.view.hand == cards("3H 7D 6C")
    assert "-$38 against par" in screen.state.guide.says[0]
    panel = opened(store, "daily", "Ann", DAY + timedelta(1)).play_out().state.guide.panel
    assert ([game.par for game in panel.games], panel.streak) == (PAR, 3)
    assert [day.score for day in panel.days[-4:]] == [-76, -85, panel.score, None]


def test_a_deal_that_lacked_only_its_par_is_scored_and_counts(store):
    panel = opened(store, "daily", "Zoë", DAY + timedelta(1)).state.guide.panel
    assert (panel.date, panel.made, panel.streak) == (str(DAY), -74, 1)


def test_the_missed_puzzle_comes_back_and_the_solved_one_stays_solved(store):
    assert (practice.home(store, "Cy").puzzles, store.stats("Cy").progress[0].puzzles) == (1, 1)
    screen = Rig(tables.reopen(store, "puzzles", practice.restore_guide)).open(key="cy")
    assert screen.view.hand == cards("8H 7H 10H")
    assert screen.play("knock").state.guide.panel.marks[0]
    assert store.stats("Cy").progress[0].puzzles == 2
