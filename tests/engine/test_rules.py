from random import Random

import pytest
from support import cards, play, stacked

from thirtyone.engine import (
    DECK,
    HOUSE_RULES,
    Card,
    Game,
    IllegalMove,
    Move,
    ParseError,
    Rules,
    counting,
    rules_from,
    score,
    shuffled,
)

PLAIN = stacked("AS 8S KH", "2C 4D 7H", then="5C 6C")


def test_the_piles_are_linked_lists_of_cards():
    def follow(card):
        while card is not None:
            assert type(card) is Card
            yield card
            card = card.pt

    game = Game(PLAIN)
    assert tuple(follow(game._stock)) == PLAIN[7:]
    play(game, "bet 1, call, stock, discard KH")
    assert tuple(follow(game._stock)) == PLAIN[8:]
    assert tuple(follow(game._discards)) == cards("KH 5C")


def test_a_link_is_no_part_of_a_card_and_does_not_reach_a_view():
    linked = Card("hearts", 13, DECK[0])
    assert (linked, hash(linked), repr(linked)) == (DECK[25], hash(DECK[25]), repr(DECK[25]))
    game = play(Game(PLAIN), "bet 1, call, stock")
    assert game.play(Move("discard", card=linked))[0].card.pt is None


@pytest.mark.parametrize(
    ("hand", "three_of_a_kind", "points", "counted"),
    [
        ("AS 8S KH", 30, 19, "AS 8S"),
        ("2S 3S KH", 30, 10, "KH"),
        ("KS QH JD", 30, 10, "KS"),
        ("AS AH AD", 30, 30, "AS AH AD"),
        ("2S 2H 2D", 30.5, 30.5, "2S 2H 2D"),
        ("AS AH AD", 0, 11, "AS"),
        ("AD 10D QD", 30, 31, "AD 10D QD"),
    ],
)
def test_scores(hand, three_of_a_kind, points, counted):
    rules = Rules(three_of_a_kind=three_of_a_kind)
    assert score(cards(hand), rules=rules) == points
    assert counting(cards(hand), rules) == cards(counted)


def test_a_seed_gives_the_same_shuffle_on_every_python():
    assert " ".join(map(str, shuffled(Random(1))[:6])) == "9C 9D 2D 4S 3H 8S"


@pytest.mark.parametrize("text", ["bet 5", "call", "raise 8", "discard 10H", "stand"])
def test_a_move_reads_back_as_written(text):
    assert str(Move.parse(f" {text.swapcase()} ")) == text


@pytest.mark.parametrize(
    "text", ["", "bet", "bet 1.5", "bet ten", "bet " + "9" * 5000, "call 5", "discard 1X", "bet ²"]
)
def test_text_that_is_no_move(text):
    with pytest.raises(ParseError) as refusal:
        Move.parse(text)
    assert len(str(refusal.value)) < 80


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ("", "bet -50", r"from \$1 to \$100"),
        ("", "bet 0", r"from \$1 to \$100"),
        ("", "bet 101", r"from \$1 to \$100"),
        ("", "fold", "cannot fold now"),
        ("bet 50", "raise 1", r"from \$51 to \$100"),
        ("bet 1, call, take", "discard 5C", "just taken 5C"),
        ("bet 1, call, take", "discard 2C", "do not hold 2C"),
        ("bet 1, fold", "call", "the game is over"),
    ],
)
def test_a_refusal_names_the_cause(before, move, cause):
    game = play(Game(PLAIN), before)
    with pytest.raises(IllegalMove, match=cause):
        game.play(Move.parse(move))


@pytest.mark.parametrize(
    ("rules", "cause"), [(Rules(knock_min=20), "score of 20"), (Rules(knock_round=3), "round 3")]
)
def test_a_barred_knock_names_the_house_rule(rules, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(Game(PLAIN, rules=rules), "bet 1, call, knock")


def test_a_wager_is_brought_within_the_legal_range():
    legal = Game(PLAIN).view(1).legal
    assert [legal.wager(n).amount for n in (-5, 7.4, float("inf"))] == [1, 7, 100]


def test_a_call_costs_only_the_difference():
    game = play(Game(PLAIN), "bet 5, raise 8")
    assert game.view(1).cost(Move("call")) == 3
    assert play(game, "call").view(1).chips == (92, 92)


def test_play_goes_on_with_a_player_down_to_nothing():
    game = play(Game(PLAIN, chips=(1, 50)), "bet 1, call, stock, discard 6C, take, discard 4D")
    assert (game.view(1).round, game.view(1).legal.actions) == (2, ("stock", "take", "knock"))
    assert play(game, "knock, stand").outcome.chips == (0, 51)


@pytest.mark.parametrize("dealer", range(4))
@pytest.mark.parametrize("place", range(4))
def test_everyone_else_has_one_last_turn_after_a_knock(dealer, place):
    game = Game(DECK[::-1], chips=[3] * 4, dealer=dealer, rules=Rules(stakes="lives"))
    for _ in range(place):
        play(game, "stock")
        game.play(Move("discard", card=game.view(game.to_move).hand[-1]))
    knocker = game.to_move
    play(game, "knock")
    for step in (1, 2, 3):
        assert (game.to_move, game.outcome) == ((knocker + step) % 4, None)
        play(game, "stand")
    assert game.outcome.ending == "showdown"


def test_a_three_way_tie_shares_an_odd_pot_in_the_order():
    deck = stacked("KS 9S 2H", "KH 9H 2D", "KD 9D 2C", "3C 4D 5S")
    game = play(Game(deck, chips=[100] * 4), "bet 2, call, call, call, knock, stand, stand, stand")
    assert game.outcome.net == (-2, 1, 1, 0)


@pytest.mark.parametrize(
    "values",
    [
        {"ante": -1},
        {"ante": True},
        {"ante": "1"},
        {"ante": None},
        {"max_bet": 0},
        {"put_back": 1},
        {"knock_penalty": True},
        {"stakes": ["lives"]},
        {"knock_min": 31},
        {"antes": 1},
    ],
)
def test_a_bad_house_rule_is_named(values):
    with pytest.raises(ValueError, match=next(iter(values))):
        rules_from(values)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("ante", "$5", 5),
        ("max_bet", "none", None),
        ("three_of_a_kind", "30.5", 30.5),
        ("put_back", "True", True),
    ],
)
def test_a_house_rule_reads_typed_values(name, text, value):
    assert HOUSE_RULES[name].parse(text) == value


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"deck": DECK[:51] + DECK[:1]}, "52 different"),
        ({"chips": [100]}, "2 to 9"),
        ({"chips": [100] * 10}, "2 to 9"),
        ({"chips": [100, 0]}, "at least two"),
        ({"chips": [100, 1.5]}, "whole numbers"),
        ({"dealer": 2}, "dealer"),
        ({"chips": [1, 1], "players": ["A"]}, "names"),
    ],
)
def test_an_impossible_table_is_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**{"deck": DECK} | table)
