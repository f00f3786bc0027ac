"""A player at the full-screen app, who knows only what is on the screen."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len

from thirtyone import table as tables
from thirtyone.engine import Move, Setup
from thirtyone.engine.players import parse_players
from thirtyone.terminal.app import ThirtyOne
from thirtyone.words.narration import card_label


def in_a_loop(test):
    """Run an `async` test in an event loop of its own."""

    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def table_of(store, players="Alice,Bob", moves="", **options):
    """A table that nobody has come to yet, after those moves, a computer's included."""
    table = tables.start(Setup(parse_players(players), **options), store)
    for move in filter(None, moves.split(",")):
        table.live.play(Move.parse(move))
    return table


def moves(table):
    return [str(move) for move in table.match.game.moves]


def margin(user):
    """The words beside the table, in a window of 80 columns."""
    return " ".join(" ".join(line[52:] for line in user.lines[1:21]).split())


def strips(app):
    return app.screen._compositor.render_strips()


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in strips(self.app)]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen with its line breaks and frames taken out."""
        return " ".join(re.sub("[─-▟]", " ", self.screen).split())

    async def sees(self, *texts, within=lambda user: user.words):
        """Wait for any of `texts`, and return the first that is there."""
        patience = time.monotonic() + 30
        while time.monotonic() < patience:
            words = within(self)
            for text in texts:
                if text in words:
                    return text
            await asyncio.sleep(0.03)
        raise AssertionError(f"none of {texts} is on the screen:\n{self.screen}")

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self._answered()

    async def _answered(self):
        if self.app.opened and self.app.is_running:
            await self.app.opened.caught_up()
        await self.pilot.pause(0)

    async def click(self, text, times=1):
        """Click on the lowest place where `text` is."""
        await self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        await self.pilot.click(offset=(cell_len(line[: line.rindex(text)]), y), times=times)
        await self._answered()

    async def sees_it_close(self):
        async with asyncio.timeout(30):
            while self.app.return_code is None:
                await asyncio.sleep(0.01)

    async def settle(self):
        """Wait until the app has answered everything that was sent to it."""
        await self.pilot.pause()
        while any(node.message_queue_size for node in (self.app, *self.app.screen_stack)):
            await self.pilot.pause()

    def face_up(self, cards):
        return [card for card in cards if card_label(card) in self.screen]


@asynccontextmanager
async def at_the_app(table=None, store=None, *, size=(80, 24), on_frame=None, **options):
    """`on_frame` is called with the text of every frame that is displayed."""
    app = ThirtyOne(store, table, **{"pace": "instant"} | options)
    if on_frame:
        app.post_display_hook = lambda: on_frame("\n".join(strip.text for strip in strips(app)))
    async with app.run_test(size=size) as pilot:
        while len(app.screen_stack) == 1:  # A table is saved before it is shown.
            await asyncio.sleep(0.01)
        await pilot.pause(0)
        yield User(pilot)
    assert not app.return_code
