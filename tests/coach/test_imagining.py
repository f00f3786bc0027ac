"""The hands that the coach gives the rivals, and how it has them play."""

from itertools import islice
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from support import any_game, any_rng, cards, play, positions, stacked

from thirtyone import Game, Rules, score, shuffled_deck
from thirtyone.bots import greedy
from thirtyone.coach import ordinary
from thirtyone.coach.belief import read_rivals
from thirtyone.coach.trials import DEALS, Deals
from thirtyone.engine import DECK, THIRTY_ONE
from thirtyone.playout import seen_in
from thirtyone.playout.hands import HANDS, NUMBER, scores


def chances(view, seat):
    weights = read_rivals(view)[seat].chances(view, seat)
    return weights / weights.sum(axis=1, keepdims=True)


def check_deals(view):
    levels = ["expert" if seat % 2 else None for seat in range(len(view.players))]
    with patch.dict(DEALS, dict.fromkeys(DEALS, 20)):
        deals = Deals(view, read_rivals(view), levels).batch
    for hands, stock in zip(deals.hands.tolist(), deals.stock.tolist(), strict=True):
        hidden = [DECK[card] for card in stock]
        assert len(hidden) == view.stock_size
        for seat in set(view.still_in) - {view.seat}:
            hand = {DECK[card] for card in hands[view.order.index(seat)][:3]}
            least = view.rules.knock_min * (seat == view.knocker)
            assert least <= score(hand, rules=view.rules) < THIRTY_ONE
            assert hand >= set(view.known(seat))
            hidden += hand - set(view.known(seat))
        assert len(hidden) == len(set(hidden) & set(view.unseen))


@settings(max_examples=6)
@given(any_game(), any_rng)
def test_every_imagined_deal_fits_the_view(game, rng):
    for view in [each.view(each.to_move) for each in positions(game, rng)][-1:]:
        check_deals(view)


def test_no_deal_is_lost_when_the_last_cards_would_often_give_a_rival_31():
    game = Game(shuffled_deck(8), chips=(3,) * 9, rules=Rules(stakes="lives"))
    while (view := game.view(game.to_move)).stock_size:
        game.play(greedy.discard(view) if view.phase == "discard" else greedy.draw(view))
    check_deals(view)


@settings(max_examples=12)
@given(any_game(), any_rng)
def test_an_ordinary_player_makes_only_legal_moves(game, rng):
    while game.to_move is not None:
        dice = np.array([rng.random()], np.float32)
        game.play(ordinary.choose(seen_in(game.view(game.to_move)), np.array([0]), dice).move(0))


def test_the_real_hands_are_far_likelier_than_by_chance(trust):
    rng, odds = Random(3), []
    while len(odds) < 15:
        game = trust.deal(rng, Rules(), 2)
        for view, _ in islice(
            trust.decisions(game, trust.bots_of(rng, rng.choices(trust.KINDS, k=2))), 14, 15
        ):
            rival = 1 - view.seat
            weights = chances(view, rival).mean(axis=0)
            real = NUMBER[tuple(card.index for card in game.view(rival).hand)]
            odds.append(weights[real] * np.count_nonzero(weights))
    assert np.exp(np.log(odds).mean()) > 1.5


def test_a_knock_points_to_a_good_hand_and_a_draw_does_not():
    def mean_score(moves):
        game = Game(stacked("AS 9S 2H", "2C 4D 7H", then="3D 5C"), rules=Rules(stakes="lives"))
        return chances(play(game, moves).view(0), 1) @ scores(Rules())

    assert (mean_score("knock") > mean_score("stock, discard 5C") + 2).all()


@pytest.mark.parametrize(
    ("moves", "more"), [("take, discard 2H", True), ("stock, discard KS", False)]
)
def test_a_card_taken_or_thrown_tells_of_its_suit(moves, more):
    game = Game(stacked("AS 9S 2H", "2C 4D 7H", then="8S KS"), rules=Rules(stakes="lives"))
    weights = chances(play(game, moves).view(0), 1)
    queens = [weights @ (card.index == HANDS).any(axis=1) for card in cards("QS QH")]
    assert (queens[0] > 1.5 * queens[1] if more else 1.5 * queens[0] < queens[1]).all()
