"""Everything fits, at any size and with any names, in ASCII and without colour."""

from itertools import combinations

import pytest
from rich.cells import cell_len
from rigs import BOB_WINS, TO_SHOWDOWN, one_game, start
from support import ODD_NAMES
from textual.geometry import Size

from tests.terminal.app.driver import at_the_app, in_a_loop, moves, strips, table_of
from thirtyone.engine import SEATS
from thirtyone.terminal.app.layout import arrange

NINE = [*ODD_NAMES, "W" * 20, "明" * 20]


@pytest.mark.parametrize("players", SEATS)
def test_nothing_on_the_felt_overlaps_or_falls_off(players):
    for width in (*range(52, 130, 4), 79, 81, 200, 400):
        for height in (*range(17, 50), 100):
            felt = Size(width, height)
            layout = arrange(felt, players)
            areas = [area for spot in layout.spots for area in (spot.plate, spot.hand, spot.note)]
            areas += [layout.middle, layout.score]
            assert all(felt.region.contains_region(area) for area in areas), felt
            assert not any(a.intersection(b).area for a, b in combinations(areas, 2)), felt
            assert layout.middle.height >= layout.pile.height, felt


@in_a_loop
async def test_nine_odd_names_fit_and_survive_resizing():
    table = table_of(None, ",".join(NINE), "bet 3,call,fold,raise 12", seed=1)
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
    table = table_of(None, moves="bet 123456789", decks=(BOB_WINS,), chips=10**9)
    async with at_the_app(table) as user:
        await user.press("v")
        for text in ("$876.5M", "Call $123,456,789", "Raise to $123,456,790", "m most"):
            assert text in user.screen


@in_a_loop
async def test_a_small_window_asks_for_room_and_takes_no_moves():
    table = table_of(None, "Bob:easy,Alice", decks=(BOB_WINS,))
    async with at_the_app(table, size=(60, 20)) as user:
        for size in ((79, 24), (1, 1), (80, 23)):
            await user.pilot.resize_terminal(*size)
            await user.press("b")
        await user.sees("at least 80 by 24; it is 80 by 23")
        assert moves(table) == []
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Bet $1")


async def tour(user):
    """Visit every screen, and yield at each."""
    for keys, text in [
        ([], "Play the computer"),
        (["n"], "House rules"),
        (["escape", "escape", "i"], "Wins by hand value"),
        (["escape", "h"], "Match 1"),
        (["down", "enter"], "Replay of"),
        (["end"], "wins the pot"),
        (["escape", "escape", "a"], "The Novice"),
        (["e"], "Resume"),
        (["l"], "The aim is"),
        (["e"], "Resume"),
        (["r"], "Pass the keyboard"),
        (["v", "s", "left"], "keeps"),
    ]:
        await user.press(*keys)
        await user.sees(text)
        yield


@in_a_loop
async def test_ascii_and_no_color_on_every_screen(store, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    start(store, decks=(BOB_WINS,)).play("bet 5,call,knock")
    async with at_the_app(store=store, ascii=True, size=(120, 32)) as user:
        async for _ in tour(user):
            assert user.screen.isascii()
            assert "??" not in user.screen
            styles = [style for strip in strips(user.app) for _, style, _ in strip if style]
            assert not any(style.color or style.bgcolor for style in styles)
        assert "9H" in user.screen
