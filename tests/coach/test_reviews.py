import runpy
from dataclasses import replace

import pytest
from support import ROOT, run, stacked

from thirtyone import Move, Rules, make_bot
from thirtyone.coach.reviews import habits, review
from thirtyone.engine import STANDARD
from thirtyone.files.record import GameRecord

BROKEN_THIRTY = (
    ("KS QS JS", "9C 8C 2D", "5H 2H 3D"),
    "bet 5, call, stock, discard KS, knock, take, discard 2H",
)
PASSED_THIRTY_ONE = (
    ("AS KS 2H", "9C 8C 7C", "QS 3D"),
    "bet 5, call, stock, discard 3D, knock, stand",
)
WILD_BET = (
    ("2S 5H 9D", "2C 4D 7H", "3H KC"),
    "bet 100, call, stock, discard 2S, knock, stock, discard 5H",
)
HOPELESS_CALL = (  # Bob is seen to take the ace and the king of spades
    ("9C 2D 3H", "5D 2H 4D", "4H AS KS 6H 7D"),
    "bet 1, call, stock, discard AS, take, discard 2H, bet 1, call, stock, discard KS, take,"
    "discard 4D, bet 1, raise 98, call, stock, discard 6H, knock, stand",
)


def game(cards, moves, rules=STANDARD):
    """Alice plays first."""
    *hands, then = cards
    moves = tuple(map(Move.parse, moves.split(",")))
    chips = (rules.starting_chips,) * 2
    return GameRecord(("Alice", "Bob"), rules, chips, 1, stacked(*hands, then=then), moves)


@pytest.mark.parametrize(
    ("planted", "played", "habit"),
    [
        (BROKEN_THIRTY, "discard KS", "throwing the wrong card"),
        (PASSED_THIRTY_ONE, "stock", "passing up good discards"),
        (HOPELESS_CALL, "call", "calling too much"),
        (WILD_BET, "bet 100", "betting too much"),
    ],
)
def test_a_planted_blunder_is_the_costliest_mistake(planted, played, habit):
    worst = review([game(*planted)], 0).mistakes[0]
    assert (str(worst.played), worst.habit) == (played, habit)
    assert "costs about $" in worst.text


def test_a_blunder_costs_lives_too():
    record = game(
        BROKEN_THIRTY[0], "stock, discard KS, knock, take, discard 2H", Rules(stakes="lives")
    )
    assert "life" in review([record], 0).mistakes[0].text


def test_bad_luck_is_no_mistake_and_hidden_cards_do_not_matter():
    moves = "knock, stock, discard 2D"
    lost, won = (
        review([game(("KS QS JS", hand, "5H QC"), moves, Rules(ante=100))], 0)
        for hand in ("AC KC 2D", "3C 4H 2D")
    )
    assert lost.mistakes == won.mistakes == ()
    assert "down to the cards" in lost.verdict
    assert (lost.chances[0][-1], won.chances[0][-1]) == (0, 1)
    assert lost.chances[0][0] == won.chances[0][0] > 0.9


def test_the_experts_own_moves_are_seldom_flagged():
    games = runpy.run_path(str(ROOT / "benchmarks/coach.py"))["games"]
    reviews = [review([record], 0) for record in games(make_bot("expert", seed=1), 2, 30)]
    decisions = sum(len(each.chances[0]) - 1 for each in reviews)
    assert sum(len(each.mistakes) for each in reviews) < 0.05 * decisions


def test_habits_add_up_across_games_costliest_first():
    records = [game(*PASSED_THIRTY_ONE), game(*HOPELESS_CALL), game(*HOPELESS_CALL)]
    found = habits((record, 0) for record in records)
    assert (found[0].name, found[0].times) == ("calling too much", 2)
    assert len(found) <= 3


def test_a_stand_ins_game_is_not_put_down_to_the_person():
    found = review([replace(game(*HOPELESS_CALL), stand_ins=(0,)), game(*PASSED_THIRTY_ONE)], 0)
    assert found.chances[0] == ()
    assert {mistake.game for mistake in found.mistakes} == {1}


def test_the_review_command(tmp_path):
    assert "no finished game" in run("review").stdout
    deck = tmp_path / "deck.txt"
    deck.write_text("AS 9C KS 8C 2H 7C QS 3D")
    for _ in range(2):
        moves = PASSED_THIRTY_ONE[1].replace(", ", "\n")
        run("--players", "Alice,Bob", "--deck", deck, "--games", 1, stdin=moves)
    assert "--player: Alice, Bob" in run("review").stderr
    assert "--player Bob" in run("review", "Bob").stderr
    assert "'Zed'" in run("review", "--player", "Zed").stderr
    report = " ".join(run("review", 1, "--player", "bob").stdout.split())
    assert "Bob's winning chance" in report
    assert "Q♠ makes 31" in report
    assert "passing up good discards: 2 times" in report
