"""What the screens of a table share: offers as buttons, questions, and leaving."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from textual.binding import Binding

from thirtyone.table import Offer

from .bar import Button, free_key
from .base import GetUp
from .felt import CURTAIN_KEY
from .sitting import Sitting
from .stage import Painted

_UNSHOWN = ("pace", "stats", "close_stats", "hint", "step")
"""Offers that are no buttons: they belong to the footer, or the review's chart."""
_KEYS = {
    "look": CURTAIN_KEY,
    "skip": "space",
    "review": "r",
    "review_match": "m",
    "rematch": "a",
    "previous": "left",
    "next": "right",
    "next_mistake": "m",
    "close_review": "escape",
}
_FOOTER_KEYS = "higxeq"

LEAVING = (Binding("e", "leave('menu')", "Menu"), Binding("q", "leave('quit')", "Quit"))


class Seated(Painted):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.sight = sitting, sitting.sight
        self.question: tuple[str, list[Button]] | None = None

    @abstractmethod
    def asking(self) -> tuple[str, list[Button]]:
        """The prompt while no question is open."""

    def prompt(self) -> tuple[str, list[Button]]:
        return self.question or self.asking()

    def follow(self) -> None:
        """Take up the sitting's sight."""
        if self.sitting.sight.at != self.sight.at:
            self.question = None
        self.sight = self.sitting.sight
        self.redraw()

    async def hear(self, key: str) -> bool:
        await self.sitting.caught_up()
        return await super().hear(key)

    def redraw(self) -> None:
        if not self.sitting.table.holding:  # Otherwise a new sight is on its way.
            super().redraw()

    def buttons(self, offers: Iterable[Offer], taken: Iterable[str] = ()) -> list[Button]:
        """A button for each offer, with a key that is not `taken`."""
        buttons: list[Button] = []
        used = {*taken, *_FOOTER_KEYS}
        for offer in offers:
            if offer.kind not in _UNSHOWN:
                wished = "enter" if offer.main else _KEYS.get(offer.kind, "")
                used.add(key := free_key([wished, *offer.label.lower(), *ascii_lowercase], used))
                do = partial(self.take, offer)
                buttons.append(Button(key, offer.label, do, lit=offer.main, about=offer.about))
        return buttons

    def take(self, offer: Offer, value: str = "") -> None:
        do = partial(self.sitting.take, offer.act(value))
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
        game = self.sight.game
        if self.sight.unsaved or ("not saved" in self.sight.flags and game and not game.over):
            self.ask("This match is not saved. Leave all the same?", Button("y", "Leave", leave))
        else:
            leave()
