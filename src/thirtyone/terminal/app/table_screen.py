"""What the screens of a table share: offers as buttons, questions, and leaving."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from textual.binding import Binding

from thirtyone.table import FlagKind, Kind, Offer

from .bar import Button, free_key
from .base import GetUp
from .felt import CURTAIN_KEY
from .open_table import OpenTable
from .stage import Painted

_KEYS = {
    Kind.LOOK: CURTAIN_KEY,
    Kind.SKIP: "space",
    Kind.WHY: "w",
    Kind.REVIEW: "r",
    Kind.REVIEW_MATCH: "m",
    Kind.REMATCH: "a",
    Kind.PREVIOUS: "left",
    Kind.NEXT: "right",
    Kind.NEXT_MISTAKE: "m",
    Kind.CLOSE_REVIEW: "escape",
}
_FOOTER_KEYS = "higxoeq"

LEAVING = (Binding("e", "leave('menu')", "Menu"), Binding("q", "leave('quit')", "Quit"))


class TableScreen(Painted):
    def __init__(self, opened: OpenTable) -> None:
        super().__init__()
        self.opened, self.state = opened, opened.state
        self.question: tuple[str, list[Button]] | None = None

    @abstractmethod
    def asking(self) -> tuple[str, list[Button]]:
        """The prompt while no question is open."""

    def prompt(self) -> tuple[str, list[Button]]:
        return self.question or self.asking()

    def follow(self) -> None:
        """Take up the table's latest state."""
        if self.opened.state.at != self.state.at:
            self.question = None
        self.state = self.opened.state
        self.redraw()

    async def hear(self, key: str) -> bool:
        await self.opened.caught_up()
        return await super().hear(key)

    def redraw(self) -> None:
        if not self.opened.table.saving:  # Otherwise a new state is on its way.
            super().redraw()

    def buttons(self, offers: Sequence[Offer], taken: Iterable[str] = ()) -> list[Button]:
        """A button for each offer or group of them, with a key that is not `taken`."""
        buttons: list[Button] = []
        used = {*taken, *_FOOTER_KEYS}
        for offer in offers:
            group = [each for each in offers if offer.group and each.kind == offer.kind] or [offer]
            if offer is group[0]:
                label, wished = offer.group or offer.label, "enter" * offer.main
                keys = [wished or _KEYS.get(offer.kind, ""), *offer.kind, *ascii_lowercase]
                used.add(key := free_key(keys, used))
                do = partial(self._choose, group) if len(group) > 1 else partial(self.take, offer)
                buttons.append(Button(key, label, do, lit=offer.main, about=offer.about))
        return buttons

    def _choose(self, group: Sequence[Offer]) -> None:
        whose = [Button(str(n), o.target, partial(self.take, o)) for n, o in enumerate(group, 1)]
        self.ask("Whose play?", *whose)

    def take(self, offer: Offer, value: str = "") -> None:
        do = partial(self.opened.take, offer.act(value))
        if offer.confirm:
            self.ask(offer.confirm, Button("y", "Yes", do))
        else:
            do()

    def ask(self, question: str, *answers: Button) -> None:
        def answer(do: Callable[[], object]) -> None:
            self.question = None
            do()

        buttons = [*answers, Button("escape", "Back", self.redraw)]
        self.question = question, [replace(each, do=partial(answer, each.do)) for each in buttons]
        self.redraw()

    def action_leave(self, to: str) -> None:
        leave = self.app.exit if to == "quit" else partial(self.post_message, GetUp())
        game = self.state.game
        flagged = any(flag.kind == FlagKind.UNSAVED for flag in self.state.flags)
        if self.state.unsaved or (flagged and game and not game.over):
            self.ask("This match is not saved. Leave all the same?", Button("y", "Leave", leave))
        else:
            leave()
