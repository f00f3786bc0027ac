"""The kinds of screen, and what they can all count on: the app's settings, and buttons."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec import Struct
from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer

from thirtyone.driver import thread_for
from thirtyone.engine import PRESETS, ParseError, SetupError
from thirtyone.engine.players import DEFAULT_LEVEL, LEVELS
from thirtyone.store import Store, StoreError
from thirtyone.table import PACES, Table, attempt

from . import palette
from .art import bare_table
from .canvas import Canvas, Look, Picture, clip
from .felt import FeltPicture, Scene

_ALLOWED = {"preset": tuple(PRESETS), "level": LEVELS, "pace": tuple(PACES)}
_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_BRAND = " THIRTY-ONE "
_WIDE, _TALL = 116, 32
"""From these sizes the log stands beside the table, and the buttons grow."""
_TIMEOUT = 0.05
"""Moves are saved in the same thread as the memory, and must not wait for it."""


class Shell(App[None]):
    """The app as its screens know it."""

    def __init__(self, store: Store | None, *, ascii: bool, pace: str) -> None:
        super().__init__()
        self.store, self.look = store, Look(not self.no_color, ascii)
        self.memory = {"preset": "standard", "level": DEFAULT_LEVEL, "pace": pace}
        """The last of each, kept from one run to the next."""

    def recall(self) -> None:
        """It reads the store, whose failing is no news here: the table says so when it saves."""
        with suppress(StoreError):
            if self.store and isinstance(note := self.store.note("app"), dict):
                self.memory |= {k: note[k] for k, some in _ALLOWED.items() if note.get(k) in some}

    def remember(self, **changes: str) -> None:
        self.memory |= changes
        if self.store:
            save = partial(self.store.save_note, "app", dict(self.memory), timeout=_TIMEOUT)
            thread_for("save").run(partial(attempt, save))


@dataclass
class GoTo(Message):
    """Asks the app for that table, or with None for the start screen."""

    table: Table | None


class BaseScreen(Screen[None]):
    ALLOW_SELECT = False

    leaving = False
    """Whether another screen is on its way. Keys that were typed ahead must do nothing more."""

    @property
    def shell(self) -> Shell:
        assert isinstance(self.app, Shell)
        return self.app

    @property
    def listening(self) -> bool:
        return self.is_active and not self.leaving

    def say(self, problem: str) -> None:
        """Tell of something that could not be done."""

    def sit_down(self, open_table: Callable[[], Table]) -> None:
        """Go to the table that `open_table` makes, which may read files and load a bot."""

        async def go() -> None:
            try:
                self.post_message(GoTo(await thread_for("read").run(open_table)))
            except (StoreError, SetupError, ParseError) as error:
                self.leaving = False
                self.say(f"That match cannot be played: {str(error).rstrip('.')}.")

        self.leaving = True
        self.run_worker(go())


class Button(Struct, frozen=True):
    """Something that a key, or a click on its label, does now."""

    key: str
    label: str
    do: Callable[[], object]
    lit: bool = False
    about: str = ""
    note: str = ""
    """For the right of its row in a list."""


class Painted(BaseScreen):
    _stale = False

    @abstractmethod
    def prompt(self) -> tuple[str, list[Button]]:
        """What is wanted, and the buttons that answer it."""

    def press(self, key: str) -> bool:
        """Act on `key`, and say whether it meant anything."""
        button = next((each for each in self.prompt()[1] if each.key == key), None)
        if button:
            button.do()
        return button is not None

    async def hear(self, key: str) -> bool:
        heard = self.listening and self.press(key)
        if heard:
            self.redraw()
        return heard

    def redraw(self) -> None:
        """Repaint once, however often this is called for one key."""
        if not self._stale:
            self._stale = True
            self.call_later(self.repaint)

    def repaint(self) -> None:
        self._stale = False
        for picture in self.query(Picture):
            picture.redraw()

    async def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" else event.key
        if key and await self.hear(key.lower()):
            event.stop()
            event.prevent_default()


class Stage(Painted):
    @abstractmethod
    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        """The phrases at the top left and the top right."""

    @abstractmethod
    def scene(self) -> Scene | None: ...

    @abstractmethod
    def beside(self) -> ComposeResult:
        """What stands beside the felt, or under it in a narrow window."""

    def compose(self) -> ComposeResult:
        yield Picture(self._draw_heading, id="heading")
        side = Container(*self.beside(), id="side")
        yield Container(Picture(self._draw_felt, id="felt"), side, id="middle")
        yield Picture(self.draw_bar, id="bar")
        yield Footer()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _WIDE, "-wide")
        self.set_class(self.size.height >= _TALL, "-tall")

    def draw_bar(self, size: Size) -> Canvas:
        """What is wanted, if there is a line for that, above the buttons."""
        canvas, top = Canvas(size, palette.PANEL, self.shell.look), int(size.height > 1)
        words, buttons = self.prompt()
        canvas.centre(size.region, 0, words, palette.STRONG)
        draw_buttons(canvas, Region(0, top, size.width, size.height - top), buttons)
        return canvas

    def _draw_felt(self, size: Size) -> Canvas:
        look, scene = self.shell.look, self.scene()
        return FeltPicture(scene, size, look).canvas if scene else bare_table(size, look)

    def _draw_heading(self, size: Size) -> Canvas:
        canvas = Canvas(size, palette.ROOM, self.shell.look)
        left, right = (" · ".join(phrases) for phrases in self.heading())
        x = 1
        if cell_len(_BRAND + left + right) + 6 <= size.width:
            x = canvas.write(x, 0, _BRAND, palette.LIT) + 2
        x = canvas.write(x, 0, left, palette.STRONG)
        right = clip(right, max(2, size.width - x - 3))
        canvas.write(size.width - 1 - cell_len(right), 0, right, palette.QUIET)
        return canvas


def draw_buttons(canvas: Canvas, area: Region, buttons: Sequence[Button]) -> None:
    """A centred row. With three lines to fill, the buttons grow."""
    outlines = canvas.look.outlines
    keys = [_KEY_NAMES.get(button.key, button.key) for button in buttons]
    labels = [button.label for button in buttons]
    spare = area.width - sum(cell_len(f" {k} {t}  ") for k, t in zip(keys, labels, strict=True))
    while spare < -1:
        longest = max(range(len(labels)), key=lambda n: cell_len(labels[n]))
        labels[longest] = clip(labels[longest], cell_len(labels[longest]) - 1)
        spare += 1
    # Room permitting, the key gets a tab of its own, and then the label gets margins.
    tab, margin = spare >= len(buttons), spare >= 5 * len(buttons)
    x = area.x + (spare + 1 - (tab + 2 * margin) * len(buttons)) // 2
    y = area.y + area.height // 2
    for button, key, label in zip(buttons, keys, labels, strict=True):
        face = palette.LIT if button.lit else palette.BUTTON
        gap = " " * (tab + margin)
        parts = [(f" {key} ", palette.KEY), (f"{gap}{label}{' ' * (1 + margin)}", face)]
        if outlines:
            parts[0] = (f"[{key}]", palette.KEY)
        left = x
        for text, style in parts:
            if area.height >= 3 and not outlines:
                canvas.write(x, y - 1, "▄" * cell_len(text), Style(color=style.bgcolor))
                canvas.write(x, y + 1, "▀" * cell_len(text), Style(color=style.bgcolor))
            x = canvas.write(x, y, text, style)
        canvas.link(Region(left, area.y, x - left, area.height), button.key)
        x += 1
