from collections import Counter

import pytest
from hypothesis import given
from support import any_game, any_rng, positions

from thirtyone.engine import (
    DECK,
    Card,
    IllegalMove,
    Move,
    imagine,
)

EVERY_KIND_OF_MOVE = [
    *map(Move, ["call", "fold", "stock", "take", "knock", "stand"]),
    *(Move(action, amount=n) for action in ("bet", "raise") for n in (-50, 0, 1, 5, 301)),
    *(Move("discard", card=card) for card in DECK[::5]),
]


def walk(card):
    while card is not None:
        yield card
        card = card.pt


def views(game):
    return [game.view(seat) for seat in (None, *range(len(game.view(None).chips)))]


def cards_within(value):
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from cards_within(item)


@given(any_game(), any_rng)
def test_money_and_cards_are_conserved_and_the_game_ends(game, rng):
    total = sum(game.view(None).chips) + game.view(None).pot
    for moves, _ in enumerate(positions(game, rng)):
        public, *seats = views(game)
        assert sum(public.chips) + public.pot == total
        assert min(public.chips) >= 0
        held = [card for view in seats for card in view.hand]
        stock = list(walk(game._stock))
        assert Counter([*held, *public.discards, *stock]) == Counter(DECK)
        assert len(stock) == public.stock_size
        assert moves < 100 * 9 * 4
    assert min(game.outcome.chips) >= 0
    assert game.view(None).rules.for_lives or sum(game.outcome.chips) == total


@given(any_game(), any_rng)
def test_a_refused_move_changes_nothing_and_says_what_is_legal(game, rng):
    for _ in positions(game, rng):
        before, legal = views(game), game.view(game.to_move).legal
        for move in rng.sample(EVERY_KIND_OF_MOVE, 4):
            if not legal.allows(move):
                with pytest.raises(IllegalMove) as refusal:
                    game.play(move)
                assert str(legal) in str(refusal.value)
        assert views(game) == before


@given(any_game(), any_rng)
def test_a_view_stays_the_same_when_hidden_cards_are_dealt_again(game, rng):
    for _ in positions(game, rng):
        view = rng.choice(views(game))
        assert imagine(view, rng).view(view.seat) == view


@given(any_game(), any_rng)
def test_a_view_holds_only_the_own_hand_and_cards_played_face_up(game, rng):
    face_up = set()
    for _ in positions(game, rng):
        face_up.add(game.view(None).top_discard)
        view = rng.choice(views(game))
        assert set(cards_within(view)) <= face_up | set(view.hand)
        assert all(card.pt is None for card in cards_within(view))


@given(any_game(), any_rng)
def test_an_imagined_game_plays_to_a_sound_end(game, rng):
    for _, _ in zip(range(rng.randrange(12)), positions(game, rng), strict=False):
        pass
    if game.outcome is None:
        at_deal = imagine(game.view(game.to_move), rng)
        list(positions(at_deal, rng))
        list(positions(game, rng))
        before = [
            [chips - net for chips, net in zip(end.chips, end.net, strict=True)]
            for end in (at_deal.outcome, game.outcome)
        ]
        assert before[0] == before[1]


@given(any_game(), any_rng)
def test_a_copy_goes_its_own_way(game, rng):
    before = views(game)
    twin = game.copy()
    list(positions(twin, rng))
    assert twin.outcome is not None
    assert views(game) == before
