"""What a bot that searches relies on."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from support import any_game, any_rng, play, positions, stacked

from thirtyone import Card, Game, Move, Rules, shuffled_deck
from thirtyone.engine import ACTIONS, DECK

few = settings(max_examples=25)


def everything(game):
    """Every hand, and the stock as far as drawing and throwing back shows it."""
    game, seen = game.copy(), []
    while game.to_move is not None:
        view = game.view(game.to_move)
        seen.append(view.hand)
        moves = [move for move in view.legal.moves()[:4] if move.action != "fold"]
        game.play(moves[-1] if view.legal.cards else moves[0])
    return seen


@few
@given(any_game(), any_rng)
def test_a_sample_fits_any_view_from_the_deal_to_the_end(game, rng):
    seats = [None, *range(len(game.view(None).players))]
    for view in [each.view(rng.choice(seats)) for each in positions(game, rng)] + [game.view(0)]:
        sample = view.sample(rng)
        assert sample.view(view.seat) == view
        held = [card for seat in view.order for card in sample.view(seat).hand]
        assert len({*held, *view.discards}) == 52 - view.stock_size


def test_a_sample_is_the_same_whatever_the_hidden_cards_are():
    games = [
        play(Game(stacked("AS 8S 2H", theirs, then=stock)), "bet 1,call,take,discard 2H,stock")
        for theirs, stock in [("KD QD 3C", "9S 4H 5H"), ("2C 7D JH", "9S AD KS")]
    ]
    assert everything(games[0]) != everything(games[1])
    one, other = (game.view(1).sample(Random(1)) for game in games)
    assert everything(one) == everything(other)


def test_a_sample_keeps_known_cards_and_deals_the_unseen_evenly():
    game = Game(stacked("2S 8S 2H", "KD QD 3C", then="4S"), rules=Rules(stakes="lives"))
    view, rng = play(game, "take,discard 2H").view(0), Random(1)
    held = Counter(card for _ in range(2000) for card in view.sample(rng).view(1).hand)
    assert held.pop(Card.parse("4S")) == 2000
    assert set(held) == set(view.unseen)
    assert 50 < min(held.values()) <= max(held.values()) < 120  # 85 each, give or take 9


@few
@given(any_game(), any_rng)
def test_moves_are_all_the_legal_ones(game, rng):
    others = [Move(action) for action in ACTIONS if action not in ("bet", "raise", "discard")]
    others += [Move("discard", card=card) for card in DECK]
    for position in positions(game, rng):
        legal = position.view(position.to_move).legal
        moves, plain = legal.moves(), set(filter(legal.allows, others))
        assert len(moves) == len(plain) + len(legal.amounts)
        assert set(moves[: len(plain)]) == plain
        assert [move.amount for move in moves[len(plain) : 20]] == [
            *legal.amounts[: 20 - len(plain)]
        ]
        position.copy().play(rng.choice(moves))
    assert not game.view(0).legal.moves()


def test_a_seed_always_shuffles_the_same_deck():
    assert " ".join(map(str, shuffled_deck(31)[:8])) == "AC 8H KH AD QS 2H JH KD"
    assert shuffled_deck() != shuffled_deck()
    assert sorted(shuffled_deck(), key=DECK.index) == list(DECK)
