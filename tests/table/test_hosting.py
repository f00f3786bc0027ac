"""A table whose people each have a screen, and come and go."""

from base64 import b64encode

import pytest
from rigs import BOB_WINS, Rig, recent

from thirtyone import table as tables
from thirtyone.table import Patience, Refused

PATIENCE = Patience()
ENDED = "Alice ended the match. The game in play does not count."


@pytest.fixture
def rig(store):
    return Rig(tables.open_lobby(store, "table", decks=(BOB_WINS,) * 3))


@pytest.fixture
def pair(rig):
    """A match in which Bob is to bet."""
    alice, bob = rig.seat("Alice", "Bob")
    return alice.take("start"), bob


def those(screen, state):
    return [member.name for member in screen.state.members if getattr(member, state)]


def test_the_hosts_role_outlasts_a_reload_and_then_passes_on(rig):
    alice, bob = rig.seat("Alice", "Bob")
    alice.go()
    rig.wait(PATIENCE.host - 1)
    assert (those(bob, "host"), "add" in bob.kinds) == (["Alice"], False)
    rig.wait(1)
    assert those(bob, "host") == ["Bob"]
    assert "without Alice" in bob.take("add", "easy").state.offer("start").confirm
    assert bob.take("start").view.players == ("Bob", "Carol")
    assert "next match" in alice.come().state.notices[-1]


def test_a_rematch_leaves_out_those_who_left_or_sit_out_and_takes_latecomers(rig):
    alice, bob, cy, di = rig.seat("Alice", "Bob", "Cy", "Di")
    alice.take("option", "games", "1").take("option", "stakes", "lives").take("start")
    rig.seat("Late")
    di.take("leave")
    assert (di.state.notices[-1], those(alice, "left")) == ("You have left.", ["Di"])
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
    assert (those(bob.come(), "stand_in"), bob.state.offer("back").main) == (["Bob"], True)
    assert those(bob.take("back"), "away") == []
    alice.play("fold")
    assert [player.name for player in store.stats().money.players] == ["Alice"]
    assert (recent(store, "Bob"), recent(store, "alice")) == ([], alice.records)


def test_a_slow_player_is_away_until_they_move(rig, pair):
    alice, bob = pair
    rig.wait(PATIENCE.move)
    assert (those(alice, "away"), "stand_in" in alice.kinds) == (["Bob"], True)
    assert those(bob.play("bet 1"), "away") == []
    rig.wait(PATIENCE.move)
    assert bob.state.offer("stand_in").target == "Alice", "a slow host holds nobody up"


def test_a_result_waits_for_everyone_or_the_countdown(rig, pair):
    alice, bob = pair
    bob.play("bet 1")
    alice.play("fold").take("ready")
    rig.wait(5)
    assert bob.go().come().state.game.number == 2, "nobody waits for a page that has closed"
    alice.play("bet 1")
    bob.play("fold")
    rig.wait(5)
    assert bob.go().come().state.game.next_deal == rig.now + PATIENCE.result - 5
    rig.wait(PATIENCE.result - 5)
    assert bob.state.game.number == 3


def test_one_person_against_computers_is_never_hurried(rig):
    [alice] = rig.seat("Alice")
    alice.take("add", "easy").take("start")
    rig.wait(3600)
    assert those(alice, "away") == []
    alice.play("fold")
    rig.wait(3600)
    assert (alice.state.game.number, alice.state.game.next_deal) == (1, None)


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
    assert "Phone" in giver.state.offer("hand_over").confirm
    giver.take("hand_over", "Alice", "Phone")
    assert (new.state.you, new.view.hand) == ("Alice", hand)
    old = old if old_phone_works else old.come()
    assert (old.view.hand, "moved to another page" in old.state.notices[-1]) == ((), True)


@pytest.mark.parametrize("given_by_its_holder", [True, False])
def test_moves_count_for_a_name_only_if_its_holder_gave_the_seat(rig, store, given_by_its_holder):
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("option", "games", "1").take("start")
    [cy] = rig.seat("Cy")
    if not given_by_its_holder:
        bob.go()
    (bob if given_by_its_holder else alice).take("hand_over", "Bob", "Cy")
    cy.play("bet 5")
    alice.play("fold")
    assert (store.stats().games, store.stats("Bob").games) == (1, given_by_its_holder)
    assert len(store.own_stats("Alice", None).money.players) == 1 + given_by_its_holder
    assert alice.take("rematch").match.setup.names[1] == ("Bob" if given_by_its_holder else "Cy")


def test_a_match_that_is_ended_in_its_first_game_is_not_left_to_go_on(rig, store):
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("start")
    bob.play("bet 5")
    assert store.history(unfinished=True)
    alice.take("end")
    assert not store.history(unfinished=True)


def test_a_tenth_person_is_told_that_there_is_no_seat(rig):
    host, *_, tenth = rig.seat(*"ABCDEFGHIJ")
    assert host.state.offer("start").label == "Deal for 9"
    assert "none for you" in tenth.state.notices[-1]
    host.take("start")
    assert "none for you" in tenth.state.notices[-1]
    assert "none for you" in rig.open(key="a visitor").state.notices[-1]


def test_everyone_is_told_when_the_host_ends_a_match(pair):
    alice, bob = pair
    assert "end" not in bob.kinds
    assert alice.state.offer("end").confirm == "End the match for Alice and Bob?"
    alice.take("end")
    assert (bob.state.game, bob.state.notices[-1]) == (None, ENDED)


def test_a_refused_option_or_name_changes_nothing(rig):
    [alice] = rig.seat("Alice")
    before = alice.state
    for option, text, cause in (
        ("ante", "-1", "Ante must be"),
        ("betting", "none", "ante must be 1"),
    ):
        with pytest.raises(Refused, match=cause):
            alice.take("option", option, text)
    with pytest.raises(Refused) as refusal:
        rig.open(key="other").take("sit", value="ALICE")
    assert (refusal.value.suggestion, alice.state) == ("ALICE 2", before)


def test_nobody_else_sees_a_pick_up_or_may_move_for_a_seat(rig, pair):
    alice, bob = pair
    watcher = rig.open()
    bob.play("bet 1")
    before = alice.play("call").state, watcher.state
    bob.play("take")
    assert (alice.state, watcher.state) == before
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
    assert ann.take("ready").state.game.number == 2


def test_a_silent_host_can_be_replaced_in_the_lobby_and_stays_replaced(rig):
    alice, bob = rig.seat("Alice", "Bob")
    rig.wait(PATIENCE.move - 1)
    alice.take("add", "easy")
    rig.wait(PATIENCE.move - 1)
    assert "take_charge" not in bob.kinds, "a host who is arranging things is not silent"
    rig.wait(1)
    bob.take("take_charge")
    assert "Bob has taken charge" in alice.state.notices[-1]
    bob.take("start").take("end").take("remove", "Alice")
    assert (those(bob, "host"), alice.state.you) == (["Bob"], None)


def test_a_stand_in_stays_through_a_rematch_and_a_change_of_rules(rig):
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("option", "games", "1").take("start")
    bob.play("bet 100")
    rig.wait(PATIENCE.move)
    bob.take("stand_in", "Alice").play_out()
    assert bob.take("rematch").view.legal.actions or bob.view.outcome
    bob.play_out().take("lobby")
    assert (those(bob, "host"), "start" in bob.kinds) == (["Bob"], True)
    assert those(alice.take("back"), "host") == ["Alice"]


@pytest.mark.parametrize("others", [["Bob"], []])
@pytest.mark.parametrize("act", [("back",), ("sit", "", "ALICE")])
def test_someone_who_left_has_their_seat_back_on_the_same_browser(rig, store, others, act):
    alice, *_ = rig.seat("Alice", *others)
    hand = alice.take("add", "easy").take("start").view.hand
    alice.take("leave").go()
    rig = Rig(tables.reopen(store, "table", None))
    with pytest.raises(Refused, match="already"):
        rig.open(key="a stranger").take("sit", value="Alice")
    back = rig.open(key="alice").take(*act)
    assert (back.state.you, back.view.hand, those(back, "stand_in")) == ("Alice", hand, [])


def test_latecomers_take_the_places_of_computers(rig):
    [alice] = rig.seat("Alice")
    for _ in range(8):
        alice.take("add", "easy")
    alice.take("option", "games", "1").take("start")
    late = rig.seat("Late", "Later")
    assert "dealt in" in late[0].state.notices[-1]
    players = alice.play_out().take("rematch").view.players
    assert (len(players), players[-2:]) == (9, ("Late", "Later"))


def test_a_match_that_is_ended_has_standings_and_a_review_after_a_restart_too(pair, store):
    alice, bob = pair
    bob.play("bet 1")
    alice.play("call")
    bob.play("knock")
    alice.play("stand").take("ready")
    bob.take("ready")
    alice.play("bet 50").take("end")
    again = Rig(tables.reopen(store, "table", None)).open(key="bob")
    for screen in (bob, again):
        final = [(each.name, each.chips) for each in screen.state.game.final]
        assert (final, "review" in screen.kinds) == ([("Bob", "$101"), ("Alice", "$99")], True)
    assert (store.history()[0].over, store.stats().games) == (True, 1)


def test_a_seat_moves_to_a_new_phone_in_the_lobby(rig):
    old, bob, new = rig.seat("Alice", "Bob", "Phone")
    assert [each.value for each in bob.state.offers if each.kind == "hand_over"] == ["Phone"]
    old.take("hand_over", "Alice", "Phone")
    assert (new.state.you, those(new, "host"), old.state.you) == ("Alice", ["Alice"], None)


def test_people_on_one_device_see_a_hand_only_after_taking_it_and_are_not_hurried(rig):
    [device] = rig.seat("Alice")
    device.take("add_person").take("start")
    rig.wait(3600)
    assert (device.view.hand, those(device, "away")) == ((), [])
    assert device.take("look", "Bob").view.hand == BOB_WINS[0:6:2]
    assert device.play("bet 5").view.hand == ()
    assert device.take("look", "Alice").play("fold").take("ready").state.game.number == 2


def test_a_host_stacks_the_deck_for_everyone_to_know_and_it_outlasts_a_restart(store):
    alice, bob = Rig(tables.open_lobby(store, "table")).seat("Alice", "Bob")
    stack = lambda text: alice.take("deck", value=b64encode(text.encode("utf-16")).decode())
    assert "line 1" in stack("AS AS").state.notices[-1]
    assert "100 decks at most" in stack("\n---\n".join(["AS"] * 101)).state.notices[-1]
    assert bob.state.flags == ()
    stack("AS KH 8S QD KC JC")
    assert ["stacked" in notice for notice in bob.state.notices] == [True, False]
    rig = Rig(tables.reopen(store, "table", None))
    alice, bob = rig.open(key="alice"), rig.open(key="bob")
    alice.take("start")
    assert [str(card) for card in bob.view.hand] == ["AS", "8S", "KC"]


def test_choosing_the_preset_that_is_lit_keeps_single_rules(rig):
    [alice] = rig.seat("Alice")
    alice.take("option", "preset", "quick").take("option", "knock_min", "20")
    for preset, least in (("quick", "20"), ("pub", "0")):
        options = alice.take("option", "preset", preset).state.options
        assert {each.name: each.value for each in options}["knock_min"] == least


@pytest.fixture
def stood_in_for(rig):
    """Alice's and Bob's screens after a match in which his closed and the computer finished."""
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("option", "games", "1").take("add", "easy").take("start")
    bob.go()
    alice.take("stand_in", "Bob").play_out()
    return alice, bob


def test_a_stand_in_keeps_the_seat_through_a_rematch(stood_in_for):
    alice, bob = stood_in_for
    assert not alice.state.offer("rematch").confirm
    assert alice.take("rematch").view.players == ("Alice", "Bob", "Carol")
    assert "The computer is playing for you." in bob.come().state.notices
    assert bob.take("back").view.seat == 1
    assert not bob.state.members[1].stand_in


def test_the_host_can_remove_someone_who_has_not_come_back(stood_in_for):
    alice, bob = stood_in_for
    assert alice.take("remove", "Bob").take("rematch").view.players == ("Alice", "Carol")
    assert bob.come().state.notices[-1] == "Alice has removed you from the table."
    assert "back" not in bob.kinds


def test_someone_who_left_is_named_before_a_rematch_without_them(stood_in_for):
    alice, bob = stood_in_for
    bob.come().take("leave")
    assert alice.state.offer("rematch").confirm == "Deal without Bob, who left?"
    alice.take("rematch")
    assert ("back" not in bob.kinds, bob.state.notices[-1]) == (True, "You have left.")


def test_how_a_deck_file_was_read_is_told(rig):
    [alice] = rig.seat("Alice")
    told = alice.take("deck", value=b64encode(b"My deck\nAS KH").decode()).state.notices[-1]
    assert "Skipped line 1" in told
    assert "Added 50" in told


def test_a_host_who_waits_alone_for_the_first_friend_is_not_silent(rig):
    rig.seat("Alice")
    rig.wait(300)
    [bob] = rig.seat("Bob")
    rig.wait(44)
    assert "take_charge" not in bob.kinds
    rig.wait(1)
    assert "take_charge" in bob.kinds
