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


def test_the_first_question_knows_a_newcomer_from_a_player(command):
    assert "thirty-one learn" in command(typed=True)
    command("--players", "Zoë,Bob:easy", "--seed", 1, "--games", 1, lines=["fold"])
    shown = command(typed=True)
    assert "thirty-one learn" not in shown
    assert "next is rung 1, The Novice" in shown


def test_the_lesson_marks_the_move_that_it_means(command):
    marked = [line for line in command("learn", lines=lesson("1")).split("\n") if "←" in line]
    assert [" ".join(line.split()[:2]) for line in marked[1:5]] == [
        *("discard 3C", "take pick", "discard 7H", "bet 5")
    ]


def test_a_script_is_not_offered_the_lesson(command):
    assert "learn" not in command("--seed", 1)


def test_the_first_question_leads_to_practice(command):
    assert "Learn to play" in command(lines=["Learn"], typed=True)


def test_a_rung_is_chosen_by_name_and_says_how_to_go_on(command):
    shown = command("ladder", "--player", "Mary Ann", lines=["2", "novice", "quit"], typed=True)
    assert shown.count("Sorry") == 1
    assert "Rung 1" in shown
    assert "thirty-one ladder --player 'Mary Ann'" in shown
    assert " go on ──" in command("ladder", "--player", "mary ann")


def test_the_daily_deal_follows_from_its_date(command):
    shown = command("daily", "--date", "2026-01-02", lines=["hint"], status=2)
    assert "Game 1 of 10" in shown
    assert "without a hint" in shown
    assert "thirty-one daily --player Alice --date 2026-01-02" in shown
    assert "YYYY-MM-DD" in command("daily", "--date", "2026-02-30", status=2)


def test_a_deal_of_the_future_is_refused(command):
    assert "no daily deal for 2999-01-01 yet" in command("daily", "--date", "2999-01-01", status=2)


def test_puzzles_come_in_fives_and_can_be_skipped_by_name(command):
    shown = command("puzzles", lines=["skip"] * 5)
    assert "3 of 5  ✗ ✗ ○ ○ ○" in shown
    assert "0 of 5 right." in shown


def test_puzzles_on_a_habit_need_one_that_is_known(command):
    assert "no habit of Alice's is known yet" in command("puzzles", "--habit", status=2)
    assert "knocking early" in command("puzzles", "--habit", "sulking", status=2)
    assert "○ on folding too much" in command("puzzles", "--habit", "Folding too much")
