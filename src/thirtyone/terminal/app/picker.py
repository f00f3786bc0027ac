"""A field with a few values. Textual's Select is five widgets, and twenty of them open slowly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from . import palette

_SWITCH = {"false": "no", "true": "yes"}


class Picker(Widget, can_focus=True):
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
