"""The screens round the table: start, set-up, statistics, history and the rules."""

import sqlite3
import threading
from contextlib import closing

import pytest
from external_bots import bot_file
from rigs import BOB_WINS, TO_SHOWDOWN, one_game, start
from support import cards
from textual.widgets import Input

from tests.terminal.app.driver import at_the_app, in_a_loop, margin, table_of
from thirtyone.engine import OPTIONS, PRESETS, Player, Rules
from thirtyone.store.database import Database
from thirtyone.table import computers


async def fill_in(user, **values):
    for name, value in values.items():
        user.app.screen.query_one(f"#{name}").value = value
    await user.pilot.pause(0)


@in_a_loop
async def test_one_key_starts_one_quick_game(store):
    async with at_the_app(store=store) as user:
        assert "Resume" not in user.screen
        for key in "pp":
            user.app.simulate_key(key)
        await user.sees("Your score")
    [saved] = store.history()
    assert saved.setup.players == (Player("Alice"), Player("Bob", "medium"))


@in_a_loop
async def test_resuming_brings_back_the_hand_and_the_log(store):
    start(store, "Bob:caller,Alice", decks=(BOB_WINS,)).play("bet 7")
    async with at_the_app(store=store) as user:
        await user.click("Resume: Game 1 against Bob")
        await user.sees("Alice bets $7.")
        assert user.face_up(cards("AS 8S KH 2C 3D 9H")) == list(cards("AS 8S KH"))


@in_a_loop
async def test_the_start_screen_has_every_unfinished_match_and_what_comes_next(store):
    for rival in "ABCDEF":
        start(store, f"{rival}:caller,Zoë", decks=(BOB_WINS,)).play("bet 7")
    async with at_the_app(store=store) as user:
        await user.sees("Welcome back, Zoë.")
        for text in ("against F", "not played today", "rung 1, The Novice", "150 moves to go"):
            assert text in user.words
        assert "against A" not in user.words
        await user.press("up")
        await user.click("against A")
        await user.sees("A calls $7.")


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
        await user.sees("This match is not saved, because")


@in_a_loop
async def test_setting_up_a_match(store, tmp_path):
    deck = tmp_path / "[deck].txt"
    deck.write_text("My deck\n1 h\n13 spades\n")
    async with at_the_app(store=store) as user:
        await user.press("n")
        fields = {field.id for field in user.app.screen.query("Input, Picker, OptionList")}
        assert fields >= set(OPTIONS)
        await user.press("enter", "right", "down", *"[/]Q")
        await fill_in(user, level1="easy", level2="person", ante="2", put_back="true", games="4")
        await fill_in(user, deck=f"'{deck}' ")
        await user.click("Deal")
        await user.sees("Read 2 cards")
        assert "Skipped line 1 as a title: 'My deck'." in margin(user)
        assert "Added 50 missing cards" in margin(user)
        await user.press("escape")
        await user.sees("Bob bets")
        setup = user.app.opened.table.match.setup
    assert setup.players == (Player("[/]Q"), Player("Bob", "easy"), Player("Carol"))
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
        ("name0", "a\u2028b", "control characters"),
        ("ante", "[/]", "Ante must be a whole number from 0 to 1,000,000,000, not '[/]'"),
        ("chips", "0", "Start with must be a whole number from 1"),
        ("rising_ante", "5", "A rising ante needs an ante"),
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
            await user.settle()
            assert field.has_focus or name == "rising_ante"
            await fill_in(user, **{name: before})
    assert store.history() == []


@in_a_loop
async def test_a_preset_sets_the_options_that_are_folded_beneath_it():
    async with at_the_app(size=(80, 40)) as user:
        await user.press("n")
        assert all(preset.about in user.screen for preset in PRESETS.values())
        assert "Ante" not in user.screen
        await user.click("House rules")
        await user.click("quick")
        user.app.screen.query_one("#preset").focus()
        await user.sees("Ante 2 ")
        assert "Knock penalty" not in user.screen
        await user.press("down")
        await user.sees("Knock penalty")
        assert ("Start with 4" in user.words, "Ante" in user.screen) == (True, False)


@in_a_loop
async def test_the_next_quick_game_has_the_last_preset_level_and_pace(store):
    async with at_the_app(store=store) as user:
        await user.press("n", "down")
        await fill_in(user, level1="easy")
        await user.press("ctrl+s")
        await user.sees("Your score")
        await user.press("x")
    async with at_the_app(store=store) as user:
        await user.press("enter")
        await user.sees("Ante $2, doubles in game 6")
        assert ("pace: slow" in user.screen, "Bob easy" in user.screen) == (True, True)


@pytest.mark.parametrize("note", [[1], {"preset": "poker", "level": "bot.py:Mine", "pace": [0]}])
@in_a_loop
async def test_a_memory_that_makes_no_sense_is_passed_over(store, note):
    store.save_note("app", note)
    async with at_the_app(store=store) as user:
        await user.press("p")
        await user.sees("Bob medium")


@in_a_loop
async def test_history_names_a_damaged_match_and_lists_the_rest(store):
    for _ in range(2):
        one_game(store, BOB_WINS, TO_SHOWDOWN)
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute("UPDATE matches SET setup = 'x' WHERE id = 2")
    async with at_the_app(store=store) as user:
        await user.press("h")
        await user.sees("Not listed: match 2 in")
        await user.sees("Match 1")


@in_a_loop
async def test_neither_the_store_nor_a_users_bot_is_opened_on_the_event_loop(
    store, tmp_path, monkeypatch
):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    bot = bot_file(tmp_path / "bot.py")
    start(store, f"Alice,Bob:{bot}", decks=(BOB_WINS,), games=1).rig.close()
    threads = {"reading": set(), "writing": set(), "load_bot": set()}

    def watch(owner, name):
        def watched(*arguments, **options):
            threads[name].add(threading.current_thread())
            return real(*arguments, **options)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, watched)

    for place in ((Database, "reading"), (Database, "writing"), (computers, "load_bot")):
        watch(*place)
    async with at_the_app(store=store) as user:
        for keys, text in [
            (["i"], "Wins by hand value"),
            (["q", "h"], "Match 1"),
            (["down", "enter"], "Replay of"),
            (["q", "q", "a"], "The Novice"),
            (["e"], "Resume"),
            (["r"], "Call $"),
            (["f", "i"], "This match"),
            (["q", *"xxxx", "a"], "Your score"),
        ]:
            await user.press(*keys)
            await user.sees(text)
    assert all(used and threading.main_thread() not in used for used in threads.values())


@pytest.mark.parametrize(("key", "text"), [("i", "No finished games"), ("h", "No saved matches")])
@in_a_loop
async def test_with_no_games_yet(store, key, text):
    async with at_the_app(store=store) as user:
        await user.press(key)
        await user.sees(text)


@in_a_loop
async def test_statistics_rules_and_log_from_the_table(store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "[/],[Bob]")
    table = table_of(store, "[/],[Bob]", decks=(BOB_WINS,), rules=Rules(knock_min=17))
    async with at_the_app(table, store) as user:
        await user.press("i")
        await user.sees("No finished games")
        await user.press("tab")
        await user.sees("[Bob] 1 1 100.0% +$5")
        await user.press("escape", "question_mark")
        await user.sees("It takes a score of 17 to knock.")
        await user.press("escape", "g")
        await user.sees("[/] deals and turns up 4♦.")


@in_a_loop
async def test_history_replays_finished_games_face_up_and_resumes_the_rest(store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "[/],[Bob]")
    start(store, decks=(BOB_WINS,))
    async with at_the_app(store=store, size=(120, 40)) as user:
        await user.press("h")
        await user.sees("Match 2")
        await user.press("enter")
        await user.sees("no finished game to replay")
        assert "[Bob] wins the match after 1 game." in user.screen
        await user.press("down", "enter")
        await user.sees("Replay of")
        await user.press("right")
        await user.sees("[Bob] bets $5.")
        assert len(user.face_up(cards("AS 8S KH 2C 3D 9H"))) == 6
        await user.press("end", "right", "down")
        await user.sees("[Bob] wins the pot of $10 with 19, a gain of $5.")
        await user.press("escape", "r")
        await user.sees("is over")
        await user.press("up", "r")
        await user.sees("Pass the keyboard to")
