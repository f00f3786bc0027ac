"""Pages to read: statistics, the coach's review, the rules and the log."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Protocol

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table as Grid
from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Label, Static

from thirtyone.engine import Rules
from thirtyone.store import Store, StoreError
from thirtyone.table.old import Table
from thirtyone.terminal.charts import review_report, stats_report
from thirtyone.words import narration
from thirtyone.words.rules import how_to_play, rules_in_force

from . import palette
from .base import Page, off_thread

_KEYS = {
    "0-9, arrows": "Set a bet or raise; b, r or enter makes it",
    "l a p m": "The least, half the pot, the pot, the most",
    "c f": "Call, fold",
    "s t": "Draw from the stock, take the discard; or click the pile",
    "1-4": "Discard that card; or click it",
    "esc": "Put back a discard that you have just picked up",
    "k n": "Knock, stand",
    "space": "Skip ahead to your move",
}


class Drawing(Protocol):
    def __call__(self, *, width: int, ascii: bool) -> RenderableType: ...


@dataclass
class _Fitted:
    """Drawn afresh for each width."""

    draw: Drawing
    ascii: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.draw(width=options.max_width, ascii=self.ascii)


class Report(Page):
    """One or more tabs, each worked out off the screen's thread when it is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter", "app.pop_screen", "Back"),
        Binding("tab,left,right", "turn", "Other page", key_display="tab", priority=True),
    ]

    def __init__(self, tabs: Mapping[str, Callable[[], Drawing]], *, at_end: bool = False) -> None:
        super().__init__()
        self._tabs = list(tabs.items())
        self._at_end = at_end
        self._chosen = 0
        self._sheet = Static(markup=False)

    def compose(self) -> ComposeResult:
        yield Label(classes="title")
        with VerticalScroll():
            yield self._sheet
        yield Footer()

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).anchor()
        self._open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._tabs) > 1

    def action_turn(self) -> None:
        self._chosen = (self._chosen + 1) % len(self._tabs)
        self._open()

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Label) and len(self._tabs) > 1:
            self.action_turn()

    def _open(self) -> None:
        titles = [
            Text(f" {title} ", palette.LIT + palette.CHOSEN if n == self._chosen else palette.QUIET)
            for n, (title, _) in enumerate(self._tabs)
        ]
        self.query_one(Label).update(Text(" ").join(titles))
        self._sheet.update("One moment…")
        self._fill()

    @work(exclusive=True)
    async def _fill(self) -> None:
        try:
            drawing = await off_thread(self._tabs[self._chosen][1])
        except StoreError as error:
            drawing = _fixed(Text(f"Saved games cannot be read, because {error}."))
        self._sheet.update(_Fitted(drawing, self.room.ascii))


def statistics(store: Store | None, table: Table | None = None) -> Report:
    def this_match(table: Table) -> Drawing:
        report = partial(stats_report, table.stats())
        above = [Text(narration.standings(table.match), palette.BRIGHT), Text()]
        return lambda *, width, ascii: Group(
            *above * bool(table.records), report(width=width, ascii=ascii)
        )

    def all_matches() -> Drawing:
        if store is None:
            return _fixed(Text("With --no-save, saved games are left alone."))
        return partial(stats_report, store.stats())

    tabs = {"This match": partial(this_match, table)} if table else {}
    return Report({**tabs, "All matches": all_matches})


def review(table: Table, seat: int, *, whole_match: bool) -> Report:
    title = "Review of the match" if whole_match else f"Review of game {table.number}"
    return Report(
        {title: lambda: partial(review_report, table.review(seat, whole_match=whole_match))}
    )


def rules(in_force: Rules) -> Report:
    paragraphs = Text("\n\n".join(how_to_play(in_force)))
    house = Text("\n".join(rules_in_force(in_force)))
    page = Group(paragraphs, Text("\nRules in force", palette.BRIGHT), house)
    keys = Grid.grid(padding=(0, 3, 1, 0))
    for key, meaning in _KEYS.items():
        keys.add_row(Text(key, palette.BRIGHT), Text(meaning))
    return Report({"How to play": partial(_fixed, page), "Keys": partial(_fixed, keys)})


def log(text: Text) -> Report:
    return Report({"What has happened": partial(_fixed, text)}, at_end=True)


def _fixed(page: RenderableType) -> Drawing:
    return lambda *, width, ascii: page
