"""Screens go by data: they can play in any words, and show an offer of a kind that is new to them.

The page's half of this is in page/test_play.py.
"""

import re

import pytest
from rigs import BOB_DRAWS_31, BOB_WINS
from strange import PLACES, nonsense, speak_nonsense, with_a_new_offer

from tests.terminal.app.driver import at_the_app, in_a_loop, table_of
from tests.terminal.prompts.conftest import command, deck  # noqa: F401


def test_the_prompts_play_a_match_in_nonsense(command, deck, monkeypatch, store):  # noqa: F811
    speak_nonsense(monkeypatch)
    lines = ["bet 100", "call", "take", "undo", "knock", "stand", "2", "", "c", "1", "quit"]
    options = "--players", "Alice,Bob", "--open-hands", *deck(BOB_WINS)
    shown = command(*options, lines=lines, typed=True)
    assert nonsense("Bob wins the match after 1 game.") in shown
    assert shown.count("which is all you have") == 1
    assert not re.findall("Sorry.*", shown)
    assert [match.over for match in store.history()] == [False, True]


@in_a_loop
async def test_the_app_plays_a_match_in_nonsense(monkeypatch):
    speak_nonsense(monkeypatch)
    table = table_of(None, decks=(BOB_DRAWS_31,))
    async with at_the_app(table, size=(120, 32)) as user:
        await user.press("v", "m", "b")
        await user.sees(nonsense("That is all your money, $100. Go all in?"))
        await user.press("y", "v", "c", "y", "v", "t", "escape", "t", "3")
        await user.sees(nonsense("Bob makes 31!"))
        await user.press("a", "e")
        await user.sees("Leave all the same?")
    assert table.match.setup.dealer == 1


@pytest.mark.parametrize("place", PLACES)
def test_the_prompts_take_an_offer_of_a_new_kind(command, deck, monkeypatch, place):  # noqa: F811
    taken = with_a_new_offer(monkeypatch, place)
    shown = command("--players", "Al,Bo:caller", *deck(BOB_WINS), lines=["help", "dance"])
    assert (taken, "Do a jig" in shown) == (["dance"], True)


@pytest.mark.parametrize("place", PLACES)
@in_a_loop
async def test_the_app_takes_an_offer_of_a_new_kind(monkeypatch, place):
    taken = with_a_new_offer(monkeypatch, place)
    async with at_the_app(table_of(None, "Bob:easy,Alice", decks=(BOB_WINS,))) as user:
        if place == "menu":
            await user.click("Other")
        await user.click("Do a jig")
        await user.click("Yes")
    assert taken == ["dance"]
