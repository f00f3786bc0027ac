"""The playout against the engine: the same decks and moves must make the same games."""

from dataclasses import fields
from itertools import combinations
from random import Random

import numpy as np
import pytest
from support import random_move

from thirtyone import Game, Move, Rules, score
from thirtyone.bots import greedy
from thirtyone.engine import DECK, shuffled
from thirtyone.playout import Batch, Moves, deal, history, imagined, play, seen_in, settle
from thirtyone.playout.batch import OVER
from thirtyone.playout.hands import scores

LIVES = {"stakes": "lives"}
TRIED = [
    {},
    {"ante": 3, "max_bet": 4},
    {"betting": "once", "three_of_a_kind": 30.5},
    {"betting": "none", "ante": 7, "three_aces": True},
    {"knock_min": 21, "knock_round": 3, "put_back": True, "three_of_a_kind": 0},
    LIVES | {"ante": 5},
    LIVES | {"knock_penalty": 1, "tied_knocker": "loses"},
    LIVES | {"knocker_must_win": True, "thirty_one_costs": "lowest"},
    LIVES | {"showdown_costs": "all", "three_aces": True},
    LIVES | {"showdown_costs": "all", "tied_knocker": "loses", "thirty_one_costs": "lowest"},
    LIVES | {"thirty_one_costs": "lowest", "three_aces": True},
]
PUBLIC = [each.name for each in fields(Batch) if each.name not in ("rules", "stock", "hands")]
HIGH = tuple(card for card in DECK if card.points >= 10)


def indices(cards):
    return [card.index for card in cards]


def any_deck(rng):
    """Half the decks start with the high cards, which makes ties, 31s and three aces common."""
    if rng.random() < 0.5:
        return shuffled(rng)
    return shuffled(rng, HIGH) + shuffled(rng, tuple(c for c in DECK if c not in HIGH))


def any_move(view, rng):
    if view.phase == "discard" and rng.random() < 0.5:
        return greedy.discard(view)
    return random_move(view, rng)


def side_by_side(rules, players, games, choose=any_move):
    """Yield the batch, its rows in play and their games before each move, and check the ends."""
    rng = Random(players)
    decks = [any_deck(rng) for _ in range(games)]
    most = [2, 4] if rules.for_lives else [6, 100]
    chips = [[rng.randint(1, top) for _ in range(players)] for top in rng.choices(most, k=games)]
    batch = deal(np.array([indices(deck) for deck in decks]), np.array(chips), rules)
    real = [
        Game(deck, chips=each, dealer=players - 1, rules=rules)
        for deck, each in zip(decks, chips, strict=True)
    ]
    while len(rows := batch.in_play()):
        playing = [game for game in real if game.outcome is None]
        assert playing == [real[row] for row in rows]
        yield batch, rows, playing
        moves = [choose(game.view(game.to_move), rng) for game in playing]
        for game, move in zip(playing, moves, strict=True):
            game.play(move)
        play(batch, rows, Moves.of(moves))
    net, winners = settle(batch)
    assert net.tolist() == [list(game.outcome.net) for game in real]
    assert [tuple(np.flatnonzero(row)) for row in winners] == [g.outcome.winners for g in real]


def assert_same_in_public(batch, other):
    for name in PUBLIC:
        assert getattr(batch, name).tolist() == getattr(other, name).tolist(), name


def test_every_house_rule_is_tried_here():
    assert {name for rules in TRIED for name in rules} == {each.name for each in fields(Rules)}


@pytest.mark.parametrize("kind", [30, 30.5, 0])
@pytest.mark.parametrize("aces", [False, True])
def test_every_hand_scores_as_in_the_engine(kind, aces):
    rules = Rules(three_of_a_kind=kind, three_aces=aces)
    assert scores(rules).tolist() == [score(hand, rules=rules) for hand in combinations(DECK, 3)]


@pytest.mark.parametrize(("players", "games"), [(2, 60), (3, 30), (5, 12), (9, 6)])
@pytest.mark.parametrize("rules", TRIED, ids=str)
def test_random_games_go_as_in_the_engine(rules, players, games):
    for batch, rows, playing in side_by_side(Rules(**rules), players, games):
        views = [game.view(game.to_move) for game in playing]
        assert_same_in_public(batch.take(rows), seen_in(*views))
        for view, hands, cap in zip(views, batch.hands[rows], batch.cap(rows), strict=True):
            assert set(hands[view.seat, : len(view.hand)]) == set(indices(view.hand))
            assert not view.legal.amounts or view.legal.amounts[-1] == cap
        knocks = batch.may_knock(rows, np.array([view.score for view in views]))
        for view, knock in zip(views, knocks, strict=True):
            assert view.phase != "turn" or knock == ("knock" in view.legal.actions)


@pytest.mark.parametrize(("draw", "last"), [("take", 100), ("stock", 14)])
def test_games_without_a_knock_end_as_in_the_engine(draw, last):
    def stubborn(view, rng):
        if view.phase == "discard":
            return Move("discard", card=view.hand[3])
        return Move(draw)

    games = side_by_side(Rules(stakes="lives", put_back=True), 3, 4, stubborn)
    assert max(batch.round.max() for batch, _, _ in games) == last


def test_last_turns_go_on_after_the_stock_runs_out():
    def late(view, rng):
        if view.phase == "discard":
            return Move("discard", card=view.hand[3])
        if view.stock_size == 2 and view.knocker is None:
            return Move("knock")
        return Move("stock" if view.stock_size else "stand")

    games = side_by_side(Rules(stakes="lives"), 6, 4, late)
    assert sum((batch.stock_size[rows] == 0).all() for batch, rows, _ in games) == 4


@pytest.mark.parametrize("rules", [Rules(ante=1), Rules(stakes="lives")])
@pytest.mark.parametrize("seed", range(8))
def test_a_view_gives_its_past_and_with_the_hidden_cards_its_future(rules, seed):
    rng = Random(seed)
    deck = shuffled(rng)
    game = Game(deck, chips=[30, 0, 20, 40], dealer=seed % 4, rules=rules)
    order, views, moves, batches = game.view(None).order, [], [], []
    while game.to_move is not None:
        view = game.view(game.to_move)
        hands = [[*indices(game.view(seat).hand), 0][:4] for seat in order]
        stock = indices(deck[len(deck) - view.stock_size :])
        batches.append(imagined(game.view(order[1]), np.array([hands]), np.array([stock])))
        views.append(view)
        moves.append(random_move(view, rng))
        game.play(moves[-1])
    past = list(history(game.view(None)))
    assert [move for _, move in past] == moves
    for view, (batch, _) in zip(views, past, strict=True):
        assert_same_in_public(batch, seen_in(view))
    for start, batch in list(enumerate(batches))[::3]:
        for move in moves[start:]:
            play(batch, np.array([0]), Moves.of([move]))
        assert batch.phase == OVER
        assert settle(batch).net.tolist() == [[game.outcome.net[seat] for seat in order]]
