from random import Random

import pytest
from support import play
from tables import BOB_WINS, DEALT_31, SPLIT, TO_SHOWDOWN, one_game, play_out, start, step, views

from thirtyone.engine import CALL, IllegalMove, Rules
from thirtyone.store import Store, StoreError
from thirtyone.table.old import Overtaken, Table


@pytest.mark.parametrize("rules", [Rules(ante=2, max_bet=9), Rules(stakes="lives")])
def test_a_match_resumed_before_every_move_is_the_same_match(store, rules):
    options = {"rules": rules, "seed": 7, "games": 4, "decks": (BOB_WINS,) * 2, "chips": 50}
    unbroken = play_out(start(None, "Ann,Ben,Zoë", **options))
    table, rng = start(store, "Ann,Ben,Zoë", **options), Random(0)
    while not table.over:
        before, table = table, Table.resume(store)
        if before.to_move is not None:
            assert (views(table), table.match) == (views(before), before.match)
        step(table, rng)
    assert table.setup == unbroken.setup
    assert table.records == unbroken.records == store.records(table.match_id)
    assert [game.from_file for game in table.records] == [True, True, False, False]


def test_resume_takes_the_match_played_last_and_explains_refusals(store):
    with pytest.raises(StoreError, match="no unfinished match"):
        Table.resume(store)
    first, second = (start(store, decks=(BOB_WINS,)) for _ in range(2))
    over = one_game(store, BOB_WINS, TO_SHOWDOWN)
    browser = start(store, origin="browser")
    assert Table.resume(store).match_id == second.match_id
    play(first, "bet 1")
    assert Table.resume(store).match_id == first.match_id
    for match_id, cause in (
        (over.match_id, "is over"),
        (browser.match_id, "in the browser"),
        (99, "no match"),
        (10**30, "no match"),
    ):
        with pytest.raises(StoreError, match=cause):
            Table.resume(store, match_id)


@pytest.mark.parametrize("games", [1, 2])
def test_a_browser_match_comes_back_showing_its_last_result(store, games):
    table = play(start(store, origin="browser", decks=(BOB_WINS,), games=games), TO_SHOWDOWN)
    again = Table.resume(store, table.match_id, origin="browser")
    assert (views(again), again.match, again.records) == (views(table), table.match, table.records)


def test_the_slower_of_two_tables_is_told_and_changes_nothing(store):
    quick = start(store, decks=(BOB_WINS,))
    with Store.open() as other:
        slow = Table.resume(other)
        before = views(slow)
        play(quick, "bet 5")
        with pytest.raises(Overtaken, match="played on somewhere else"):
            play(slow, "bet 9")
    assert views(slow) == before
    assert views(Table.resume(store)) == views(quick)


def test_what_is_refused_changes_nothing(store):
    table = start(store, decks=(BOB_WINS,), games=1)
    before = views(table)
    for refused in (lambda: table.play(CALL), table.deal, table.think):
        with pytest.raises(IllegalMove):
            refused()
    assert views(table) == views(Table.resume(store)) == before
    with pytest.raises(IllegalMove, match="match is over"):
        play(table, TO_SHOWDOWN).deal()


def test_a_dealt_31_is_counted_once(store):
    table = start(store, decks=(DEALT_31, SPLIT))
    assert (table.to_move, table.number, len(table.records)) == (None, 1, 1)
    assert [Table.resume(store).number for _ in range(2)] == [2, 2]
    assert store.stats().games == 1


def test_running_out_of_decks_is_told_once():
    table = play(start(None, decks=(BOB_WINS,), seed=1), TO_SHOWDOWN)
    assert table.notices() == []
    table.deal()
    assert ["used up" in notice for notice in table.notices()] == [True]
    assert table.notices() == []


def test_a_stand_ins_game_is_not_put_down_to_the_person(store):
    table = start(store, decks=(BOB_WINS,), games=1)
    table.stand_in(1, "medium")
    table.play(table.think())
    table.stand_in(1, None)
    table = play(Table.resume(store), "fold")
    assert table.records[0].stand_ins == (1,)
    assert table.stats() == store.stats()
    assert store.stats().games == 1
    assert [player.name for player in store.stats().money.players] == ["Alice"]
    assert (store.recent_games("Bob"), store.recent_games("alice")) == ([], table.records)


def test_a_stand_in_who_never_moves_leaves_the_game_to_the_person():
    table = start(None, decks=(BOB_WINS,))
    table.stand_in(0, "easy")
    play(table, "bet 5").stand_in(0, None)
    assert play(table, "fold").records[0].played_by(0)


@pytest.mark.parametrize(
    ("players", "hints", "allowed"),
    [("Ann,Bob:easy", False, True), ("Ann,Bob", False, False), ("Ann,Bob", True, True)],
)
def test_hints_need_consent_among_several_people(players, hints, allowed):
    assert start(None, players, hints=hints).may_hint == allowed


def test_the_coach_changes_nothing_and_reviews_only_a_players_own_games():
    table = start(None, decks=(BOB_WINS,))
    before = views(table)
    assert table.view(1).legal.allows(table.hint(1).move)
    assert views(table) == before
    assert table.review(1).chances == ()
    table.stand_in(0, "easy")
    play(table, "bet 5,fold")
    assert table.review(0).chances == ()
    assert [chances[-1] for chances in table.review(1, whole_match=True).chances] == [1]
