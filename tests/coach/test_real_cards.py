import json
import re

import pytest

DOCUMENTED = {"move", "text", "score", "score_with_discard", "outs", "unseen", "improve_chance"}
DOCUMENTED |= {"win_chance", "known", "knock_win_chance", "knock_safe_chance", "values", "detail"}


@pytest.fixture
def ask(command):
    return lambda words: json.loads(command("hint", *words.split(), "--json")[1])


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("AS KS 2H --top QS", "take"),
        ("as ks 2h --top qs --players 9 --round 100 --stakes lives", "take"),
        ("KS QS 5S --top 2H", "stock"),
        ("KS QS JS --top 2H --knock-round 3 --round 2", "stock"),
        ("KS QS JS --top 2H --knock-round 3 --round 3 --ante 100", "knock"),
        ("7S 7H 7D --top 2H --players 6 --ante 100", "knock"),
        ("2S 5D 9H --top 3C --round 3", "stock"),
        ("AS KS 2H 9S", "discard 2H"),
        ("AS KS 9S 2H --top 2H --put-back", "discard 2H"),
        ("AS KS 9S 2H --top 2H --knocked", "discard 9S"),
        ("KS 9S 2H --top QS --knocked --round 3", "take"),
        ("2S 5D 9H --pot 60 --to-call 50 --round 4", "fold"),
        ("KS QS JS --pot 100 --to-call 100", "call"),
        ("5S 5H 5D --top 2C --knocked", "stand"),
        ("8S 8D 8H --top 2H --pot 4 --round 2 --betting once", "knock"),
        ("KS 9S 2H --pot 90 --to-call 60 --known AH KH 9H", "fold"),
    ],
)
def test_advice(ask, words, move):
    assert ask(words)["move"] == move


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("AS 5C 7H --pot 1 --to-call 1", r"Call \$1\. Counting what later bets may win, .* \$1\."),
        ("AS 5C 7H --pot 1 --to-call 1 --against Expert", r"Fold\. .* your 11 loses about \$0\."),
        (
            "8S 8D 8H --top 2H --pot 4 --round 2",
            r"Draw .* keep betting\. .* would stop the pot at \$4\. .* gains",
        ),
    ],
)
def test_where_later_bets_decide_the_reason_is_the_money_and_no_chance(ask, words, says):
    text = ask(words)["text"]
    assert re.match(says, text)
    assert "%" not in text


def test_a_throw_that_gives_up_points_says_what_for(ask):
    assert "That keeps 10, not 11, but" in ask("2S 4S 5S KH")["text"]


def test_a_hand_that_wins_anyway_is_not_said_to_win_by_folds(ask):
    advice = ask("KS QS JS --pot 4 --to-call 0 --against expert")
    assert advice["win_chance"] > 0.95
    assert "fold" not in advice["text"]


def test_why_adds_the_exact_outs(command, hasty):
    words = "hint", "AS", "9S", "5S", "--top", "2H"
    assert "any spade" not in command(*words)[1]
    assert (
        "Of the 48 unseen cards, 15% add points: any spade from the 6 up."
        in (command(*words, "--why")[1])
    )


def test_the_documented_fields_are_given(ask, hasty):
    advice = ask("AS 9S 8S --top 2H --stakes lives --round 4 --known KS")
    assert set(advice) >= DOCUMENTED
    assert (advice["outs"], advice["unseen"]) == (["10S", "JS", "QS"], 47)
    assert list(advice["known"].values()) == [["KS"]]


@pytest.mark.parametrize(
    ("words", "pot"),
    [
        ("--top 2H", 2),
        ("--top 2H --round 3 --players 4 --ante 5", 32),
        ("--top 2H --round 3 --betting once", 2),
        ("--top 2H --round 9 --chips 4", 8),
        ("--round 2 --to-call 5", 7),
    ],
)
def test_with_no_pot_it_supposes_the_least_and_says_so(command, hasty, words, pot):
    assert f"supposes the least pot, ${pot}." in command("hint", "KS QS 5S", *words.split())[1]


def test_an_opening_bet_keeps_to_the_house_rules(ask, hasty):
    values = ask("KS QS JS --pot 20 --to-call 0 --round 2 --max-bet 2")["values"]
    assert {"bet 1"} <= set(values) <= {"bet 1", "bet 2"}


def test_a_knock_and_a_late_round_make_the_same_hand_worth_less(ask):
    early, late, knocked = (
        ask(f"KS 9S 2H --top 3D --ante 100 {words}")["win_chance"]
        for words in ("", "--round 5", "--round 5 --knocked")
    )
    assert early > late + 0.1 > knocked + 0.1


def test_cards_may_be_spelt_in_any_way(command, hasty):
    status, text = command("hint", "ace of spades,", "K♠", "2h", "--top", "queen of spades")
    assert status == 0
    assert text.startswith("Take Q♠. That makes 31, which wins at once.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("AS KS --top QS", "not 2"),
        ("AS KS 2H", "--top"),
        ("AS KS 2H --top AS", "AS is given twice"),
        ("AS KS 2H --top 3D,4D", "one card"),
        ("AS KS 2H --top 3D --known KS", "KS is given twice"),
        ("AS KS 1X --top QS", "1X"),
        ("AS KS QS --top 2H", "already won"),
        ("AS AH AD --top 2H --three-aces", "33, so it has already won"),
        ("2S 3S 4S --top 2H --known AD KD QD", "could still be in play"),
        ("2S 3S 4S --top 2H --known 2D 3D 4D 5D", "4 cannot be known"),
        ("2S 3S 4S --top 2H --known 2D 3C --knocked --knock-min 25", "could still be in play"),
        ("2S 3S 4S --top 2H --knocked --knock-round 2", "before round 2"),
        ("2S 3S 4S --pot 4 --to-call 5", "--pot"),
        ("2S 3S 4S --to-call 0 --ante 100", "--chips"),
        ("2S 3S 4S --pot 5 --to-call 5 --stakes lives", "no pot"),
        ("2S 3S 4S --pot 5 --to-call 5 --knocked", "no betting"),
        ("2S 3S 4S --pot 5 --to-call 5 --betting once --round 2", "no betting"),
        ("2S 3S 4S --pot 500 --to-call 200", "--chips"),
        ("2S 3S 4S --pot 50 --to-call 20 --max-bet 5", "$5"),
    ],
)
def test_what_cannot_be_is_refused(command, words, cause):
    status, text = command("hint", *words.split())
    assert status == 2
    assert cause in text
