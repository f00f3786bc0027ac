"""The screens round the table: start, set-up, statistics, history and the rules."""

import pytest
from app_driver import at_the_app, in_a_loop
from support import cards, play
from tables import BOB_WINS, TO_SHOWDOWN, one_game, start
from textual.widgets import Input, Select

from thirtyone.engine import HOUSE_RULES, Rules
from thirtyone.engine.setup import Player


async def fill_in(user, **values):
    for name, value in values.items():
        user.app.screen.query_one(f"#{name}").value = value
    await user.pilot.pause(0)


@in_a_loop
async def test_one_key_starts_one_quick_game(store):
    async with at_the_app(store=store) as user:
        assert "Resume" not in user.screen
        for key in ("enter", "p"):
            user.app.simulate_key(key)
        await user.sees("Your score")
    [saved] = store.history()
    assert saved.setup.players == (Player("Alice"), Player("Bob", "medium"))


@in_a_loop
async def test_resuming_brings_back_the_hand_and_the_log(store):
    play(start(store, "Alice,Bob:easy", decks=(BOB_WINS,)), "bet 7")
    async with at_the_app(store=store) as user:
        await user.click("Resume: Alice and Bob")
        await user.sees("Bob bets $7.")
        assert user.face_up(cards("AS 8S KH 2C 3D 9H")) == list(cards("2C 3D 9H"))


@in_a_loop
async def test_a_damaged_store_gets_a_warning_and_play_goes_on(store):
    store.path.parent.mkdir()
    store.path.write_text("This is no database. " * 100)
    async with at_the_app(store=store) as user:
        for key in "ih":
            await user.press(key)
            await user.sees("Saved games cannot be read")
            await user.press("escape")
        await user.press("enter")
        await user.sees("This match is not being saved")


@in_a_loop
async def test_setting_up_a_match(store, tmp_path):
    deck = tmp_path / "[deck].txt"
    deck.write_text("# mine\n1 h\n13 spades\n")
    async with at_the_app(store=store) as user:
        await user.press("n")
        fields = {field.id for field in user.app.screen.query("Input, Select")}
        assert fields >= set(HOUSE_RULES)
        await user.press("enter", "down", "enter", "tab", *"[/]")
        await fill_in(user, level1="easy", level2="person", ante="2", put_back=True, games="4")
        await fill_in(user, deck=f"'{deck}' ")
        await user.click("Deal")
        await user.sees("Bob gets the first card.")
        setup = user.app.table.setup
    assert setup.players == (Player("[/]"), Player("Bob", "easy"), Player("Carol"))
    assert (setup.rules, setup.games) == (Rules(ante=2, put_back=True), 4)
    assert setup.decks[0][:2] == cards("AH KS")


@in_a_loop
async def test_mistakes_are_shown_in_place(store, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("1 h\n[/] h\n")
    mistakes = [
        ("name0", "", "A name cannot be empty"),
        ("name1", "alice", "The name 'alice' is taken"),
        ("name0", "x" * 500, "at most 20 characters, not 500"),
        ("name0", "a\u202eb", "control characters"),
        ("ante", "[/]", "Ante must be a whole number from 0 to 1,000,000,000, not '[/]'"),
        ("chips", "0", "Each starts with must be a whole number from 1"),
        ("deck", str(tmp_path / "none.txt"), "none.txt:"),
        ("deck", str(deck), "line 2"),
    ]
    async with at_the_app(store=store, size=(200, 24)) as user:
        await user.press("n")
        for name, text, cause in mistakes:
            field = user.app.screen.query_one(f"#{name}", Input)
            before = field.value
            await fill_in(user, **{name: text})
            await user.press("ctrl+s")
            await user.sees(cause)
            assert field.has_focus
            await fill_in(user, **{name: before})
    assert store.history() == []


@in_a_loop
async def test_the_form_shows_only_the_rules_that_apply():
    async with at_the_app() as user:
        await user.press("n")
        assert ("Ante" in user.screen, "Knock penalty" in user.screen) == (True, False)
        user.app.screen.query_one("#stakes", Select).value = "lives"
        await user.sees("Knock penalty")
        assert "Ante" not in user.screen


@pytest.mark.parametrize(("key", "text"), [("i", "No finished games"), ("h", "No saved matches")])
@in_a_loop
async def test_with_no_games_yet(store, key, text):
    async with at_the_app(store=store) as user:
        await user.press(key)
        await user.sees(text)


@in_a_loop
async def test_statistics_rules_and_log_from_the_table(store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "[/],[Bob]")
    table = start(store, "[/],[Bob]", decks=(BOB_WINS,), rules=Rules(knock_min=17))
    async with at_the_app(table, store) as user:
        await user.press("i")
        await user.sees("No finished games")
        await user.press("tab")
        await user.sees("[Bob] 1 1 100.0% +$5")
        await user.press("escape", "question_mark")
        await user.sees("Least to knock: 17")
        await user.press("escape", "g")
        await user.sees("[/] deals and turns up 4♦.")


@in_a_loop
async def test_history_replays_finished_games_face_up_and_resumes_the_rest(store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "[/],[Bob]")
    start(store, decks=(BOB_WINS,))
    async with at_the_app(store=store, size=(120, 40)) as user:
        await user.press("h", "enter")
        await user.sees("no finished game to replay")
        assert "[Bob] $105, [/] $95" in user.screen
        await user.press("down", "enter", "right")
        await user.sees("[Bob] bets $5.")
        assert len(user.face_up(cards("AS 8S KH 2C 3D 9H"))) == 6
        await user.press("end", "right", "down")
        await user.sees("[Bob] wins the pot of $10 with 19, a gain of $5.")
        await user.press("escape", "r")
        await user.sees("is over")
        await user.press("up", "r")
        await user.sees("Pass the keyboard to")
