"""The start page knows its player."""

from random import Random

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, Rig, one_game, start

from thirtyone import Game, Rules, practice
from thirtyone import table as tables
from thirtyone.table import Refused, Viewer


def test_a_newcomer_has_nothing_yet(store):
    home = practice.home(store, "Ann")
    assert (home.newcomer, home.unfinished, home.rung.number, home.form.figure) == (
        True,
        (),
        1,
        None,
    )


def test_every_unfinished_match_is_listed_and_none_is_played_again_to_list_it(store, monkeypatch):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Ann,Bob")
    start(store, "Ann,Bob", decks=(BOB_WINS,)).play(TO_SHOWDOWN)
    start(store, "Cy,Di:easy")
    monkeypatch.setattr(Game, "play", None)
    assert [(each.title, each.standing) for each in practice.home(store, "Ann").unfinished] == [
        ("Game 1 for Cy and Di", "Cy $100, Di $100"),
        ("Game 2 against Bob", "Ann $95, Bob $105"),
    ]
    assert len(practice.home(store, "Ann", shared=True).unfinished) == 1


def test_a_match_goes_on_at_a_new_table_only_for_a_browser_that_holds_all_its_names(store):
    view = start(store, "Ann,Bob:easy", rules=Rules(ante=3)).step(Random(1)).view
    start(store, "Ann,Cy")
    with store.writing() as ledger:
        ledger.names.claim("Ann", "hers")
    table = tables.carry_on(store, "t", 1, Viewer(key="k", browser="hers"))
    screen = Rig(table).open(key="k")
    assert screen.view.hand == view.hand
    assert screen.play_out().take("rematch").view.rules.ante == 3
    for match, browser in ((2, "hers"), (3, "another"), (1, "hers")):
        with pytest.raises(Refused):
            tables.carry_on(store, "u", match, Viewer(key="k", browser=browser))
