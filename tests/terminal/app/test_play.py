"""Playing at the table: moves, pace, the result, the coach and leaving."""

import sqlite3
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest
from rigs import BOB_DRAWS_31, BOB_WINS, DEALT_31, SPLIT, resume
from support import cards, stacked

from tests.terminal.app.driver import at_the_app, in_a_loop, moves, table_of
from thirtyone import coach
from thirtyone.bots.easy import Easy
from thirtyone.driver import thread_for
from thirtyone.engine import Rules
from thirtyone.store import Overtaken

ALICE_FIRST = "Bob:easy,Alice"
"""Seat 0 deals, so Alice is dealt first and opens the betting."""


def alice_to_bet(store=None, **options):
    return table_of(store, ALICE_FIRST, decks=(BOB_WINS,), **options)


def alice_to_draw(deck=BOB_WINS, **options):
    return table_of(None, ALICE_FIRST, "bet 5,call", decks=(deck,), **options)


@pytest.mark.parametrize(
    ("by", "players", "options"),
    [
        ("mouse", "Alice,Bob:medium", {"chips": 4}),
        ("key", "Alice,Bob,Cy:easy", {"chips": 1, "rules": Rules(stakes="lives")}),
    ],
)
@in_a_loop
async def test_a_whole_match(store, by, players, options):
    table = table_of(store, players, seed=4, games=3, **options)
    keys = {
        "Next game": "enter",
        "to see your cards": "v",
        "Yes": "y",
        "Bet $": "b",
        "Call $": "c",
        "Stand": "n",
        "keeps": "2",
        "Draw from": "s",
    }
    async with at_the_app(table, store) as user:
        while (label := await user.sees("Play again", *keys)) != "Play again":
            if label == "Draw from" and "Round 2" in user.lines[0] and "Knock" in user.lines[-2]:
                label = "Knock"
            await (user.press(keys.get(label, "k")) if by == "key" else user.click(label))
        await user.sees("Final standings")
        await (user.press("enter") if by == "key" else user.click("Summary"))
        await user.sees("Wins by hand value")
    assert store.find(1).over
    assert store.stats().games == len(table.match.records)


@in_a_loop
async def test_only_legal_moves_are_offered_or_made():
    table = alice_to_bet()
    async with at_the_app(table) as user:
        await user.press(*"fcrstkn", "space", "y")
        assert moves(table) == []
        assert user.lines[-2].split() == ["b", "Bet", "$1"]


@in_a_loop
async def test_bad_amounts_are_refused_with_the_range():
    table = alice_to_bet()
    async with at_the_app(table) as user:
        for typed in ("0", "101", "1.5", "-50", "9" * 40):
            for key in ["l", *typed, "enter", "b"]:
                user.app.simulate_key(key)
            await user.sees(f"${typed[:11]}_ → Choose whole dollars from $1 to $100.")
            await user.press("enter")
            assert moves(table) == []
        await user.press("l", "1", "9", "backspace", "2", "up", "left", "enter")
        assert moves(table)[0] == "bet 16"


@in_a_loop
async def test_a_raise_is_a_total_and_a_second_call_costs_the_difference():
    table = table_of(None, moves="bet 5", decks=(BOB_WINS,))
    async with at_the_app(table) as user:
        await user.press("v", "enter")
        assert moves(table) == ["bet 5"]
        await user.click("p pot $15")
        await user.click("Raise to $15 (costs $15)")
        await user.press("v")
        await user.sees("Call $10")


@in_a_loop
async def test_going_all_in_asks_once():
    table = alice_to_bet()
    async with at_the_app(table) as user:
        await user.press("m", "b")
        await user.sees("That is all your money, $100. Go all in?")
        await user.press("b", "enter", "escape")
        assert moves(table) == []
        await user.press("b", "y")
        assert moves(table)[0] == "bet 100"


@in_a_loop
async def test_play_goes_on_with_the_last_dollar():
    table = table_of(None, decks=(BOB_WINS,), chips=1)
    async with at_the_app(table) as user:
        await user.press(*"vbvcyvkvn")
        await user.sees("Bob wins the match after 1 game.")


@pytest.mark.parametrize("put_back", [False, True])
@in_a_loop
async def test_a_picked_up_discard_can_be_put_down_until_a_card_is_thrown(put_back):
    table = alice_to_draw(rules=Rules(put_back=put_back))
    async with at_the_app(table) as user:
        felt = user.screen.replace("Take 4♦", "")
        y, line = next((y, line) for y, line in enumerate(felt.split("\n")) if "4♦" in line)
        await user.pilot.click(offset=(line.index("4♦"), y))
        await user.sees("K♥ keeps 19")
        assert ("4♦ keeps 19" in user.screen) == put_back
        await user.press("escape")
        await user.sees("Draw from the stock")
        assert moves(table) == ["bet 5", "call"]
        await user.press("t", "right", "right", "enter")
        assert moves(table)[2:4] == ["take", "discard 8S"]


@in_a_loop
async def test_the_score_is_shown_and_a_discard_that_makes_31_is_pointed_out():
    async with at_the_app(alice_to_draw(BOB_DRAWS_31)) as user:
        await user.sees("Your score 21")
        assert "A♠ K♠" in user.screen
        await user.press("t")
        await user.sees("Discard 2♥ to make 31!")
        await user.click("2♥ makes 31")
        await user.sees("Alice wins the pot of $10 with 31, a gain of $5.")


@in_a_loop
async def test_a_knock_is_announced_and_hands_turn_over_before_the_result():
    table = table_of(None, moves="bet 5,call,knock", decks=(SPLIT,))
    async with at_the_app(table, size=(120, 40)) as user:
        await user.sees("Bob KNOCKED! Last turns")
        user.app.memory["pace"] = "slow"
        frames = []
        user.app.post_display_hook = lambda: frames.append(user.words)
        await user.press("v", "n", "space")
        await user.sees("Bob and Alice split the pot", "Alice and Bob split the pot")
        assert len(user.face_up(cards("AS 8S 2H AD 8D 3H"))) == 6
        assert any("Cards on the table" in frame and "$95" in frame for frame in frames)


@in_a_loop
async def test_a_dealt_31_is_explained():
    async with at_the_app(table_of(None, "Alice,Bob:easy", decks=(DEALT_31,))) as user:
        await user.sees("Bob is dealt 31!")
        assert "nothing in the pot" in user.words
        await user.press("enter")
        await user.sees("The file's decks are used up")


@in_a_loop
async def test_the_screen_answers_while_the_computer_thinks(monkeypatch):
    table, done = table_of(None, "Alice,Bob:easy", decks=(BOB_WINS,)), threading.Event()
    think = Easy.choose
    monkeypatch.setattr(Easy, "choose", lambda *view: done.wait(30) and think(*view))
    async with at_the_app(table) as user:
        await user.press("x")
        await user.sees("pace: slow")
        await user.press("c", "b", "space")
        assert "Bob is thinking" in user.screen
        assert moves(table) == []
        done.set()
        await user.sees("Call $")


@in_a_loop
async def test_a_page_that_covers_the_table_pauses_the_computer(monkeypatch):
    table, done = table_of(None, "Alice,Bob:easy", decks=(BOB_WINS,)), threading.Event()
    think = Easy.choose
    monkeypatch.setattr(Easy, "choose", lambda *view: done.wait(30) and think(*view))
    async with at_the_app(table) as user:
        await user.press("i")
        await user.sees("No finished games")
        done.set()
        await thread_for("think").run(list)
        await user.settle()
        assert moves(table) == []
        await user.press("escape")
        await user.sees("Call $")


@in_a_loop
async def test_a_hint_is_the_coachs_for_a_turn_and_for_the_throw(monkeypatch):
    monkeypatch.setattr(
        coach,
        "hint",
        lambda view, rivals: Mock(text=f"Holding {len(view.hand)} [/].", detail="So.", move=None),
    )
    table = alice_to_draw()
    async with at_the_app(table) as user:
        await user.press("h")
        await user.sees("Holding 3 [/].")
        await user.press("w")
        await user.sees("Holding 3 [/]. So.")
        await user.press("t")
        assert "Holding" not in user.screen
        await user.press("h")
        await user.sees("Holding 4 [/].")
        await user.press("escape")
        assert ("Holding" in user.screen, "keeps" in user.screen) == (False, True)
        assert moves(table) == ["bet 5", "call"]


@pytest.mark.parametrize("hints", [False, True])
@in_a_loop
async def test_several_people_get_hints_only_if_agreed(hints):
    async with at_the_app(table_of(None, decks=(BOB_WINS,), hints=hints)) as user:
        await user.sees("Rules")
        await user.press("v", "h")
        assert ("Hint" in user.screen) == hints


@in_a_loop
async def test_no_hint_is_offered_between_games():
    table = table_of(None, "Alice,Bob:easy", "bet 5", decks=(BOB_WINS, BOB_WINS))
    async with at_the_app(table) as user:
        await user.sees("h Hint")
        await user.press("f")
        await user.sees("Next game")
        await user.settle()
        await user.sees("? Rules")
        assert "Hint" not in user.screen
        await user.press("enter")
        await user.sees("h Hint")


@in_a_loop
async def test_the_ante_the_standings_and_a_rematch():
    options = {"rules": Rules(ante=2), "rising_ante": 1, "games": 2, "open_hands": True}
    table = table_of(None, moves="bet 5,fold", decks=(BOB_WINS, SPLIT), **options)
    async with at_the_app(table, size=(120, 40)) as user:
        await user.sees("Game 1 of 2 · Round 1 · Ante $2, doubles in game 2")
        await user.press("enter")
        await user.sees("Ante $4")
        assert "open hands" in user.lines[0]
        assert len(user.face_up(cards("AS 8S 2H AD 8D 3H"))) == 6
        await user.press(*"bckn")
        for text in ("1. Bob $102", "2. Alice $98", "best 19: A♠ 8♠ 2♥", "biggest pot $9"):
            await user.sees(text)
        await user.press("a")
        await user.sees("Bob deals")


@in_a_loop
async def test_the_last_life_is_the_free_ride():
    decks = (DEALT_31, stacked("2C 3D 9H", "AS 8S KH"))
    async with at_the_app(
        table_of(None, chips=4, rules=Rules(stakes="lives"), decks=decks)
    ) as user:
        await user.sees("3 lives")
        await user.press("enter", *"vkvn")
        await user.sees("Alice is on the free ride.")
        assert "free ride" in "".join(user.lines[1:18]).replace("on the free ride", "")


@in_a_loop
async def test_capitals_work_as_small_letters_do(store):
    async with at_the_app(store=store) as user:
        for keys, text in [
            ("H", "No saved matches"),
            ("QI", "No finished games"),
            ("QP", "Call $"),
            ("G", "What has happened"),
            ("QI", "This match"),
            ("QX", "pace: slow"),
            ("H", "esc closes"),
            ("F", "Next game"),
            ("E", "Resume"),
        ]:
            await user.press(*keys)
            await user.sees(text)
        await user.press("Q")
        await user.sees_it_close()


@in_a_loop
async def test_keys_typed_ahead_of_a_save_all_count(store):
    table = table_of(store, decks=(BOB_WINS,))
    async with at_the_app(table, store) as user:
        for key in "v7bvcvs1":
            user.app.simulate_key(key)
        await user.sees("Bob draws from the stock and discards A♠.")


@in_a_loop
async def test_a_locked_store_is_told_of_until_it_has_caught_up(store, monkeypatch):
    monkeypatch.setattr("thirtyone.table.saving.RETRY", 0.05)
    table = table_of(store, decks=(BOB_WINS,))
    async with at_the_app(table, store) as user:
        await thread_for("save").run(list)
        with closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            await user.press(*"vbvc")
            await user.sees("This match is not saved, because")
            assert "not saved" in user.lines[0]
            await user.press("q")
            await user.sees("Leave all the same?")
        await user.press("escape")
        await user.sees("Round 1 stacked deck")
        assert "not saved" not in user.words
    assert moves(resume(store).rig.table) == ["bet 1", "call"]


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+d"])
@in_a_loop
async def test_leaving_keeps_the_match(store, key):
    table = table_of(store, moves="bet 5,call", decks=(BOB_WINS,))
    async with at_the_app(table, store) as user:
        await user.press("v", "s", key)
        await user.sees_it_close()
    assert moves(resume(store).rig.table) == ["bet 5", "call", "stock"]


@in_a_loop
async def test_leaving_an_unsaved_match_asks_first():
    async with at_the_app(alice_to_bet()) as user:
        await user.press("q")
        await user.sees("This match is not saved")
        await user.press("escape")
        await user.sees("Bet $1")
        await user.press("e", "y")
        await user.sees("Play the computer")


@in_a_loop
async def test_a_match_moved_on_elsewhere_stops_with_the_reason(store):
    async with at_the_app(alice_to_bet(store), store) as user:
        await thread_for("save").run(list)
        resume(store).play("bet 7")
        user.app.simulate_key("b")
        await user.sees_it_close()
    assert isinstance(user.app.opened.table.stopped, Overtaken)
