"""The first screen: a quick game, or anything else."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual import work
from textual.geometry import Region, Size

from thirtyone import practice
from thirtyone.driver import thread_for
from thirtyone.engine import NAMES, PRESETS, Card, ChosenOptions, Player, Setup
from thirtyone.store import MatchSummary, StoreError
from thirtyone.table import Table, read_stats, resume, start
from thirtyone.words.narration import listed
from thirtyone.words.rules import how_to_play, options_in_force

from . import palette, reports
from .bar import Button, draw_buttons
from .base import SitDown
from .canvas import Canvas, wrap
from .cards import LARGE, draw_face
from .menu import Menu

_NAME = (
    "▀▀█▀▀ █   █ █ █▀▀▀▄ ▀▀█▀▀ █   █     ▄▀▀▀▄ █▄  █ █▀▀▀▀",
    "  █   █▀▀▀█ █ █▄▄▄▀   █    ▀▄▀  ▄▄▄ █   █ █ █ █ █▄▄▄ ",
    "  █   █   █ █ █  ▀▄   █     █       ▀▄▄▄▀ █  ▀█ █▄▄▄▄",
)
_PLAIN_NAME = ("", "T H I R T Y - O N E")
_HAND = tuple(map(Card.parse, ("AH", "KH", "10H")))
_PANEL = Size(68, 20)
_PRACTICE_KEYS = {"learn": "l", "ladder": "a", "daily": "d", "puzzles": "z"}
_MOTTO = "Three cards. One suit. Knock when you dare."
_WELCOME = "New to Thirty-One? Press l to learn it in three minutes."


class StartScreen(Menu):
    def __init__(self, problem: str = "") -> None:
        super().__init__()
        self._problem = problem
        self._unfinished: MatchSummary | None = None
        self._newcomer = False

    @work
    async def on_mount(self) -> None:
        if store := self.shell.store:
            with suppress(StoreError):  # The table warns of a bad store when it first saves.
                self._unfinished = await thread_for("read").run(store.latest_unfinished)
                self._newcomer = await thread_for("read").run(partial(practice.offer_lesson, store))
        self.redraw()

    def say(self, problem: str) -> None:
        self._problem = problem
        self.redraw()

    def prompt(self) -> tuple[str, list[Button]]:
        return "", [*self.rows(), *self._pages()]

    def rows(self) -> list[Button]:
        store, saved, memory = self.shell.store, self._unfinished, self.shell.memory

        def table(key: str, label: str, about: str, make: Callable[[], Table]) -> Button:
            return Button(key, label, lambda: self.sit_down(lambda: SitDown(make())), about=about)

        def practise(name: str) -> Table:
            return practice.open_table(name, practice.last_player(store), store)

        about = f"Against {memory['level']}. {PRESETS[memory['preset']].about}"
        rows = [table("p", "Play a quick game", about, self._quick_game)]
        if store and saved:
            label, about = f"Resume: {listed(saved.setup.names)}", f"Go on with match {saved.id}."
            rows.append(table("r", label, about, partial(resume, store, saved.id)))
        about = "Choose the game, the players and the house rules."
        rows.append(Button("n", "New match, your own way", self._set_up, about=about))
        return rows + [
            table(_PRACTICE_KEYS[name], title, about, partial(practise, name))
            for name, (title, about) in practice.MENU.items()
        ]

    def _pages(self) -> list[Button]:
        words = how_to_play(self._setup.rules), options_in_force(self._setup)
        rules = lambda: self.app.push_screen(reports.Report(reports.rules(*words)))
        return [
            Button("?", "How to play", rules),
            Button("i", "Statistics", self._statistics),
            Button("h", "History", self._history),
            Button("q", "Quit", self.app.exit),
        ]

    @property
    def _setup(self) -> Setup:
        return ChosenOptions({"preset": self.shell.memory["preset"]}).setup

    def _quick_game(self) -> Table:
        players = Player(NAMES[0]), Player(NAMES[1], self.shell.memory["level"])
        return start(replace(self._setup, players=tuple(players)), self.shell.store)

    def _statistics(self) -> None:
        shell = self.shell
        shell.push_screen(report := reports.Report(reports.statistics(None, ascii=shell.ascii)))
        thread_for("read").run(partial(read_stats, shell.store)).add_done_callback(
            lambda sheet: report.fill(reports.statistics(sheet.result(), ascii=shell.ascii))
        )

    # Forms and lists take a while to import, which the first frame should not wait for.

    def _set_up(self) -> None:
        from .form import SetupScreen

        self.app.push_screen(SetupScreen())

    def _history(self) -> None:
        from .history import HistoryScreen

        self.app.push_screen(HistoryScreen())

    def draw(self, size: Size) -> Canvas:
        canvas, outlines = self.cloth(size), self.shell.outlines
        x, y = (size.width - _PANEL.width) // 2, (size.height - _PANEL.height) // 2
        self.draw_words(canvas, y, _PLAIN_NAME if outlines else _NAME, palette.BRIGHT)
        motto, style = (_WELCOME, palette.LIT) if self._newcomer else (_MOTTO, palette.PRINTED)
        self.draw_words(canvas, y + 4, [motto], style)
        canvas.link(Region(x, y + 4, _PANEL.width, self._newcomer), _PRACTICE_KEYS["learn"])
        for n, card in enumerate(_HAND):
            area = Region(x + 1 + n * (LARGE.width + 1), y + 7 - n % 2, *LARGE)
            draw_face(canvas, area, card, outlines=outlines)
        self.draw_rows(canvas, x + 33, y + 6, 35)
        lines = wrap(self._problem or self.chosen.about, _PANEL.width)[:3]
        style = palette.WARNING if self._problem else palette.TEXT
        self.draw_words(canvas, y + 16, lines, style)
        pages = Region(x, y + _PANEL.height - 1, _PANEL.width, 1)
        draw_buttons(canvas, pages, self._pages(), outlines=outlines)
        return canvas
