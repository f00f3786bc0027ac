"""Decisions are graded as they are made, and reviews only read the grades."""

import sqlite3
from contextlib import closing

import pytest
from rigs import BOB_DRAWS_31, Rig, start

from thirtyone import coach, practice
from thirtyone import table as tables
from thirtyone.stats.form import form_of

BLUNDER = "bet 20,knock"  # Bob knocks with a 31 there for the taking.


def blundered(store, **options):
    screen = start(store, "Alice:caller,Bob", decks=(BOB_DRAWS_31,), games=1, **options)
    return screen.play(BLUNDER)


def looking_back(store, name):
    table = practice.open_table("review", name, store, key="t", holder="k", match=1)
    (rig := Rig(table)).stalled = {"review"}
    return rig.open(key="k")


def test_a_review_needs_no_more_of_the_coach_and_is_what_it_would_have_said(store, grading):
    screen = blundered(store, script=False)
    screen.rig.stalled = {"review"}
    afresh = coach.review_game(screen.records[0], 1, rivals=["caller", None])
    for review in (
        screen.take("review", "Bob").state.review,
        looking_back(store, "Bob").state.review,
    ):
        assert [each.grade for each in review.points] == [d.grade for d in afresh.decisions]
        assert review.decision.text == afresh.decisions[1].text


def test_play_never_waits_for_a_grade_and_a_review_makes_up_for_those_not_done(store, grading):
    screen = start(store, "Alice:caller,Bob", decks=(BOB_DRAWS_31,), games=1, script=False)
    screen.rig.stalled = {"grade"}
    assert screen.play(BLUNDER).take("review", "Bob").reviewed_move[::2] == ("knock", "mistake")
    assert [job.kind for job in screen.rig.queue] == ["grade"]
    assert len(store.grades(1, 1, 1)) == 2


@pytest.mark.parametrize(
    "stored", [None, "x", "[{}]", '[{"cost": 1, "habit": "", "move": "call"}]']
)
def test_an_older_game_or_damaged_grades_are_graded_when_first_asked_for(store, grading, stored):
    blundered(store)
    if stored:
        with closing(sqlite3.connect(store.path)) as sql, sql:
            sql.execute("INSERT INTO grades VALUES (1, 1, 1, ?)", (stored,))
    screen = looking_back(store, "Bob")
    assert not screen.state.review.points
    screen.rig.stalled = set()
    screen.rig.settle()
    assert store.form("Bob").decisions == len(screen.state.review.points) == 2


def test_a_past_match_shows_only_ones_own_play(store):
    start(store, decks=(BOB_DRAWS_31,)).play("bet 20,fold")
    screen = looking_back(store, "Alice").take("close_review")
    assert [offer.target for offer in screen.state.offers if offer.kind == "review"] == ["Alice"]
    assert not any(screen.state.game.seats[1].cards)
    assert (looking_back(store, "Zed").state.game, store.find(1).over) == (None, False)
    assert not screen.state.game.final


def test_a_past_match_is_still_ones_own_when_its_table_is_read_back(store):
    start(store, decks=(BOB_DRAWS_31,)).play("bet 20,fold")
    hand = looking_back(store, "Bob").view.hand
    (rig := Rig(tables.reopen(store, "t", practice.restore_guide))).stalled = {"review"}
    state = rig.open(key="k").state
    assert (state.you, state.review.player, state.view.hand) == ("Bob", "Bob", hand)


def test_trying_a_past_match_again_runs_no_bots_file(store, grading):
    blundered(store, script=False)
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute("UPDATE matches SET setup = replace(setup, 'caller', 'bot.py:Bot')")
    seats = looking_back(store, "Bob").take("try_again").state.game.seats
    assert [each.level for each in seats] == ["expert", None]


def test_form_waits_for_enough_moves_and_names_the_costliest_habit():
    sound, move = {"habit": "", "cost": 0}, lambda habit, cost: {"habit": habit, "cost": cost}
    early = form_of("Ann", [("money", [sound] * 110)])
    assert (early.figure, early.needed, "40 more moves" in early.summary) == (None, 40, True)
    slips = [move("knocking early", 15)] * 3 + [move("calling too much", 1)] * 6
    games = [
        ("money", [sound] * 190 + slips + [move("folding too much", 900)]),
        ("lives", [sound] * 100),
    ]
    form = form_of("Ann", games)
    assert (form.figure, form.chart, form.habit) == (97, (95, 97), "knocking early")
