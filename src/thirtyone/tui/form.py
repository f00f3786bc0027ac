"""Setting up a match. The house rules on the form follow from `HOUSE_RULES`."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Label, Select, Static

from thirtyone.engine import HOUSE_RULES, NAMES, SEATS, STANDARD, Option, Rules
from thirtyone.engine.setup import DEFAULT_LEVEL, LEVELS, TERMS, Player, Setup, check_name
from thirtyone.files.deckfile import DeckFile, read_deck_file
from thirtyone.table.old import Table

from .base import Page

T = TypeVar("T")

_PERSON = "person"
_OPTIONS = TERMS
_FIELDS = HOUSE_RULES | _OPTIONS
_PLACEHOLDERS = {"chips": "the usual", "games": "no limit"}


class _Mistake(Exception):
    def __init__(self, field: Widget, cause: str) -> None:
        super().__init__(cause[0].upper() + cause[1:] if field.id != "deck" else cause)
        self.field = field


class SetupScreen(Page):
    AUTO_FOCUS = "#count"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.pop_screen", "Back"),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+s", "deal", "Deal", key_display="ctrl+s"),
    ]

    def compose(self) -> ComposeResult:
        yield Label(" New match ", classes="title lit")
        with VerticalScroll(can_focus=False):
            with Horizontal(id="columns"):
                with Vertical(classes="box") as box:
                    box.border_title = "Players"
                    yield _row("How many", _choice("count", {str(n): n for n in SEATS}, 2))
                    for seat, name in enumerate(NAMES):
                        kinds = {kind: kind for kind in (_PERSON, *LEVELS)}
                        yield Horizontal(
                            Input(name, id=f"name{seat}", compact=True),
                            _choice(f"level{seat}", kinds, DEFAULT_LEVEL if seat else _PERSON),
                            id=f"seat{seat}",
                            classes="row seat",
                        )
                with Vertical(classes="box") as box:
                    box.border_title = "House rules"
                    for name, rule in _FIELDS.items():
                        yield _row(rule.label, _field(name, rule))
            with Vertical(classes="box", id="cards") as box:
                box.border_title = "Cards"
                hint = "none, so shuffle; or type a file's path"
                yield _row("Deck file", Input(placeholder=hint, id="deck", compact=True))
            with Horizontal(id="end"):
                yield Button("Deal", variant="primary", compact=True)
            yield Static(id="message", markup=False)
        yield Footer()

    def on_mount(self) -> None:
        self._follow()

    def on_select_changed(self) -> None:
        self._follow()

    def on_input_changed(self) -> None:
        self._follow()

    def on_descendant_focus(self) -> None:
        if not self.query("#deck.mistaken"):
            self._follow()

    def on_input_submitted(self) -> None:
        self.action_deal()

    def on_button_pressed(self) -> None:
        self.action_deal()

    def action_deal(self) -> None:
        try:
            deck_file = self._read("deck", _deck_file)
            setup = self._setup(deck_file)
        except _Mistake as mistake:
            self._say(str(mistake), mistake.field)
            mistake.field.focus()
        else:
            if self.listening:
                table = Table.start(setup, self.room.store)
                first = f"{setup.names[table.view(None).order[0]]} gets the first card."
                self.sit_down(table, (*deck_file.notes, first) if deck_file.decks else ())

    def _follow(self) -> None:
        """Show the fields that apply, and what is wrong or else what the focused one means."""
        if not self.listening:
            return
        for seat in range(len(NAMES)):
            self.query_one(f"#seat{seat}").display = seat < self._value("count")
        for name in _FIELDS:
            row = self.query_one(f"#{name}").parent
            assert row
            row.display = self._applies(name)
        try:
            self._setup(_deck_file(""))
        except _Mistake as mistake:
            self._say(str(mistake), mistake.field)
        else:
            rule = _FIELDS.get(self.focused.id or "") if self.focused else None
            self._say(f"{rule.label}: {rule.help}." if rule else "")

    def _say(self, text: str, mistaken: Widget | None = None) -> None:
        for field in self.query(Input):
            field.set_class(field is mistaken, "mistaken")
        message = self.query_one("#message", Static)
        message.update(text)
        message.set_class(mistaken is not None, "mistaken")

    def _applies(self, name: str) -> bool:
        return _FIELDS[name].stakes in (None, self._value("stakes"))

    def _value(self, name: str) -> Any:
        return self.query_one(f"#{name}", Select).value

    def _read(self, name: str, parse: Callable[[str], T], label: str = "") -> T:
        field = self.query_one(f"#{name}", Input)
        try:
            return parse(field.value)
        except ValueError as error:
            raise _Mistake(field, f"{label} {error}".strip()) from None

    def _setup(self, deck_file: DeckFile) -> Setup:
        players: list[Player] = []
        for seat in range(self._value("count")):
            name = self._read(f"name{seat}", partial(check_name, taken=[p.name for p in players]))
            level = self._value(f"level{seat}")
            players.append(Player(name, None if level == _PERSON else level))
        values = {
            name: self._read(name, rule.parse, rule.label)
            if isinstance(rule.values, range)
            else self._value(name)
            for name, rule in _FIELDS.items()
            if self._applies(name)
        }
        options = {name: values.pop(name) for name in _OPTIONS}
        return Setup(tuple(players), rules=Rules(**values), decks=deck_file.decks, **options)


def _deck_file(path: str) -> DeckFile:
    # Dropping a file on a terminal types its path, often in quotes.
    path = path.strip().strip("'\"")
    return read_deck_file(path) if path else DeckFile((), ())


def _row(label: str, field: Widget) -> Horizontal:
    return Horizontal(Label(label), field, classes="row")


def _choice(name: str, options: dict[str, T], value: T) -> Select[T]:
    return Select(options.items(), value=value, allow_blank=False, id=name, compact=True)


def _field(name: str, rule: Option) -> Widget:
    usual = getattr(STANDARD, name, None)
    if isinstance(rule.values, range):
        text = "" if usual is None else str(usual)
        return Input(text, _PLACEHOLDERS.get(name, "none" * rule.optional), id=name, compact=True)
    words = {value: str(value) for value in rule.values}
    if isinstance(rule.values[0], bool):
        words = {False: "no", True: "yes"}
    value = rule.values[0] if usual is None else usual
    return _choice(name, {word: value for value, word in words.items()}, value)
