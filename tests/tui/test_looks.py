"""Everything fits, at any size and with any names, in ASCII and without colour."""

from itertools import combinations

import pytest
from app_driver import at_the_app, in_a_loop, strips
from rich.cells import cell_len
from support import ODD_NAMES, play
from tables import BOB_WINS, TO_SHOWDOWN, one_game, start
from textual.geometry import Size

from thirtyone.engine import SEATS
from thirtyone.tui.seating import arrange

NINE = [*ODD_NAMES, "W" * 20, "明" * 20]


@pytest.mark.parametrize("players", SEATS)
def test_nothing_on_the_felt_overlaps_or_falls_off(players):
    for width in (*range(80, 130, 3), 200, 400):
        for height in (*range(17, 50), 100):
            felt = Size(width, height)
            seating = arrange(felt, players)
            areas = [area for spot in seating.spots for area in (spot.plate, spot.hand, spot.note)]
            areas += [seating.middle, seating.score]
            assert all(felt.region.contains_region(area) for area in areas), felt
            assert not any(a.intersection(b).area for a, b in combinations(areas, 2)), felt
            assert seating.middle.height >= seating.pile.height, felt


@in_a_loop
async def test_nine_odd_names_fit_and_survive_resizing():
    table = play(start(None, ",".join(NINE), seed=1), "bet 3,call,fold,raise 12")
    async with at_the_app(table) as user:
        await user.press("v")
        for size in ((80, 24), (120, 40), (200, 25), (81, 60), (80, 24)):
            await user.pilot.resize_terminal(*size)
            await user.sees("Call $12")
            assert [cell_len(line) for line in user.lines] == [size[0]] * size[1]
            for text in (
                *ODD_NAMES,
                "W" * 12,
                "明" * 6,
                "folded",
                "to move",
                "$88",
                "● $12",
                " D ",
            ):
                assert text in user.screen, (size, text)


@in_a_loop
async def test_the_largest_sums_fit():
    table = play(start(None, decks=(BOB_WINS,), chips=10**9), "bet 123456789")
    async with at_the_app(table) as user:
        await user.press("v")
        for text in ("$876.5M", "Call $123,456,789", "Raise to $123,456,790", "m most"):
            assert text in user.screen


@in_a_loop
async def test_a_small_window_asks_for_room_and_takes_no_moves():
    table = start(None, "Bob:easy,Alice", decks=(BOB_WINS,))
    async with at_the_app(table, size=(60, 20)) as user:
        for size in ((79, 24), (1, 1), (80, 23)):
            await user.pilot.resize_terminal(*size)
            await user.press("b")
        await user.sees("at least 80 by 24; it is 80 by 23")
        assert table.view(None).pot == 0
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Bet $1")


async def tour(user):
    """Visit every screen, and yield at each."""
    for keys, text in [
        ([], "quick game"),
        (["n", "enter"], "House rules"),
        (["escape", "escape", "i"], "Wins by hand value"),
        (["escape", "h"], "Match 1"),
        (["down", "enter", "end"], "wins the pot"),
        (["escape", "escape", "r"], "Pass the keyboard"),
        (["v", "s", "left"], "keeps"),
    ]:
        await user.press(*keys)
        await user.sees(text)
        yield


@in_a_loop
async def test_ascii_and_no_color_on_every_screen(store, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    play(start(store, decks=(BOB_WINS,)), "bet 5,call,knock")
    async with at_the_app(store=store, ascii=True, size=(120, 32)) as user:
        async for _ in tour(user):
            assert user.screen.isascii()
            assert "??" not in user.screen
            styles = [style for strip in strips(user.app) for _, style, _ in strip if style]
            assert not any(style.color or style.bgcolor for style in styles)
        assert "9H" in user.screen
