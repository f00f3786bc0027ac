import pickle
from random import Random

import pytest
from msgspec.structs import replace
from support import cards, deck_of, play, stacked

from thirtyone import Game, IllegalMove, Move, Rules, hint, shuffled_deck
from thirtyone.coach import grade
from thirtyone.engine import CALL, FOLD, KNOCK, TAKE


def view_after(deck, moves, **table):
    game = play(Game(deck, **table), moves)
    return game.view(game.to_move)


def test_every_claim_is_true_under_any_house_rules(trust):
    follower = trust.check_claims(12, Random(1))
    assert follower.untrue == []
    assert follower.claims > 50
    assert max(follower.words) <= 30


@pytest.mark.parametrize(
    "lie",
    [
        ("any club from the 10 up", "any club from the 5 up"),
        ("Of the 47 ", "Of the 48 "),
        ("Your chance", "With 3 aces your chance"),
    ],
)
def test_the_checker_of_claims_finds_a_lie(trust, hasty, lie):
    view = view_after(deck_of("2C 5D 7S 5H 9H 4D 2D 3S 7C"), "bet 1, call, stock, discard 3S")
    advice = hint(view)
    assert trust.faults(view, advice)[0] == []
    assert trust.faults(view, replace(advice, detail=advice.detail.replace(*lie)))[0]


def test_advice_is_legal_and_depends_on_the_view_alone(trust, hasty):
    rng = Random(2)
    views = trust.views(rng, trust.any_rules, 0.2, (1, 100, 10**9))
    for view, _ in zip(views, range(3), strict=False):
        advice = hint(view)
        assert advice.move in advice.values
        assert all(map(view.legal.allows, advice.values))
        assert hint(view.sample(rng).view(view.seat)) == pickle.loads(pickle.dumps(advice))


def test_of_moves_too_close_to_tell_apart_it_takes_the_plain_one_and_says_so():
    view = view_after(stacked("8S 8D KC", "2H 4D 7S", then="3C"), "", rules=Rules(betting="once"))
    advice = hint(view)
    assert advice.move == Move.parse("bet 1")
    assert "There is little in it: you could also bet $" in advice.text
    assert grade(view, max(advice.values, key=advice.values.get)).grade == "good"


def test_only_a_seat_known_to_be_the_expert_changes_the_advice():
    view = view_after(stacked("9C 8C 2D", "AS 5C 7H", then="3D"), "bet 1")
    unknown, easy, expert = (
        hint(view, rivals=rivals) for rivals in (None, ["expert", "easy"], [None, "expert"])
    )
    assert easy == unknown
    assert (unknown.move, expert.move) == (CALL, FOLD)


@pytest.mark.parametrize("rivals", [["expert"], "me", [None, 3]])
def test_rivals_must_name_each_seat(rivals):
    with pytest.raises(ValueError, match="for each of the 2 seats"):
        hint(view_after(stacked("9C 8C 2D", "AS 5C 7H"), "bet 1"), rivals=rivals)


@pytest.mark.parametrize(
    ("deck", "moves"),
    [("2S KC 3H QC 4D 7H 9S", "bet 20, call"), ("6H 5D 9S JS 2D 9D QC", "bet 1, call")],
)
def test_a_hopeless_hand_is_not_told_to_knock(deck, moves):
    view = view_after(deck_of(deck), moves)
    advice = hint(view)
    assert advice.move.action in ("stock", "take")
    assert KNOCK not in advice.values


def test_the_outs_are_exact_and_leave_out_cards_that_were_seen(hasty):
    deck = stacked("AS 9S 8S", "2C 4D 7H", then="10S 2D 3D")
    view = view_after(deck, "bet 1, call, stock, discard 2D, stock, discard 3D, bet 1, call")
    assert hint(view).outs == cards("JS QS KS")


@pytest.mark.parametrize("chips", [100, 10**9])
def test_an_all_in_is_priced_with_no_talk_of_more_bets(chips):
    view = view_after(stacked("AS 9S 2H", "2C 4D 7H", then="KD"), f"bet {chips}", chips=[chips] * 2)
    advice = hint(view)
    assert advice.move == FOLD
    assert "this price needs 50%" in advice.text
    assert "more bets" not in advice.text
    assert advice.values[FOLD] == 0 > advice.values[CALL] > -chips
    assert grade(view, CALL).clear


def test_a_fortune_behind_a_small_pot_does_not_swamp_the_values():
    view = view_after(stacked("AS 9S 2H", "2C 4D 7H"), "bet 1, call", chips=[10**9] * 2)
    assert all(abs(value) < 20 for value in hint(view).values.values())


@pytest.mark.parametrize(
    ("hand", "top", "rules", "points"),
    [
        ("AS KS 2H", "QS", Rules(), 31),
        ("AS AH 2H", "AD", Rules(three_aces=True), 33),
        ("AS KS 9S", "QS", Rules(stakes="lives"), 31),
    ],
)
def test_a_win_at_once_is_always_taken(hasty, hand, top, rules, points):
    opening = "" if rules.for_lives else "bet 1, call"
    advice = hint(view_after(stacked(hand, "2C 4D 7H", then=top), opening, rules=rules))
    assert (advice.move, advice.win_chance) == (TAKE, 1)
    assert f"That makes {points}, which wins at once" in advice.text


def test_a_throw_does_not_hand_the_next_player_a_31():
    deck = stacked("JH 9H 8H", "2C 4D 3H", then="2H AS KS QS")
    moves = "stock, discard AS, take, discard 2C, stock, discard KS, take, discard 4D, stock"
    advice = hint(view_after(deck, moves, rules=Rules(ante=100)))
    assert advice.values[Move.parse("discard QS")] == 0
    assert "but keeps Q♠ from Alice" in advice.text
    assert advice.detail.endswith("Alice holds A♠ K♠.")


def test_ties_are_the_reason_for_a_move_that_wins_less_often():
    deck = stacked("8H 7C 6D", "KH QC JD", then="5H 2S 3S 4S 9S")
    moves = (
        "stock, discard 2S, take, discard KH, stock, discard 3S, take, discard QC,"
        "stock, discard 4S, take, discard JD, stock, discard 9S, knock"
    )
    advice = hint(view_after(deck, moves, rules=Rules(ante=100)))
    assert advice.move == Move("stock")
    assert advice.text.endswith("You lose less to ties than if you take 9♠.")


def test_no_points_are_thrown_away_for_fear_of_a_later_knock():
    deck = stacked("AS 3H 2D", "8D 5C 8C", then="10H 4S KC 10C 4H 7S")
    moves = (
        "take, discard 3H, stock, discard 4S, stock, discard KC, stock, discard 8D,"
        "stock, discard 4H, stock"
    )
    advice = hint(view_after(deck, moves, rules=Rules(stakes="lives")))
    assert advice.move == Move.parse("discard 7S")


def test_no_points_are_thrown_away_for_the_sake_of_later_bluffs():
    deck = stacked("2H 9D 8C", "JS 7D 5S", "KH 3C 6D", then="JH 4S")
    moves = "bet 2, call, call, stock, discard 4S, take"
    advice = hint(view_after(deck, moves, chips=[100] * 3, rules=Rules(ante=2)))
    assert advice.move == Move.parse("discard 7D")


def test_a_hint_once_the_stock_is_empty_and_every_card_is_known(hasty):
    def last_turn(seed):
        game = Game(shuffled_deck(seed), chips=(3, 3, 3), rules=Rules(stakes="lives"))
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
    assert advice.outs == ()


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMove, match="not this seat's move"):
        hint(Game(stacked("AS 9S 2H", "2C 4D 7H")).view(0))
