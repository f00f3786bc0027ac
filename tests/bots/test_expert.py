from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from support import any_game, any_rng, play, positions, stacked

from thirtyone import Game, Move, Rules, make_bot
from thirtyone.bots import finish
from thirtyone.bots.expert import Expert
from thirtyone.bots.expert.inputs import inputs
from thirtyone.bots.expert.network import SHIPPED
from thirtyone.bots.expert.options import KNOCK, options
from thirtyone.bots.expert.trust import TRIAL, Trust
from thirtyone.engine import STANDARD, shuffled
from thirtyone.playout import imagined, seen_in

LIVES = Rules(stakes="lives")
ROW = np.array([0])


def winnings(expert, rival, games):
    rng, bots, won = Random(1), (expert, rival), 0
    for number in range(games):
        game = Game(shuffled(rng), dealer=number % 2)
        while game.to_move is not None:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        finish(expert, game.view(0))
        won += game.outcome.net[0]
    return won / games


def moves(game):
    return {str(move) for move in Expert().policy(game.view(game.to_move))}


def numbers(game):
    batch = seen_in(game.view(game.to_move))
    return inputs(batch, options(batch, ROW))


@settings(max_examples=12)
@given(game=any_game(), rng=any_rng)
def test_the_inputs_are_the_same_however_the_hidden_cards_lie(game, rng):
    for each in positions(game, rng):
        view = each.view(each.to_move)
        dice = np.random.default_rng(rng.getrandbits(32))
        hands, stock = (
            dice.integers(52, size=(3, len(view.order), 4)),
            dice.integers(52, size=(3, 52)),
        )
        batch = imagined(view, hands, stock)
        # A sum over the rivals may round another way in a batch of another size.
        assert abs(inputs(batch, options(batch, np.arange(3))) - numbers(each)).max() < 1e-5


@settings(max_examples=12)
@given(game=any_game(), rng=any_rng)
def test_every_option_is_legal_and_none_is_offered_twice(game, rng):
    for each in positions(game, rng):
        view = each.view(each.to_move)
        found = options(seen_in(view), ROW)
        offered = [found.moves(np.array([n])).move(0) for n in np.flatnonzero(found.offered)]
        assert len(set(offered)) == len(offered) > 0
        assert all(view.legal.allows(move) for move in offered)


@pytest.mark.parametrize(("buried", "outs"), [("QD", 3), ("QS", 2)])
def test_a_dead_card_is_no_out(buried, outs):
    deck = stacked("AS KS 2H", "2C 4D 7H", then=f"{buried} 3D 3C")
    game = play(Game(deck, rules=LIVES), "stock, discard 3D, stock, discard 3C")
    chance_of_31, unseen = 4 * 7 + 1, len(game.view(1).unseen)
    assert numbers(game)[chance_of_31, 0] == pytest.approx(5 * outs / unseen)


def test_it_still_has_a_move_once_it_has_seen_every_card():
    game = Game(stacked("2C 4D 7H", "2S 3H 5D"), rules=LIVES)
    for _ in range(3):
        game.play(Move("stock"))
        game.play(Move("discard", card=game.view(1).hand[3]))
        game.play(Move("take"))
        game.play(Move("discard", card=game.view(0).hand[0]))
    while game.view(1).stock_size > 1:
        game.play(Move("stock"))
        game.play(Move("discard", card=game.view(game.to_move).hand[3]))
    game.play(Move("take"))
    game.play(Move("discard", card=game.view(0).hand[0]))
    view = play(game, "stock").view(1)
    assert not view.unseen
    assert view.legal.allows(Expert().choose(view))
    assert np.isfinite(numbers(game)).all()


@pytest.mark.parametrize("stakes", ["money", "lives"])
@pytest.mark.parametrize(
    ("hand", "then", "before", "expected"),
    [
        ("AS AH 9S", "AD", "", "take"),
        ("AS KS 9S", "QS", "", "take"),
        ("AS AH 9S", "AD", "take", "discard 9S"),
        ("AS AH KS", "3D QS", "stock", "discard AH"),
    ],
)
def test_it_never_passes_or_throws_away_a_winning_hand(stakes, hand, then, before, expected):
    rules = Rules(stakes=stakes, three_aces=True, betting="none", ante=1)
    game = Game(stacked(hand, "2C 4D 7H", then=then), rules=rules)
    assert moves(play(game, before)) == {expected}


@pytest.mark.parametrize("rules", [Rules(ante=100), LIVES])
def test_it_keeps_back_the_card_that_would_give_31(rules):
    deck = stacked("2C 4D 7C", "9S 8S KH", then="AH QH 3D 2D")
    before = "take, discard 2C, stock, discard QH, take, discard 4D, stock"
    assert "discard KH" not in moves(play(Game(deck, rules=rules), before))


@pytest.mark.parametrize("rules", [Rules(betting="once"), Rules(ante=99)])
def test_it_knocks_on_30_once_the_betting_is_over(rules):
    game = play(Game(stacked("AS KS 9S", "2C 4D 7H", then="3D"), rules=rules), "bet 1, call")
    assert moves(game) == {"knock"}


def test_it_does_not_knock_to_give_up():
    game = play(Game(stacked("2S 3H 4D", "KC QC 7H", then="2D")), "bet 1, call")
    assert not options(seen_in(game.view(1)), ROW).offered[KNOCK]


def test_it_does_not_stake_a_fortune_on_a_small_pot():
    game = Game(stacked("AS KS 9S", "2C 4D 7H"), chips=[10**9] * 2)
    assert max(Move.parse(move).amount for move in moves(game)) <= 200


def test_it_wins_more_once_it_knows_an_opponent():
    learning, fixed = (
        winnings(Expert(seed=1, learns=learns), make_bot("caller"), 120) for learns in (True, False)
    )
    assert learning > fixed + 5


def test_it_keeps_habits_by_name_and_stakes():
    expert = Expert(seed=1)
    winnings(expert, make_bot("caller"), 60)

    def policy(bot, rival, rules=STANDARD):
        deck = stacked("AS 9S 2H", "2C 4D 7H")
        return bot.policy(Game(deck, dealer=1, players=("Alice", rival), rules=rules).view(0))

    assert policy(expert, "Stranger") == policy(Expert(), "Bob") != policy(expert, "Bob")
    assert policy(expert, "Bob", LIVES) == policy(Expert(), "Bob", LIVES)


def test_a_reading_is_trusted_only_while_it_wins_by_more_than_luck():
    trust, rng = Trust(3, 500), np.random.default_rng(1)
    edges = np.array([[5], [0], [-2]])
    for _ in range(2 * TRIAL):
        trust.see(rng.normal(edges, 20, (3, 500)))
    winning, level, losing = trust.earned.mean(axis=1)
    assert (winning > 0.95, level < 0.25, losing < 0.02) == (True, True, True)
    for _ in range(TRIAL):
        trust.see(rng.normal(-10, 20, (3, 500)))
    assert not trust.earned.any()


def test_the_weights_are_small_and_need_no_pickle():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 1_000_000
    for path in SHIPPED.iterdir():
        with np.load(path, allow_pickle=False) as arrays:
            assert all(np.isfinite(array).all() for array in arrays.values())
