"""Puzzles come in fives, from one's own mistakes first, and return on later days."""

from datetime import date, timedelta

import pytest
from rigs import Rig, start
from support import stacked

from thirtyone import Rules, practice
from thirtyone.engine import SetupError
from thirtyone.practice import finding, puzzles
from thirtyone.table import Refused

DAY = date(2026, 3, 1)
HAND = ["AS", "KS", "2H", "QS"]


def opened(store, days_later=0, **options):
    table = practice.open_table(
        "puzzles", "Ann", store, key=f"day {days_later}", holder="ann", **options
    )
    return Rig(table).open(key="ann", date=str(DAY + timedelta(days_later)))


def says(screen):
    return " ".join(screen.state.guide.says)


def blunder(store, script=False):
    """Ann throws away a 31."""
    deck, rules = stacked("AS KS 2H", "2C 3D 9H", then="4D QS"), Rules(betting="none", ante=20)
    screen = start(store, "Bob,Ann", decks=(deck,), games=1, rules=rules, script=script)
    for moves in ("stock,discard AS", "take,discard 2C", "knock", "stand"):
        if look := screen.state.offer("look"):
            screen.accept(look)
        screen.play(moves)
    return screen


def waiting(store, days_later):
    return practice.home(store, "Ann", today=DAY + timedelta(days_later)).puzzles


def test_a_missed_puzzle_comes_back_on_later_days_and_less_and_less_often(store, grading):
    blunder(store)
    screen = opened(store)
    assert [str(card) for card in screen.view.hand] == HAND
    assert says(screen.play("discard AS")).startswith("Not that.")
    assert says(screen.play("discard 2H")).startswith("Right!")
    assert screen.state.guide.panel.marks[0] is False
    assert not store.stats("Ann").progress
    day = 0
    for gap in (1, 3, 7, 21):
        assert (waiting(store, day + gap - 1), waiting(store, day + gap)) == (0, 1)
        opened(store, day := day + gap).play("discard 2H")
    assert (waiting(store, 1000), store.stats("Ann").progress[0].puzzles) == (0, 1)


def test_a_set_has_five_and_a_result(store, grading, monkeypatch):
    blunder(store)
    game = blunder(None).records[0]
    found = finding.puzzle_of(game, 0, {"step": 0, "habit": ""}, None, "made-up")[1]
    monkeypatch.setattr(puzzles, "made_up", lambda _, seed, *__: (f"puzzle {seed}", found))
    screen = opened(store).play("discard 2H")
    for at in range(1, 5):
        moment = screen.state.at
        assert screen.take("next_puzzle", at=moment).state.guide.panel.at == at
        with pytest.raises(Refused):  # A second tap does not skip a puzzle that was never seen.
            screen.take("next_puzzle", at=moment)
        assert "made-up" in says(screen)
    panel = screen.take("next_puzzle").state.guide.panel
    assert (panel.marks, panel.at) == ((True, False, False, False, False), None)
    assert says(screen).startswith("1 of 5 right.")
    assert screen.take("next_puzzle").state.guide.panel.marks == (None,) * 5


def test_an_older_game_is_graded_while_the_first_puzzle_is_thought_about(store, grading):
    blunder(store, script=True)
    screen = opened(store)
    assert "made-up" in says(screen)
    assert [str(card) for card in screen.take("next_puzzle").view.hand] == HAND


def test_puzzles_on_one_habit_are_about_that_and_say_when_the_amount_matters(store):
    screen = opened(store, habit="calling too much")
    assert store.progress("Ann")["next seed"] > 1
    assert ("amount matters" in says(screen)) == ("raise" in screen.kinds)
    assert says(screen.play("call")).startswith("Not that.")
    assert says(screen.play("fold")).startswith("Right!")
    with pytest.raises(SetupError, match="knocking early"):
        opened(store, habit="sneezing")


def test_an_apology_goes_once_the_coach_has_answered(store, grading, monkeypatch):
    blunder(store)
    screen = opened(store)
    with monkeypatch.context() as broken:
        broken.setattr("thirtyone.coach.grade", lambda *_, **__: 1 / 0)
        screen.play("discard 2H")
    assert screen.state.notices == ("The coach has no answer.",)
    screen.play("discard 2H")
    assert says(screen).startswith("Right!")
    assert screen.state.notices == ()
