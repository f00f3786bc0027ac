"""The screens that are a list on the bare felt: the start screen, and a guide's own page."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.style import Style
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.widgets import Footer

from thirtyone import practice
from thirtyone.driver import thread_for
from thirtyone.engine import NAMES, PRESETS, Card, ChosenOptions, Player
from thirtyone.store import MatchSummary, StoreError
from thirtyone.table import Place, Table, read_stats, resume
from thirtyone.terminal.opening import new_match, practise
from thirtyone.words.narration import listed
from thirtyone.words.rules import how_to_play, options_in_force

from . import palette, reports
from .art import LARGE, bare_table, draw_face
from .canvas import Canvas, Picture, clip, wrap
from .screen import Button, Painted, draw_buttons
from .table import LEAVING, TableScreen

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
_WIDTH, _LIST = 66, 40


class Menu(Painted):
    _cursor_key: str | None = None

    @abstractmethod
    def draw(self, size: Size) -> Canvas: ...

    @abstractmethod
    def rows(self) -> Sequence[Button]:
        """Those of the buttons that are in the list."""

    @property
    def chosen(self) -> Button:
        """The row that the arrows have come to, or else the lit one, or else the first."""
        return max(self.rows(), key=lambda row: (row.key == self._cursor_key, row.lit))

    def compose(self) -> ComposeResult:
        yield Picture(self.draw, id="menu")

    def press(self, key: str) -> bool:
        keys = [row.key for row in self.rows()]
        if keys and key in ("up", "down"):
            place = keys.index(self.chosen.key) + (1 if key == "down" else -1)
            self._cursor_key = keys[place % len(keys)]
            return True
        return super().press(self.chosen.key if keys and key == "enter" else key)

    def draw_rows(self, canvas: Canvas, x: int, y: int, width: int) -> int:
        """This and `draw_words` return the next free line."""
        rows, cursor = self.rows(), self.chosen.key
        box = Region(x, y, width, len(rows) + 2)
        canvas.fill(box, palette.PANEL)
        canvas.frame(box, palette.BRIGHT)
        for line, button in enumerate(rows, y + 1):
            row, chosen = Region(x + 1, line, width - 2, 1), button.key == cursor
            style = palette.LIT if chosen else palette.PANEL
            canvas.fill(row, style)
            mark = f"{'▸' if chosen else ' '} {button.key}"
            canvas.write(row.x, row.y, mark, style if chosen else palette.BRIGHT)
            canvas.write(row.x + 5, row.y, clip(button.label, row.width - 6), style)
            canvas.link(row, button.key)
        return box.bottom

    def draw_words(self, canvas: Canvas, y: int, lines: Sequence[str], style: Style) -> int:
        for line, text in enumerate(lines, y):
            canvas.centre(canvas.size.region, line, f" {text} ", style)
        return y + len(lines)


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
            return Button(key, label, partial(self.sit_down, make), about=about)

        about = f"Against {memory['level']}. {PRESETS[memory['preset']].about}"
        rows = [table("p", "Play a quick game", about, self._quick_game)]
        if store and saved:
            label, about = f"Resume: {listed(saved.setup.names)}", f"Go on with match {saved.id}."
            rows.append(table("r", label, about, partial(resume, store, saved.id)))
        about = "Choose the game, the players and the house rules."
        rows.append(Button("n", "New match, your own way", self._set_up, about=about))
        return rows + [
            table(_PRACTICE_KEYS[name], title, about, partial(practise, name, store))
            for name, (title, about) in practice.MENU.items()
        ]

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

    def _quick_game(self) -> Table:
        players = Player(NAMES[0]), Player(NAMES[1], self.shell.memory["level"])
        return new_match(self._choices, players, self.shell.store)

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
        motto, style = (_WELCOME, palette.LIT) if self._newcomer else (_MOTTO, palette.PRINTED)
        self.draw_words(canvas, y + 4, [motto], style)
        canvas.link(Region(x, y + 4, _PANEL.width, self._newcomer), _PRACTICE_KEYS["learn"])
        for n, card in enumerate(_HAND):
            area = Region(x + 1 + n * (LARGE.width + 1), y + 7 - n % 2, *LARGE)
            draw_face(canvas, area, card)
        self.draw_rows(canvas, x + 33, y + 6, 35)
        lines = wrap(self._problem or self.chosen.about, _PANEL.width)[:3]
        style = palette.WARNING if self._problem else palette.TEXT
        self.draw_words(canvas, y + 16, lines, style)
        pages = Region(x, y + _PANEL.height - 1, _PANEL.width, 1)
        draw_buttons(canvas, pages, self._pages())
        return canvas


class GuideScreen(Menu, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer()

    def asking(self) -> tuple[str, list[Button]]:
        numbered = enumerate(self.buttons(self.state.offers_in(Place.NEXT, Place.MENU)), 1)
        return "", [replace(button, key=str(number)) for number, button in numbered]

    def rows(self) -> Sequence[Button]:
        return self.prompt()[1]

    def draw(self, size: Size) -> Canvas:
        canvas, state, rows = bare_table(size, self.shell.look), self.state, self.rows()
        assert state.guide
        says = [*state.guide.says, *self.opened.notes, state.unsaved or "", self.prompt()[0]]
        lines = [line for words in says if words for line in wrap(words, _WIDTH)]
        y = max(1, (size.height - len(lines) - len(rows) - 9) // 2)
        canvas.centre(size.region, y, state.guide.title, palette.BRIGHT)
        y = self.draw_words(canvas, y + 2, lines, palette.TEXT) + 1
        if rows:
            y = self.draw_rows(canvas, (size.width - _LIST) // 2, y, _LIST)
            self.draw_words(canvas, y + 1, wrap(self.chosen.about, _WIDTH), palette.TEXT)
        return canvas
