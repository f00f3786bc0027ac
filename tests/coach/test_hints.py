import json
import runpy
from random import Random

import pytest
from hypothesis import given, settings
from support import ROOT, any_game, any_rng, play, positions, random_move, run, stacked

from thirtyone import Game, IllegalMove, Move, Rules
from thirtyone.coach import hint
from thirtyone.engine import imagine, shuffled
from thirtyone.engine.setup import Player, Setup
from thirtyone.table.old import Table


@settings(max_examples=15)
@given(any_game(), any_rng)
def test_a_hint_is_legal_and_ignores_the_hidden_cards(game, rng):
    for _ in positions(game, rng):
        if rng.random() < 0.15:
            view = game.view(game.to_move)
            advice = hint(view)
            assert view.legal.allows(advice.move)
            assert 0 <= advice.win_chance <= 1
            assert hint(imagine(view, rng).view(view.seat)) == advice


def test_asking_changes_nothing_in_how_the_match_goes_on():
    def match(asking):
        players = (Player("Alice"), Player("Bob", "expert"), Player("Carol", "easy"))
        table, rng = Table.start(Setup(players, rules=Rules(max_bet=5), seed=3), None), Random(1)
        while len(table.records) < 3:
            if table.to_move is None:
                table.deal()
            elif table.computer_to_move:
                table.play(table.think())
            else:
                assert not asking or table.hint(0).text
                table.play(random_move(table.view(0), rng))
        return table.records

    assert match(asking=True) == match(asking=False)


def test_the_outs_are_exact_and_leave_out_cards_that_were_seen():
    deck = stacked("AS 9S 8S", "2C 4D 7H", then="10S 2D 3D")
    game = play(Game(deck), "bet 1, call, stock, discard 2D, stock, discard 3D, bet 1, call")
    figures = hint(game.view(1)).figures
    assert (figures["outs"], figures["unseen"]) == (["JS", "QS", "KS"], 46)
    assert figures["improve_chance"] == 3 / 46


def test_a_call_is_priced_and_known_cards_are_told():
    deck = stacked("AS 9S 2H", "2C 4D 7H", then="KS 3D")
    game = play(Game(deck), "bet 5, call, take, discard 2H, stock, discard 3D, bet 20")
    advice = hint(game.view(0))
    assert advice.text.startswith("Fold. A call of $20 must win 40% of the time to pay.")
    assert advice.text.endswith("Bob holds K♠.")


def test_a_hint_tells_of_the_discard_that_a_bet_counts_on():
    assert (
        "Q♠ can lift to 31" in hint(Game(stacked("AS KS 2H", "2C 4D 7H", then="QS")).view(1)).text
    )


def test_a_hint_once_the_stock_is_empty_and_every_card_is_known():
    def last_turn(seed):
        game = Game(shuffled(Random(seed)), chips=(3, 3, 3), rules=Rules(stakes="lives"))
        while game.to_move is not None:
            view = game.view(game.to_move)
            if view.phase == "discard":
                game.play(Move("discard", card=view.hand[3 * (view.events[-1].kind == "stock")]))
            elif not view.unseen:
                return view
            elif len(view.known(view.seat)) < 3:
                play(game, "take")
            else:
                play(game, "knock" if view.stock_size == 1 and view.knocker is None else "stock")
        return None

    advice = hint(next(filter(None, map(last_turn, range(30)))))
    assert advice.move.action in ("take", "stand")
    assert (advice.figures["improve_chance"], 0 <= advice.win_chance <= 1) == (0, True)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMove, match="not this seat's move"):
        hint(Game(stacked("AS 9S 2H", "2C 4D 7H")).view(0))


def test_chances_follow_what_happens():
    forecasts = runpy.run_path(str(ROOT / "benchmarks/calibration.py"))["forecasts"]
    for pairs in forecasts(300, seed=1):
        for half in ([p for p in pairs if p[0] < 0.4], [p for p in pairs if p[0] >= 0.4]):
            said, won = map(sum, zip(*half, strict=True))
            assert abs(said - won) < 0.1 * len(half)


def test_opening_knocks_agree_with_the_public_study():
    script = runpy.run_path(str(ROOT / "docs/scripts/strategy.py"))
    deals = 800
    sampling_error = 2 * 50 / deals**0.5  # the manual's figures come from far more deals
    safety = script["opening_knock_safety"](deals)
    assert safety == pytest.approx(script["STUDY"], abs=3 + sampling_error)


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("AS KS 2H --top QS", "take"),
        ("as ks 2h --top qs --players 9 --round 100 --stakes lives", "take"),
        ("KS QS JS --top 2H --knock-round 3 --round 2", "stock"),
        ("KS QS JS --top 2H --knock-round 3 --round 3 --ante 100", "knock"),
        ("7S 7H 7D --top 2H --players 6", "knock"),
        ("AS KS 6S --top 3D --round 5", "knock"),
        ("2S 5D 9H --top 3C --round 3", "stock"),
    ],
)
def test_advice_for_real_cards(words, move):
    assert json.loads(run("hint", *words.split(), "--json").stdout)["move"] == move


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("AS KS --top QS", "three cards, not 2"),
        ("AS KS 2H --top AS", "AS is given twice"),
        ("AS KS 1X --top QS", "'1X' is not a card"),
        ("AS KS QS --top 2H", "already won"),
    ],
)
def test_an_impossible_hand_is_refused(words, cause):
    done = run("hint", *words.split())
    assert done.returncode == 2
    assert cause in done.stderr
