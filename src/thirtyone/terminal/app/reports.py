"""Pages to read: statistics, the rules and the log."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Label, Static

from thirtyone.table import StatsSheet
from thirtyone.terminal.charts import StatsReport

from . import palette
from .screen import BaseScreen

Tabs = Mapping[str, RenderableType]

_KEYS = {
    "0-9, arrows": "Set a bet or raise; b, r or enter makes it",
    "l a p m": "The least, half the pot, the pot, the most",
    "c f": "Call, fold",
    "s t": "Draw from the stock, take the discard; or click the pile",
    "1-4": "Discard that card; or click it, or choose with ← → and enter",
    "esc": "Put back a discard that you have just picked up",
    "k n": "Knock, stand",
    "h w": "A hint, and why",
    "space": "Skip ahead to your move",
    "page up, down": "Scroll the words beside the table",
}


class Report(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter", "app.pop_screen", "Back"),
        Binding("tab,left,right", "turn", "Other page", key_display="tab", priority=True),
    ]

    def __init__(self, tabs: Tabs, *, end: bool = False) -> None:
        """With `end`, it opens at its last line."""
        super().__init__()
        self._tabs, self._end, self._chosen = tabs, end, 0
        self._titles, self._sheet = Label(classes="title"), Static(markup=False)

    def compose(self) -> ComposeResult:
        yield self._titles
        with VerticalScroll():
            yield self._sheet
        yield Footer()

    def on_mount(self) -> None:
        if self._end:
            self.query_one(VerticalScroll).anchor()
        self.fill(self._tabs)

    def fill(self, tabs: Tabs) -> None:
        self._tabs, self._chosen = tabs, self._chosen % len(tabs)
        titles = [
            Text(f" {title} ", palette.LIT + palette.CHOSEN if n == self._chosen else palette.QUIET)
            for n, title in enumerate(tabs)
        ]
        self._titles.update(Text(" ").join(titles))
        self._sheet.update(list(tabs.values())[self._chosen])
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._tabs) > 1

    def action_turn(self) -> None:
        self._chosen += 1
        self.fill(self._tabs)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._titles:
            self.action_turn()


def statistics(sheet: StatsSheet | None) -> Tabs:
    sheet = sheet or StatsSheet()
    tabs = {"This match": StatsReport(sheet.match)} if sheet.match else {}
    return {**tabs, "All matches": StatsReport(sheet.saved) if sheet.saved else Text(sheet.trouble)}


def rules(how_to_play: Sequence[str], in_force: Sequence[str]) -> Report:
    keys = Grid.grid(padding=(0, 3, 1, 0))
    for key, meaning in _KEYS.items():
        keys.add_row(Text(key, palette.BRIGHT), Text(meaning))
    heading = ("\n\nRules in force\n", palette.BRIGHT)
    page = Text.assemble("\n\n".join(how_to_play), heading, "\n".join(in_force))
    return Report({"How to play": page, "Keys": keys})
