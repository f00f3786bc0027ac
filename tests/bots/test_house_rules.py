"""The simple bots under house rules."""

import pytest
from support import play, stacked

from thirtyone import Game, Rules, make_bot
from thirtyone.bots import SPARRERS

ACES = Rules(stakes="lives", three_aces=True)


@pytest.mark.parametrize("kind", ["easy", "medium", *SPARRERS])
@pytest.mark.parametrize(
    ("rules", "hand", "then", "before", "points"),
    [
        (ACES, "AS AH 2C", "AD", "", 33),
        (ACES, "AS AH KS", "AD", "", 33),
        (Rules(stakes="lives", three_aces=True, three_of_a_kind=0), "AS AH KS", "AD", "", 33),
        (ACES, "AS AH KS", "5C AD", "stock", 33),
        (ACES, "AS KS 9S", "QS", "", 31),  # a hand to knock on
        (Rules(betting="none", ante=1), "KS QS JS", "AS", "", 31),
    ],
)
def test_no_winning_card_is_passed_up_or_thrown_away(kind, rules, hand, then, before, points):
    for seed in range(10):
        game = play(Game(stacked(hand, "2D 4C 7H", then=then), rules=rules), before)
        bot = make_bot(kind, seed=seed)
        while game.to_move == 1:
            game.play(bot.choose(game.view(1)))
        assert game.outcome.scores[1] == points


@pytest.mark.parametrize(("ante", "folds"), [(0, True), (16, False)])
def test_medium_does_not_give_up_large_antes_to_a_small_bet(ante, folds):
    view = play(Game(stacked("AS 8S KD", "2C 3D 4H"), rules=Rules(ante=ante)), "bet 8").view(0)
    moves = {str(make_bot("medium", seed=seed).choose(view)) for seed in range(40)}
    assert ("fold" in moves) == folds
