from random import Random

import pytest
from support import deck_of, play, random_move, stacked

from thirtyone import Card, Game, Rules, score
from thirtyone.engine import (
    MOST_CHIPS,
    ChosenOptions,
    Setup,
    SetupError,
    Standings,
    shuffled,
    typed_number,
)
from thirtyone.engine.players import check_name, parse_players

THREE = parse_players("A,B,C")


def deal(match, deck):
    return Game(deck, chips=match.stakes, dealer=match.dealer, rules=match.rules)


def chosen(*changes):
    choices = ChosenOptions()
    for change in changes:
        choices = choices.choose(*change.split("="))
    return choices


def test_the_deal_skips_a_player_who_is_out_and_the_last_one_left_wins():
    match = Standings(Setup(THREE), (10, 5, 10))
    game = deal(match, stacked("2C 4D 7H", "AS 8S KH", "2D 3C 6H"))
    match = match.after(play(game, "bet 5, call, call, knock, stand, stand").outcome)
    assert (match.chips, match.dealer, match.over, match.winners) == ((5, 0, 20), 2, False, ())
    game = deal(match, stacked("2C 4D 7H", "AS 8S KH"))
    match = match.after(play(game, "bet 5, call, knock, stand").outcome)
    assert (match.winners, match.over) == ((2,), True)


def test_a_match_of_a_thousand_games_keeps_its_money_and_passes_the_deal():
    rng = Random(1)
    match = Standings.start(Setup(THREE, rules=Rules(max_bet=2), chips=10_000, games=1000))
    while not match.over:
        assert match.dealer == match.played % 3
        game = deal(match, shuffled(rng))
        while game.to_move is not None:
            game.play(random_move(game.view(game.to_move), rng))
        match = match.after(game.outcome)
    assert (match.played, sum(match.chips)) == (1000, 30_000)


def test_a_match_that_stops_at_its_limit_is_shared_by_the_richest():
    assert Standings(Setup(THREE, games=4), (120, 60, 120), played=4).winners == (0, 2)


def test_nobody_is_out_of_a_match_whose_games_start_afresh():
    match = Standings.start(Setup(THREE[:2], afresh=True))
    game = play(deal(match, stacked("AS 8S KH", "2C 4D 7H")), "bet 100, call, knock, stand")
    match = match.after(game.outcome)
    assert (match.chips, match.stakes, match.over) == ((0, 200), (100, 100), False)


def test_of_two_who_are_out_the_one_who_lasted_longer_ranks_higher():
    match = Standings(Setup(THREE, rules=Rules(stakes="lives")), (1, 1, 3), dealer=2)
    game = deal(match, stacked("2C 4D 7H", "9D 3C 6H", "AS 8S KH"))
    game = play(game, "stock")
    game = play(game, f"discard {game.view(0).hand[3]}, knock, stand, stand")
    match = match.after(game.outcome)
    game = deal(match, stacked("AS 8S KH", "2C 4D 7H"))
    match = match.after(play(game, "knock, stand").outcome)
    assert (match.chips, match.places) == ((0, 0, 3), (3, 2, 1))


def test_a_rising_ante_doubles_up_to_the_largest_allowed():
    setup = Setup(rules=Rules(ante=2), rising_ante=5)
    antes = [setup.rules_of_game(number).ante for number in (1, 5, 6, 10, 11, 10**9)]
    assert antes == [2, 2, 4, 4, 8, MOST_CHIPS]
    assert [setup.next_rise(number) for number in (1, 5, 6, 10**9)] == [6, 6, 11, None]
    assert Setup(rules=Rules(ante=2), rising_ante=5, games=5).next_rise(1) is None


@pytest.mark.parametrize(
    ("changes", "setup"),
    [
        (["preset=quick"], Setup(rules=Rules(ante=2), rising_ante=5)),
        (["preset=scat"], Setup(rules=Rules(stakes="lives"), chips=4)),
        (["preset=pub"], Setup(rules=Rules(betting="none", ante=10), rising_ante=5)),
        (["preset=scat", "stakes=money"], Setup()),
        (["chips=50", "stakes=lives"], Setup(rules=Rules(stakes="lives"))),
        (["chips=50", "stakes=lives", "chips=2", "stakes=money"], Setup(chips=50)),
        (["preset=pub", "ante=7", "games=3", "preset=standard"], Setup(games=3)),
    ],
)
def test_choices_come_to_terms(changes, setup):
    assert chosen(*changes).setup == setup


@pytest.mark.parametrize(
    ("change", "cause"),
    [("betting=none", "ante must be 1 or more"), ("rising_ante=3", "needs an ante")],
)
def test_choices_that_cannot_work_are_refused_with_the_cause(change, cause):
    with pytest.raises(SetupError, match=cause):
        _ = chosen(change).setup


def test_a_repeated_card_is_named():
    with pytest.raises(ValueError, match="repeats 2C"):
        Game([*deck_of(""), Card.parse("2C")])
    for hand in ("AS AS AS", "AS AS 2H", "2H AS AS", "AS 2H AS"):
        with pytest.raises(ValueError, match="AS more than once"):
            score(map(Card.parse, hand.split()))


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def test_a_name_may_have_a_regions_flag_and_loses_pasted_direction_marks():
    assert check_name(f"Catriona MacLeod {SCOTLAND}") == f"Catriona MacLeod {SCOTLAND}"
    assert check_name("\u200f דנה\u200e") == "דנה"
    for pasted in ("\u2068Ann\u2069", "A\u202enn", "Ann\u200b", "\ufeffAnn", f"Ann{SCOTLAND[1:]}"):
        assert check_name(pasted) == "Ann"
    for name in ("a\x1bb", "\u200f"):
        with pytest.raises(SetupError):
            check_name(name)


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,000", 1000), ("１５", 15), ("١٥", 15), (" $ 7", 7), ("1,5", None), ("1.000", None)],
)
def test_an_amount_is_read_as_people_type_it(text, number):
    assert typed_number(text) == number
