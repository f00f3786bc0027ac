"""The first screen: a quick game, or anything else."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size

from thirtyone.engine import STANDARD, Card
from thirtyone.engine.setup import Setup, SetupError, default_players
from thirtyone.store import SavedMatch, StoreError
from thirtyone.table.old import Table
from thirtyone.words import narration

from . import palette, reports
from .base import Page
from .canvas import Canvas, Picture, clip, wrap
from .cards import LARGE, draw_face
from .cloth import bare_table
from .decision import Offer

_NAME = (
    "▀▀█▀▀ █   █ █ █▀▀▀▄ ▀▀█▀▀ █   █     ▄▀▀▀▄ █▄  █ █▀▀▀▀",
    "  █   █▀▀▀█ █ █▄▄▄▀   █    ▀▄▀  ▄▄▄ █   █ █ █ █ █▄▄▄ ",
    "  █   █   █ █ █  ▀▄   █     █       ▀▄▄▄▀ █  ▀█ █▄▄▄▄",
)
_HAND = tuple(map(Card.parse, ("AH", "KH", "10H")))
_PANEL = Size(68, 18)


class StartScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._offers: list[Offer] = []
        self._cursor = 0
        self._problem = ""

    def compose(self) -> ComposeResult:
        unfinished = None
        if self.room.store:
            with suppress(StoreError):  # The table warns of a bad store when it first saves.
                unfinished = self.room.store.latest_unfinished()
        self._offers = self._menu(unfinished)
        yield Picture(self._draw, id="start")

    def _menu(self, unfinished: SavedMatch | None) -> list[Offer]:
        def page(make: Callable[[], Page]) -> Callable[[], object]:
            return lambda: self.app.push_screen(make())

        offers = [Offer("p", "Play a quick game", self._quick_game)]
        if unfinished:
            label = f"Resume: {narration.listed(unfinished.setup.names)}"
            offers.append(Offer("r", label, partial(self._resume, unfinished.id)))
        return [
            *offers,
            Offer("n", "New match, your own way", page(_set_up)),
            Offer("i", "Statistics", page(partial(reports.statistics, self.room.store))),
            Offer("h", "History and replays", page(_history)),
            Offer("?", "How to play", page(partial(reports.rules, STANDARD))),
            Offer("q", "Quit", self.app.exit),
        ]

    def _quick_game(self) -> None:
        self.sit_down(Table.start(Setup(default_players()), self.room.store))

    def _resume(self, match_id: int) -> None:
        assert self.room.store
        try:
            self.sit_down(Table.resume(self.room.store, match_id))
        except (StoreError, SetupError) as error:
            self._problem = f"That match cannot go on: {error}."

    def on_key(self, event: events.Key) -> None:
        self._press((event.character or "").lower() if event.is_printable else event.key)

    def on_picture_clicked(self, click: Picture.Clicked) -> None:
        self._press(click.key)

    def _press(self, key: str) -> None:
        if not self.listening:
            return
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % len(self._offers)
        for place, offer in enumerate(self._offers):
            if key == offer.key or (key == "enter" and place == self._cursor):
                offer.do()
        self.query_one(Picture).redraw()

    def _draw(self, size: Size) -> Canvas:
        outlines = self.room.outlines
        canvas = bare_table(size, colour=not self.room.no_color)
        x, y = (size.width - _PANEL.width) // 2, (size.height - _PANEL.height) // 2
        panel = Region(x, y, *_PANEL)
        for line, text in enumerate(("", "T H I R T Y - O N E") if outlines else _NAME):
            canvas.centre(panel, line, text, palette.BRIGHT)
        canvas.centre(panel, 4, "Three cards. One suit. Knock when you dare.", palette.PRINTED)
        for n, card in enumerate(_HAND):
            area = Region(x + 1 + n * (LARGE.width + 1), y + 8 - n % 2, *LARGE)
            draw_face(canvas, area, card, outlines=outlines)
        menu = Region(x + 33, y + 7, 35, len(self._offers) + 2)
        canvas.fill(menu, palette.PANEL)
        canvas.frame(menu, palette.BRIGHT)
        for place, offer in enumerate(self._offers):
            row, chosen = Region(menu.x + 1, menu.y + 1 + place, 33, 1), place == self._cursor
            style = palette.LIT if chosen else palette.PANEL
            canvas.fill(row, style)
            mark = "▸" if chosen else " "
            canvas.write(row.x, row.y, f"{mark} {offer.key}", style if chosen else palette.BRIGHT)
            canvas.write(row.x + 5, row.y, clip(offer.label, row.width - 6), style)
            canvas.link(row, offer.key)
        canvas.centre(panel, 17, "Press enter, or a letter, or click", palette.PRINTED)
        for line, text in enumerate(wrap(self._problem, _PANEL.width - 8)[:3], 17):
            canvas.centre(panel, line, f" {text} ", palette.WARNING)
        return canvas


# Forms and lists take a while to import, which the first frame should not wait for.


def _set_up() -> Page:
    from .form import SetupScreen

    return SetupScreen()


def _history() -> Page:
    from .history import HistoryScreen

    return HistoryScreen()
