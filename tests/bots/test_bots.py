from random import Random

import pytest
from hypothesis import given, settings
from support import any_game, any_rng, play, random_move, stacked

from thirtyone import Game, Move, Rules, make_bot
from thirtyone.bots import SPARRERS, finish, load_bot
from thirtyone.engine import STANDARD, SetupError, shuffled
from thirtyone.engine.players import LEVELS


def play_games(bots, games, rules=STANDARD, seed=1):
    """The last public view of each game."""
    rng, views = Random(seed), []
    chips = [rules.starting_chips] * len(bots)
    for number in range(games):
        game = Game(shuffled(rng), chips=chips, dealer=number % len(bots), rules=rules)
        while game.to_move is not None:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        for seat, bot in enumerate(bots):
            finish(bot, game.view(seat))
        views.append(game.view(None))
    return views


def winnings(views):
    return sum(view.outcome.net[0] for view in views) / len(views)


@pytest.mark.parametrize("kind", [*LEVELS, *SPARRERS])
@settings(max_examples=25)
@given(game=any_game(), rng=any_rng)
def test_a_bot_has_a_legal_move_in_any_position(kind, game, rng):
    bot = make_bot(kind, seed=1)
    while game.to_move is not None:
        view = game.view(game.to_move)
        move = bot.choose(view)
        assert view.legal.allows(move)
        game.play(move if rng.random() < 0.5 else random_move(view, rng))
    finish(bot, game.view(0))


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_and_a_history_repeat_exactly(level):
    def run(seed):
        return play_games([make_bot(level, seed=seed), make_bot("casual", seed=0)], 40)

    assert run(7) == run(7) != run(8)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [Rules(ante=100, put_back=True), Rules(stakes="lives")])
def test_bots_end_their_games_long_before_round_100(level, rules):
    views = play_games([make_bot(level, seed=seat) for seat in range(2)], 60, rules)
    assert max(view.round for view in views) < 40


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_discard_that_makes_31(level):
    game = play(Game(stacked("AS KS 2H", "2C 4D 7H", then="QS")), "bet 1, call")
    bot = make_bot(level, seed=1)
    for _ in range(2):
        game.play(bot.choose(game.view(1)))
    assert game.outcome.ending == "thirty-one"


def test_medium_seldom_folds_to_an_ordinary_bet():
    views = play_games([make_bot("medium", seed=1), make_bot("casual", seed=1)], 400)
    assert sum(view.outcome.ending == "fold" for view in views) < 0.2 * len(views)


def test_medium_shifts_toward_the_users_own_games():
    view = play(Game(stacked("AS 4S 2H", "2C 4D 7H", then="3D")), "bet 1, call").view(1)

    def choice(shown):
        tallies = {("money", 2, points): (shown, shown) for points in range(14, 18)}
        return str(load_bot("medium", seed=1, tallies=tallies).choose(view))

    assert [choice(0), choice(3), choice(300)] == ["stock", "stock", "knock"]


@pytest.mark.parametrize(
    ("strong", "weak", "games"), [("expert", "medium", 300), ("medium", "easy", 1500)]
)
def test_each_level_beats_the_one_below(strong, weak, games):
    assert winnings(play_games([make_bot(strong, seed=1), make_bot(weak, seed=1)], games)) > 0


@pytest.mark.parametrize(
    ("style", "hand", "before", "move"),
    [
        ("caller", "2C 4D 7H", "bet 90", "call"),
        ("shover", "2C 4D 7H", "bet 1", "raise 100"),
        ("rock", "AH 9H 2C", "bet 5", "raise 10"),
        ("rock", "AH 5H 2C", "bet 2", "fold"),
        ("steady", "AH 3H 2C", "bet 10", "call"),
        ("steady", "AH 3H 2C", "bet 11", "fold"),
        ("casual", "2C 4D 7H", "bet 10", "call"),
        ("quick", "AH 6H 2C", "bet 1, call, stock, discard 3D", "knock"),
    ],
)
def test_sparring_styles(style, hand, before, move):
    game = play(Game(stacked("AS 8S KD", hand, then="5C 3D")), before)
    assert make_bot(style).choose(game.view(0)) == Move.parse(move)


@pytest.mark.parametrize("kind", ["wizard", "", "bot.py:Mine"])
def test_make_bot_knows_only_its_own(kind):
    with pytest.raises(SetupError, match="easy, medium, expert"):
        make_bot(kind)
