"""Playing at the table: moves, pace, the result, the coach and leaving."""

import threading

import pytest
from app_driver import at_the_app, in_a_loop
from support import cards, play, stacked
from tables import BOB_DRAWS_31, BOB_WINS, DEALT_31, SPLIT, start

from thirtyone.engine import Rules
from thirtyone.table.old import BotFailed, Overtaken, Table

ALICE_FIRST = "Bob:easy,Alice"
"""Seat 0 deals, so Alice is dealt first and opens the betting."""


def moves(table):
    return [str(event.move) for event in table.view(None).events if event.move]


def alice_to_bet(store=None, **options):
    return start(store, ALICE_FIRST, decks=(BOB_WINS,), **options)


def alice_to_draw(deck=BOB_WINS, **options):
    return play(start(None, ALICE_FIRST, decks=(deck,), **options), "bet 5,call")


@pytest.mark.parametrize("by", ["key", "mouse"])
@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("Alice,Bob:medium", {"chips": 4}),
        ("Alice,Bob,Cy:easy", {"chips": 1, "rules": Rules(stakes="lives")}),
    ],
)
@in_a_loop
async def test_a_whole_match(store, by, players, options):
    table = start(store, players, seed=4, games=3, **options)
    keys = {
        "Next game": "enter",
        "to see your cards": "v",
        "Yes, all in": "y",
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
        await user.sees("wins the match", "The match is over")
        await (user.press("enter") if by == "key" else user.click("Summary"))
        await user.sees("Wins by hand value")
    assert store.find(table.match_id).over
    assert store.stats().games == table.number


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
    table = play(start(None, decks=(BOB_WINS,)), "bet 5")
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
    table = start(None, decks=(BOB_WINS,), chips=1)
    async with at_the_app(table) as user:
        await user.press(*"vbvcyvkvn")
        await user.sees("Bob wins the match!")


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
    table = play(start(None, decks=(SPLIT,)), "bet 5,call,knock")
    async with at_the_app(table, size=(120, 40)) as user:
        await user.sees("Bob KNOCKED! Last turns")
        user.app.speed = "slow"
        frames = []
        user.app.post_display_hook = lambda: frames.append(user.words)
        await user.press("v", "n", "space")
        await user.sees("Bob and Alice split the pot", "Alice and Bob split the pot")
        assert len(user.face_up(cards("AS 8S 2H AD 8D 3H"))) == 6
        assert any("Cards on the table" in frame and "$95" in frame for frame in frames)


@in_a_loop
async def test_a_dealt_31_is_explained():
    async with at_the_app(start(None, "Alice,Bob:easy", decks=(DEALT_31,))) as user:
        await user.sees("Bob is dealt 31!")
        assert "nothing in the pot" in user.words
        await user.press("enter")
        await user.sees("The file's decks are used up")


@in_a_loop
async def test_the_screen_answers_while_the_computer_thinks(monkeypatch):
    table, done = start(None, "Alice,Bob:easy", decks=(BOB_WINS,)), threading.Event()
    think = table.think
    monkeypatch.setattr(table, "think", lambda: done.wait() and think())
    async with at_the_app(table) as user:
        await user.press("x")
        await user.sees("speed: slow")
        await user.press("c", "b", "space")
        assert "Bob is thinking" in user.screen
        assert moves(table) == []
        done.set()
        await user.sees("Call $")


@in_a_loop
async def test_a_hint_is_the_coachs_and_changes_nothing():
    table = alice_to_draw()
    async with at_the_app(table) as user:
        await user.press("h")
        await user.sees(table.hint(1).text)
        assert moves(table) == ["bet 5", "call"]
        await user.press("s")
        assert table.hint(1).text not in user.words
        assert "esc to close" not in user.screen


@pytest.mark.parametrize("hints", [False, True])
@in_a_loop
async def test_several_people_get_hints_only_if_agreed(hints):
    async with at_the_app(start(None, decks=(BOB_WINS,), hints=hints)) as user:
        await user.sees("Rules")
        await user.press("v", "h")
        assert ("Hint" in user.screen) == hints


@in_a_loop
async def test_the_review_is_offered_after_each_game_and_the_match():
    table = start(None, decks=(BOB_WINS, BOB_WINS), games=2)
    async with at_the_app(play(table, "bet 5,fold")) as user:
        await user.click("Review game")
        await user.sees("Whose play?")
        await user.press("2")
        await user.sees("Bob's winning chance through the game")
        await user.press("escape", "enter", *"vbvf")
        await user.click("Review match")
        await user.press("1")
        await user.sees("Alice's winning chance through 2 games")
        await user.press("escape", "a")
        await user.sees("Game 1 of 2")


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+d"])
@in_a_loop
async def test_leaving_keeps_the_match(store, key):
    table = play(start(store, decks=(BOB_WINS,)), "bet 5,call")
    async with at_the_app(table, store) as user:
        await user.press("v", "s", key)
        assert user.app.return_code == 0
    assert moves(Table.resume(store)) == ["bet 5", "call", "stock"]


@in_a_loop
async def test_leaving_an_unsaved_match_asks_first():
    async with at_the_app(alice_to_bet()) as user:
        await user.press("q")
        await user.sees("This match is not saved")
        await user.press("escape")
        await user.sees("Bet $1")
        await user.press("e", "y")
        await user.sees("Play a quick game")


@in_a_loop
async def test_a_match_moved_on_elsewhere_stops_with_the_reason(store):
    async with at_the_app(alice_to_bet(store), store) as user:
        play(Table.resume(store), "bet 7")
        await user.press("b")
    assert isinstance(user.app.return_value, Overtaken)


@in_a_loop
async def test_a_failing_bot_stops_the_match_with_the_reason(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("class Bad:\n  def __init__(self, seed): pass\n  def choose(self, view): 1/0\n")
    table = start(None, f"Bob:{bot}:Bad,Alice", decks=(stacked("2C 3D 9H", "AS 8S KH"),))
    async with at_the_app(table) as user:
        user.app.simulate_key("b")
        await user.sees("Bob is thinking")
        await user.app.workers.wait_for_complete()
    assert isinstance(user.app.return_value, BotFailed)
