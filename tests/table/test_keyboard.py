"""A table whose people share one keyboard."""

from random import Random

import pytest
from rigs import BOB_WINS, DEALT_31, SPLIT, TO_SHOWDOWN, Rig, one_game, resume, start

from thirtyone import Rules
from thirtyone import table as tables
from thirtyone.engine import Setup
from thirtyone.engine.players import parse_players
from thirtyone.store import Overtaken, Store, StoreError
from thirtyone.table import KEYBOARD, PACES, Refused


def faces(screen):
    return [seat.name for seat in screen.state.game.seats if any(seat.cards)]


@pytest.mark.parametrize("rules", [Rules(ante=2, max_bet=9), Rules(stakes="lives", ante=1)])
def test_a_match_resumed_before_every_move_is_the_same_match(store, rules):
    options = {"rules": rules, "seed": 7, "games": 4, "decks": (BOB_WINS,) * 2, "chips": 50}
    unbroken = start(None, "Ann,Ben,Zoë", rising_ante=2, **options).play_out()
    screen, rng = start(store, "Ann,Ben,Zoë", rising_ante=2, **options), Random(0)
    while not screen.match.over:
        before, screen = screen, resume(store)
        if before.view.outcome is None:
            assert screen.view == before.view
        screen.step(rng)
    assert screen.match.setup == unbroken.match.setup
    assert screen.records == unbroken.records == store.records(1)
    assert [game.from_file for game in screen.records] == [True, True, False, False]
    assert [game.rules.ante // rules.ante for game in screen.records] == [1, 1, 2, 2]


def test_resume_takes_the_match_played_last_and_explains_refusals(store):
    with pytest.raises(StoreError, match="no unfinished match"):
        resume(store)
    first, _ = (start(store, decks=(BOB_WINS,)) for _ in range(2))
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    Rig(tables.open_lobby(store, "table")).seat("Ann", "Ben")[0].take("start")
    assert resume(store).state.match_id == 2
    first.play("bet 1")
    assert resume(store).state.match_id == 1
    for match_id, cause in (
        (3, "is over"),
        (4, "in the browser"),
        (99, "no match"),
        (10**30, "no match"),
    ):
        with pytest.raises(StoreError, match=cause):
            resume(store, match_id)


def test_the_slower_of_two_terminals_is_stopped_and_overwrites_nothing(store):
    quick = start(store, decks=(BOB_WINS,))
    with Store.open() as other:
        slow = resume(other)
        quick.play("bet 5")
        assert isinstance(slow.play("bet 9").rig.table.stopped, Overtaken)
        assert slow.rig.close() is None
    assert resume(store).view == quick.view


def test_what_is_refused_changes_nothing(store):
    screen = start(store, decks=(BOB_WINS,), games=1)
    before = screen.state
    for act, cause in (
        (("call",), "legal: bet 1..100"),
        (("bet", "", "lots"), "whole number"),
        (("ready",), "cannot do that"),
        (("bet", "", "5", "another moment"), "moved on"),
    ):
        with pytest.raises(Refused, match=cause):
            screen.take(*act)
    assert screen.state == before
    assert "ready" not in screen.play(TO_SHOWDOWN).kinds


def test_a_dealt_31_is_counted_once_and_has_no_round(store):
    assert start(store, decks=(DEALT_31, SPLIT)).state.game.details == ()
    assert [resume(store).state.game.number for _ in range(2)] == [2, 2]
    assert store.stats().games == 1


def test_running_out_of_decks_is_told_for_one_game():
    screen = start(None, decks=(BOB_WINS,), seed=1).play(TO_SHOWDOWN)
    assert screen.state.notices == ()
    assert ["used up" in notice for notice in screen.take("ready").state.notices] == [True]
    assert screen.play("bet 1,fold").take("ready").state.notices == ()


def test_a_hand_shows_only_after_its_owner_has_taken_the_keyboard():
    screen = start(None, decks=(BOB_WINS,), script=False)
    assert (faces(screen), screen.view.legal.actions) == ([], ())
    with pytest.raises(Refused):
        screen.play("bet 5")
    assert faces(screen.take("look", "Bob")) == ["Bob"]
    assert faces(screen.play("bet 5")) == []
    assert faces(screen.take("look", "Alice").play("fold")) == []


def test_open_hands_show_every_card_and_the_piles():
    state = start(None, decks=(BOB_WINS,), open_hands=True, script=False).state
    assert all(all(seat.cards) for seat in state.game.seats)
    assert (str(state.piles[1]), [flag.kind for flag in state.flags]) == (
        "4D",
        ["stacked", "open_hands", "unsaved"],
    )
    assert start(None).state.piles is None


@pytest.mark.parametrize("script", [True, False])
def test_a_typed_take_can_be_put_back_and_a_piped_one_is_final(store, script):
    screen = start(store, "Alice:caller,Bob", decks=(BOB_WINS,), script=script).play("bet 5")
    before = screen.view
    assert len(screen.play("take").view.hand) == 4
    assert ("undo" in screen.kinds, resume(store).view == before) == (not script, not script)
    with pytest.raises(Refused, match="just taken"):
        screen.play("discard 4D")
    if not script:
        assert screen.take("undo").view == before
        screen.play("take")
    screen.play("discard KH")
    assert [str(move) for move in store.load(1)[1][0].moves[2:4]] == ["take", "discard KH"]


def test_the_computer_waits_its_pause_unless_skipped_and_only_while_someone_looks():
    rig = Rig(tables.start(Setup(parse_players("Ann,B:caller,C:caller"), seed=1), None))
    screen = rig.open(key=KEYBOARD, pace="slow")
    rig.wait(PACES["slow"] - 0.01)
    assert screen.view.to_move == 1
    screen.go()
    rig.wait(60)
    assert screen.come().view.to_move == 1
    rig.wait(PACES["slow"])
    assert screen.view.to_move == 2
    assert screen.take("skip").view.to_move == 0
    assert rig.table.due is None


def test_a_match_ends_on_standings_and_the_rematch_moves_the_deal_on():
    screen = one_game(None, BOB_WINS, TO_SHOWDOWN)
    game = screen.state.game
    assert game.standing == "Bob wins the match after 1 game."
    rows = [
        (row.place, row.name, row.chips, row.highlights.score, row.highlights.pot)
        for row in game.final
    ]
    assert rows == [(1, "Bob", "$105", 19, 10), (2, "Alice", "$95", 9, 0)]
    assert (screen.take("rematch").view.dealer, screen.match.setup.decks) == (1, ())
    assert screen.play_out().take("rematch").view.dealer == 0
    shared = one_game(None, SPLIT, TO_SHOWDOWN).state.game
    assert shared.standing == "Alice and Bob share the match after 1 game."


def test_the_heading_says_when_the_ante_rises():
    game = start(None, rules=Rules(ante=2), rising_ante=5, games=9, seed=1).state.game
    assert (game.title, *game.details) == ("Game 1 of 9", "Round 1", "Ante $2, doubles in game 6")
