"""The first screen: two ways in for a newcomer, and for anyone else, where they left off."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual import work
from textual.geometry import Region, Size

from thirtyone import practice
from thirtyone.driver import thread_for
from thirtyone.engine import NAMES, PRESETS, Card, ChosenOptions, Player
from thirtyone.engine.players import name_key
from thirtyone.table import Table, read_stats, resume
from thirtyone.terminal.home import exercises, read_home
from thirtyone.terminal.opening import new_match, practise
from thirtyone.terminal.panels import form_report
from thirtyone.words.rules import how_to_play, options_in_force

from . import palette, reports
from .art import LARGE, bare_table, draw_face
from .canvas import Canvas, wrap
from .menus import Menu
from .screen import Button, draw_buttons

_NAME = (
    "▀▀█▀▀ █   █ █ █▀▀▀▄ ▀▀█▀▀ █   █     ▄▀▀▀▄ █▄  █ █▀▀▀▀",
    "  █   █▀▀▀█ █ █▄▄▄▀   █    ▀▄▀  ▄▄▄ █   █ █ █ █ █▄▄▄ ",
    "  █   █   █ █ █  ▀▄   █     █       ▀▄▄▄▀ █  ▀█ █▄▄▄▄",
)
_PLAIN_NAME = ("", "T H I R T Y - O N E")
_HAND = tuple(map(Card.parse, ("AH", "KH", "10H")))
_PANEL = Size(68, 20)
_PRACTICE_KEYS = {"daily": "d", "ladder": "a", "puzzles": "z", "habit": "b", "learn": "l"}
_MOTTO = "Three cards. One suit. Knock when you dare."
_UNFINISHED_FIRST = 3
"""Older matches go to the foot of the list, so that the rest of it stays in sight."""


class StartScreen(Menu):
    def __init__(self, problem: str = "") -> None:
        super().__init__()
        self._problem = problem
        self._home: practice.Home | None = None
        self._read = asyncio.Event()
        self._unfolded = False

    @work
    async def on_mount(self) -> None:
        self._home = await thread_for("read").run(partial(read_home, self.shell.store))
        self._read.set()
        self.redraw()

    async def hear(self, key: str) -> bool:
        await self._read.wait()  # What a key does depends on who is playing.
        return await super().hear(key)

    def say(self, problem: str) -> None:
        self._problem = problem
        self.redraw()

    def prompt(self) -> tuple[str, list[Button]]:
        return "", [*self.rows(), *self._ways(), *self._pages()]

    @property
    def _newcomer(self) -> bool:
        return bool(self._home and self._home.newcomer)

    def rows(self) -> list[Button]:
        if self._unfolded or not self._newcomer:
            return self._ways()
        ways = {row.key: row for row in self._ways()}
        unfold = partial(setattr, self, "_unfolded", True)
        more = Button("m", "More…", unfold, about="Other players and rules, and practice.")
        return [replace(ways["l"], label="Learn"), replace(ways["p"], label="Play"), more]

    def _ways(self) -> list[Button]:
        store, home, memory = self.shell.store, self._home, self.shell.memory

        def table(key: str, make: Callable[[], Table], label: str, about: str, note: str) -> Button:
            return Button(key, label, partial(self.sit_down, make), about=about, note=note)

        about = f"Against {memory['level']}. {PRESETS[memory['preset']].about}"
        if self._newcomer:
            about = f"{practice.FIRST_MATCH['games']} games against the computer, for play money."
        first = [table("p", self._against_computer, "Play the computer", about, "")]
        rest: list[Button] = []
        for n, each in enumerate(home.unfinished if home else (), 1):
            assert store
            words = f"Resume: {each.title}", f"Go on with match {each.match}.", each.standing
            row = table("r" if n == 1 else str(n), partial(resume, store, each.match), *words)
            (first if n <= _UNFINISHED_FIRST else rest).append(row)
        about = "Choose the game, the players and the house rules."
        first.append(Button("n", "New match, your own way", self._set_up, about=about))
        known = exercises(home)
        *rows, lesson = (
            table(key, partial(practise, name, store), *known[name])
            for name, key in _PRACTICE_KEYS.items()
            if name in known
        )
        if home:
            form = home.form
            note = f"{form.figure} in 100" if form.chart else f"{form.needed} moves to go"
            rows.append(Button("f", "Your form", self._form, about=form.summary, note=note))
        return [*first, *rows, lesson, *rest]

    def _pages(self) -> list[Button]:
        return [
            Button("?", "How to play", self._rules),
            Button("i", "Statistics", self._statistics),
            Button("h", "History", self._history),
            Button("q", "Quit", self.app.exit),
        ]

    @property
    def _choices(self) -> ChosenOptions:
        return ChosenOptions({"preset": self.shell.memory["preset"]})

    def _against_computer(self) -> Table:
        name = self._home.name if self._home else NAMES[0]
        rival = next(each for each in NAMES[1:] if name_key(each) != name_key(name))
        choices = ChosenOptions(practice.FIRST_MATCH) if self._newcomer else self._choices
        players = Player(name), Player(rival, self.shell.memory["level"])
        return new_match(choices, players, self.shell.store)

    def _form(self) -> None:
        assert self._home
        page = form_report(self._home.form, self.size.width - 6)
        self.app.push_screen(reports.Report({"Your form": page}))

    def _rules(self) -> None:
        setup = self._choices.setup
        self.app.push_screen(reports.rules(how_to_play(setup.rules), options_in_force(setup)))

    def _statistics(self) -> None:
        self.app.push_screen(report := reports.Report(reports.statistics(None)))
        reading = thread_for("read").run(partial(read_stats, self.shell.store))
        reading.add_done_callback(lambda sheet: report.fill(reports.statistics(sheet.result())))

    # Forms and lists take a while to import, which the first frame should not wait for.

    def _set_up(self) -> None:
        from .form import SetupScreen

        self.app.push_screen(SetupScreen())

    def _history(self) -> None:
        from .history import HistoryScreen

        self.app.push_screen(HistoryScreen())

    def draw(self, size: Size) -> Canvas:
        canvas, outlines = bare_table(size, self.shell.look), self.shell.look.outlines
        x, y = (size.width - _PANEL.width) // 2, (size.height - _PANEL.height) // 2
        self.draw_words(canvas, y, _PLAIN_NAME if outlines else _NAME, palette.BRIGHT)
        if not self._read.is_set():
            return canvas
        if self._home and not self._newcomer:
            self.draw_words(canvas, y + 3, [f"Welcome back, {self._home.name}."], palette.PRINTED)
            self.draw_rows(canvas, Region(x, y + 4, _PANEL.width, 13))
        else:
            self.draw_words(canvas, y + 4, [_MOTTO], palette.PRINTED)
            for n, card in enumerate(_HAND):
                area = Region(x + 1 + n * (LARGE.width + 1), y + 7 - n % 2, *LARGE)
                draw_face(canvas, area, card)
            self.draw_rows(canvas, Region(x + 33, y + 6, 35, 10))
        lines = wrap(self._problem or self.chosen.about, _PANEL.width)[:3]
        style = palette.WARNING if self._problem else palette.TEXT
        self.draw_words(canvas, y + 19 - max(2, len(lines)), lines, style)
        pages = Region(x, y + _PANEL.height - 1, _PANEL.width, 1)
        draw_buttons(canvas, pages, self._pages())
        return canvas
