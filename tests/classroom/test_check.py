"""`thirty-one check`."""

import pytest
from external_bots import LINE, bot_file

from thirtyone.cli import main

HERE = f"(mine.py, line {LINE})"


@pytest.fixture
def check(tmp_path, capsys):
    def status_and_output(choose, *flags):
        bot_file(tmp_path / "mine.py", choose)
        flags += "--seed=1", "--games=8", "--jobs=1"
        status = main(["check", str(tmp_path / "mine.py"), *flags])
        return status, " ".join(capsys.readouterr().out.split())

    return status_and_output


def test_a_bot_made_for_two_players_would_be_entered(check):
    status, said = check("me, you = view.chips")
    assert status == 0
    assert "would be entered. It made no fault in 64 games" in said
    assert "steady" in said


def test_a_student_gets_the_page_that_the_teacher_would_hand_back(check, tmp_path):
    status, said = check("if view.to_call: return Move('fold')", f"--report={tmp_path}/pages")
    page = (tmp_path / "pages/students/mine_bot.html").read_text("utf-8")
    assert (status, said.endswith("mine_bot.html")) == (0, True)
    assert "Folds, when facing a bet</th><td>100%" in page
    assert "The built-in steady" in page


def test_a_raise_past_the_cap_is_found_with_its_line_and_a_game(check, capsys):
    status, said = check("if 'raise' in view.legal.actions: return Move('raise', amount=60)")
    assert status == 1
    assert f"made the illegal move 'raise 60' {HERE}" in said
    assert main(["replay", said.split("thirty-one replay ")[1].split()[0]]) == 0


def test_an_empty_stock_is_tried_under_the_rules_given(check):
    status, said = check("assert view.rules.for_lives and view.stock_size", "--stakes=lives")
    assert status == 1
    assert f"raised AssertionError {HERE}" in said
    assert "The stock is empty" in said


def test_what_cannot_be_loaded_or_entered_would_be_out(check, tmp_path, capsys):
    status, said = check("def (")
    assert status == 1
    assert f"be out: it could not be loaded: it raised SyntaxError: invalid syntax {HERE}" in said
    (tmp_path / "bot.c").touch()
    assert main(["check", str(tmp_path / "bot.c")]) == 1
    assert "bot.c is a C file" in capsys.readouterr().out
    assert main(["check", str(tmp_path / "absent.py")]) == 2
