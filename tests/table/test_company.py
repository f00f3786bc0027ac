"""A table whose people each have a screen, and come and go."""

import pytest
from rigs import BOB_WINS, Rig

from thirtyone import table as tables
from thirtyone.table import Patience, Refused

PATIENCE = Patience()


@pytest.fixture
def rig(store):
    return Rig(tables.open_lobby(store, "table", decks=(BOB_WINS,) * 3))


@pytest.fixture
def pair(rig):
    """A match in which Bob is to bet."""
    alice, bob = rig.seat("Alice", "Bob")
    return alice.take("start"), bob


def those(screen, state):
    return [member.name for member in screen.sight.members if getattr(member, state)]


def test_the_hosts_role_outlasts_a_reload_and_then_passes_on(rig):
    alice, bob = rig.seat("Alice", "Bob")
    alice.go()
    rig.wait(PATIENCE.host - 1)
    assert (those(bob, "host"), "add" in bob.kinds) == (["Alice"], False)
    rig.wait(1)
    assert those(bob, "host") == ["Bob"]
    assert "without Alice" in bob.take("add", "easy").sight.offer("start").confirm
    assert bob.take("start").view.players == ("Bob", "Carol")
    assert "next match" in alice.come().sight.notices[-1]


def test_a_rematch_leaves_out_those_who_left_or_sit_out_and_takes_latecomers(rig):
    alice, bob, cy, di = rig.seat("Alice", "Bob", "Cy", "Di")
    alice.take("option", "games", "1").take("option", "stakes", "lives").take("start")
    rig.seat("Late")
    di.take("leave")
    assert (di.sight.notices[-1], those(alice, "left")) == ("You have left.", ["Di"])
    bob.play("knock")
    cy.play("stand")
    alice.play("stand")
    cy.take("sit_out")
    assert alice.take("rematch").view.players == ("Alice", "Bob", "Late")
    assert alice.view.dealer == 1


def test_a_stand_in_plays_until_the_player_says_that_they_are_back(rig, pair, store):
    alice, bob = pair
    assert "stand_in" not in alice.kinds
    bob.go()
    assert alice.take("stand_in", "Bob").view.to_move == 0
    assert (those(bob.come(), "stand_in"), bob.sight.offer("back").main) == (["Bob"], True)
    assert those(bob.take("back"), "away") == []
    alice.play("fold")
    assert [player.name for player in store.stats().money.players] == ["Alice"]
    assert (store.recent_games("Bob"), store.recent_games("alice")) == ([], alice.records)


def test_a_slow_player_is_away_until_they_move(rig, pair):
    alice, bob = pair
    rig.wait(PATIENCE.move)
    assert (those(alice, "away"), "stand_in" in alice.kinds) == (["Bob"], True)
    assert those(bob.play("bet 1"), "away") == []
    rig.wait(PATIENCE.move)
    assert bob.sight.offer("stand_in").target == "Alice", "a slow host holds nobody up"


def test_a_result_waits_for_everyone_or_the_countdown(rig, pair):
    alice, bob = pair
    bob.play("bet 1")
    alice.play("fold").take("ready")
    rig.wait(5)
    assert bob.go().come().sight.game.number == 2, "nobody waits for a page that has closed"
    alice.play("bet 1")
    bob.play("fold")
    rig.wait(5)
    assert bob.go().come().sight.game.countdown == PATIENCE.result - 5
    rig.wait(PATIENCE.result - 5)
    assert bob.sight.game.number == 3


def test_one_person_against_computers_is_never_hurried(rig):
    [alice] = rig.seat("Alice")
    alice.take("add", "easy").take("start")
    rig.wait(3600)
    assert those(alice, "away") == []
    alice.play("fold")
    rig.wait(3600)
    assert (alice.sight.game.number, alice.sight.game.countdown) == (1, None)


@pytest.mark.parametrize("old_phone_works", [True, False])
def test_a_lone_person_moves_to_a_new_phone_and_the_old_page_is_told(rig, old_phone_works):
    [old] = rig.seat("Alice")
    hand = old.take("add", "easy").take("start").view.hand
    [new] = rig.seat("Phone")
    assert "hand_over" not in new.kinds
    if not old_phone_works:
        old.go()
        rig.wait(PATIENCE.host)
    giver = old if old_phone_works else new
    assert "Phone" in giver.sight.offer("hand_over").confirm
    giver.take("hand_over", "Alice", "Phone")
    assert (new.sight.you, new.view.hand) == ("Alice", hand)
    old = old if old_phone_works else old.come()
    assert (old.view.hand, "moved to another page" in old.sight.notices[-1]) == ((), True)


def test_a_tenth_person_is_told_that_there_is_no_seat(rig):
    host, *_, tenth = rig.seat(*"ABCDEFGHIJ")
    assert host.sight.offer("start").label == "Deal for 9"
    assert "none for you" in tenth.sight.notices[-1]
    host.take("start")
    assert "none for you" in tenth.sight.notices[-1]
    assert "none for you" in rig.open(key="a visitor").sight.notices[-1]


def test_everyone_is_told_when_the_host_ends_a_match(pair):
    alice, bob = pair
    assert "end" not in bob.kinds
    assert alice.sight.offer("end").confirm == "End the match for Alice and Bob?"
    alice.take("end")
    assert (bob.sight.game, bob.sight.notices[-1]) == (None, "Alice ended the match.")


def test_a_refused_option_or_name_changes_nothing(rig):
    [alice] = rig.seat("Alice")
    before = alice.sight
    for option, text, cause in (
        ("ante", "-1", "Ante must be"),
        ("betting", "none", "ante must be 1"),
    ):
        with pytest.raises(Refused, match=cause):
            alice.take("option", option, text)
    with pytest.raises(Refused) as refusal:
        rig.open(key="other").take("sit", value="ALICE")
    assert (refusal.value.suggestion, alice.sight) == ("ALICE 2", before)


def test_nobody_else_sees_a_pick_up_or_may_move_for_a_seat(rig, pair):
    alice, bob = pair
    watcher = rig.open()
    bob.play("bet 1")
    before = alice.play("call").sight, watcher.sight
    bob.play("take")
    assert (alice.sight, watcher.sight) == before
    assert watcher.kinds == {"stats"}
    for screen in (alice, watcher):
        with pytest.raises(Refused, match="not your turn"):
            screen.play("stock")


def test_a_browser_match_is_in_the_history_once_a_person_has_moved(pair, store):
    assert store.history() == []
    pair[1].play("bet 1")
    assert len(store.history()) == 1


def test_a_match_in_which_no_person_has_a_seat_can_be_dealt_on():
    [ann] = Rig(tables.open_lobby(None, "t", seed=1)).seat("Ann")
    ann.take("add", "easy").take("add", "easy").take("sit_out").take("start")
    assert ann.take("ready").sight.game.number == 2
