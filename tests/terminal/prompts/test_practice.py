"""The lesson, the ladder, the daily deal and puzzles, at the prompts."""

import pytest

from thirtyone.practice.lesson_games import GAMES


def lesson(between):
    for game in GAMES:
        yield from (step.move for step in game.steps if step.says)
        yield from [between] * (game is not GAMES[-1])


@pytest.mark.parametrize(("between", "typed"), [("1", False), ("next", False), ("", True)])
def test_the_lesson_is_played_to_its_end(command, between, typed):
    lines = ["knock", "knock", *lesson(between)]
    shown = command("learn", "--player", "[Zoë]", "--ascii", lines=lines, typed=typed)
    assert shown.count("That is allowed in a real game") == 2
    assert "Sorry" not in shown
    assert shown.replace("ë", "").isascii()
    assert "[Zoë]: the lesson." in command("stats")


def test_the_lesson_is_offered_once(command):
    assert "thirty-one learn" in command(typed=True)
    assert "thirty-one learn" not in command(typed=True)


def test_a_script_is_not_offered_the_lesson(command):
    assert "learn" not in command("--seed", 1)


def test_the_first_question_leads_to_practice(command):
    assert "Learn to play" in command(lines=["Learn"], typed=True)


def test_a_rung_is_chosen_by_name_and_says_how_to_go_on(command):
    shown = command("ladder", "--player", "Mary Ann", lines=["2", "novice", "quit"], typed=True)
    assert shown.count("Sorry") == 1
    assert "Rung 1" in shown
    assert "thirty-one ladder --player 'Mary Ann'" in shown
    assert "(go on)" in command("ladder", "--player", "mary ann")


def test_the_daily_deal_follows_from_its_date(command):
    shown = command("daily", "--date", "2026-01-02", lines=["hint"], status=2)
    assert "Game 1 of 10" in shown
    assert "without a hint" in shown
    assert "thirty-one daily --player Alice --date 2026-01-02" in shown
    assert "YYYY-MM-DD" in command("daily", "--date", "2026-02-30", status=2)


def test_a_puzzle_can_be_skipped_by_name(command):
    assert command("puzzles", lines=["skip"]).count("Puzzles ─") == 2
