"""Setting up a match: the preset, the players, and folded away, the one list of options."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Collapsible, Footer, Input, Label, OptionList, Static

from thirtyone.engine import NAMES, OPTIONS, PRESETS, SEATS, ChosenOptions, Player, SetupError
from thirtyone.engine.players import LEVELS, check_name
from thirtyone.terminal.opening import PERSON, new_match, typed_path

from . import palette
from .screen import BaseScreen

_SWITCH = {"false": "no", "true": "yes"}
_SINGLE = {name: option for name, option in OPTIONS.items() if name != "preset"}


class Picker(Widget, can_focus=True):
    """A field with a few values. Textual's Select is five widgets, and twenty open slowly."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right,space,enter", "step(1)", "Change", key_display="← →"),
    ]

    value = reactive("", init=False)

    @dataclass
    class Changed(Message):
        name: str
        value: str

    def __init__(self, id: str, values: Sequence[str], value: str) -> None:
        super().__init__(id=id)
        self._values = values
        self.set_reactive(Picker.value, value)

    def render(self) -> Text:
        word = _SWITCH.get(self.value, self.value)
        return Text.assemble(("◂ ", palette.QUIET), word, (" ▸", palette.QUIET))

    def watch_value(self) -> None:
        self.post_message(self.Changed(self.id or "", self.value))

    def action_step(self, step: int) -> None:
        self.value = self._values[(self._values.index(self.value) + step) % len(self._values)]

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x == 0 else 1)


class SetupScreen(BaseScreen):
    AUTO_FOCUS = "#preset"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.pop_screen", "Back"),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("ctrl+s", "deal", "Deal", key_display="ctrl+s"),
    ]

    def compose(self) -> ComposeResult:
        memory = self.shell.memory
        self._choices = ChosenOptions({"preset": memory["preset"]})
        self._mistaken: Widget | None = None
        yield Label(" New match ", classes="title lit")
        with _Sheet():
            lines = (Text(f"{name:<9}{preset.about}") for name, preset in PRESETS.items())
            presets = OptionList(*lines, id="preset", classes="box")
            presets.border_title = OPTIONS["preset"].label
            presets.highlighted = list(PRESETS).index(memory["preset"])
            yield presets
            with Vertical(classes="box") as box:
                box.border_title = "Players"
                yield _row("How many", Picker("count", [str(n) for n in SEATS], "2"))
                with Grid():
                    for seat, name in enumerate(NAMES):
                        level = memory["level"] if seat else PERSON
                        with Horizontal(id=f"seat{seat}", classes="row seat"):
                            yield Input(name, id=f"name{seat}", compact=True)
                            yield Picker(f"level{seat}", [PERSON, *LEVELS], level)
            with Collapsible(title="House rules and a deck file", classes="box"):
                with Grid():
                    for name, option in _SINGLE.items():
                        yield _row(option.label, self._option_field(name), id=f"row_{name}")
                hint = "none, so shuffle; or type a file's path"
                yield _row("Deck file", Input(placeholder=hint, id="deck", compact=True))
            with Horizontal(id="end"):
                yield Button("Deal", variant="primary", compact=True)
        yield Static(id="message", markup=False)
        yield Footer()

    def _option_field(self, name: str) -> Widget:
        option = OPTIONS[name]
        text = option.spell(self._choices.value(name))
        if isinstance(option.values, range):
            return Input(text, "not set" * option.optional, id=name, compact=True)
        return Picker(name, [option.spell(value) for value in option.values], text)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._changed("preset", list(PRESETS)[event.option_index])

    def on_picker_changed(self, event: Picker.Changed) -> None:
        self._changed(event.name, event.value)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._changed(event.input.id or "", event.value)

    @on(events.Mount)
    @on(events.DescendantFocus)
    def _focus_moved(self) -> None:
        if self._mistaken is not self._field("deck"):
            self._follow()

    def on_option_list_option_selected(self) -> None:
        self.focus_next()

    @on(Input.Submitted)
    @on(Button.Pressed)
    def action_deal(self) -> None:
        if not self.listening:
            return
        if players := self._follow():
            shell, deck = self.shell, typed_path(self._field("deck").value)
            level = next((each.level for each in players if each.level), shell.memory["level"])
            shell.remember(preset=self._choices.value("preset"), level=level)
            self.sit_down(partial(new_match, self._choices, players, shell.store, deck))
        else:
            self._show_mistake()

    def say(self, problem: str) -> None:
        """All else was checked as it was typed, so it is the deck file that is wrong."""
        self._tell(problem, self._field("deck"))
        self._show_mistake()

    def _show_mistake(self) -> None:
        if self._mistaken is None or self._mistaken.id in ("deck", *OPTIONS):
            self.query_one(Collapsible).collapsed = False
        if self._mistaken:
            self.call_after_refresh(self._mistaken.focus)

    def _changed(self, name: str, text: str) -> None:
        """One choice can change others, as a preset does."""
        before = self._choices
        with suppress(SetupError):
            if name in OPTIONS and text != OPTIONS[name].spell(before.value(name)):
                self._choices = before.choose(name, text)
        with self.prevent(Input.Changed):
            for other, option in _SINGLE.items():
                if other != name and (value := self._choices.value(other)) != before.value(other):
                    self._field(other).value = option.spell(value)
        self._follow()

    def _follow(self) -> list[Player] | None:
        """Show the fields that apply, and what is wrong or else what the focused one means."""
        if not self.listening:
            return None
        count, relevant = int(self._field("count").value), self._choices.relevant
        for seat in range(len(NAMES)):
            self.query_one(f"#seat{seat}").display = seat < count
        for name in _SINGLE:
            self.query_one(f"#row_{name}").display = name in relevant
        players: list[Player] = []
        try:
            for seat in range(count):
                field, level = self._field(f"name{seat}"), self._field(f"level{seat}").value
                name = check_name(field.value, taken=[player.name for player in players])
                players.append(Player(name, None if level == PERSON else level))
            for field in (self._field(name) for name in _SINGLE if name in relevant):
                self._choices.choose(field.id, field.value)
            field = None
            _ = self._choices.setup  # refuses what cannot work together
        except SetupError as error:
            cause = str(error)
            self._tell(f"{cause[0].upper()}{cause[1:]}.", field, wrong=True)
            return None
        option = OPTIONS.get(self.focused.id or "") if self.focused else None
        self._tell(f"{option.label}: {option.help}." if option else "", wrong=False)
        return players

    def _tell(self, text: str, field: Widget | None = None, *, wrong: bool = True) -> None:
        self._mistaken = field
        for each in self.query(Input):
            each.set_class(each is field, "mistaken")
        message = self.query_one("#message", Static)
        message.update(text)
        message.set_class(wrong, "mistaken")

    def _field(self, name: str) -> Any:
        """An Input or a Picker, whose value is text either way."""
        return self.query_one(f"#{name}")


class _Sheet(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It follows the focus, and leaves the arrows to move that."""


def _row(label: str, field: Widget, id: str | None = None) -> Horizontal:
    return Horizontal(Label(label), field, classes="row", id=id)
