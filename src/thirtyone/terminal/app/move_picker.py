"""One person's move in the making: the amount being set, the card picked out, and their keys."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from thirtyone.engine import Card, Move, View, typed_number
from thirtyone.table import Kind, Offer
from thirtyone.words.narration import button_label, card_label

from . import palette
from .canvas import Canvas
from .screen import Button

_KEYS = {
    Kind.FOLD: "f",
    Kind.CALL: "c",
    Kind.BET: "b",
    Kind.RAISE: "r",
    Kind.STOCK: "s",
    Kind.TAKE: "t",
    Kind.KNOCK: "k",
    Kind.STAND: "n",
    Kind.UNDO: "escape",
}
"""A card to discard has the number of its place in the hand."""
_PILES = {Kind.STOCK: "stock", Kind.TAKE: "discard", Kind.UNDO: "discard"}
_SIZE_KEYS = {"least": "l", "half pot": "a", "pot": "p", "most": "m"}
_STEPS = {"left": -1, "right": 1, "down": -5, "up": 5}
_MOST_DIGITS = 11

RESERVED = (*_KEYS.values(), *_SIZE_KEYS.values(), *_STEPS)


class MovePicker:
    def __init__(self, view: View, offers: Sequence[Offer], take: Callable[[Offer], object]):
        self.view, self.offered = view, offers
        self.offers = [offer for offer in offers if offer.kind in (*_KEYS, Kind.DISCARD)]
        """Those that it has keys for."""
        self._take = take
        self._cards = {offer.card: offer for offer in offers if offer.kind == Kind.DISCARD}
        self.wagering = next((offer for offer in offers if offer.wager), None)
        self._wager = self.wagering.wager if self.wagering else None
        self._sizes = {_SIZE_KEYS[s.size]: s for s in (self._wager.sizes if self._wager else ())}
        self.amount = str(self._wager.first) if self._wager else ""
        self._touched = False
        self._typing = False
        """Whether the next digit adds to the amount, and does not start a new one."""
        self.cursor = next((card for card, offer in self._cards.items() if offer.marked), None)

    @property
    def uses_enter(self) -> bool:
        """Until a card or an amount is chosen, Enter is free for the way on."""
        return bool(self.cursor or self._touched)

    def carry_on(self, before: "MovePicker") -> None:
        """A hint has come or gone. What was being chosen stays, unless the hint means another."""
        if not any(offer.marked for offer in self.offers):
            self.amount, self.cursor, self._touched = before.amount, before.cursor, before._touched

    @property
    def problem(self) -> str | None:
        """Why the amount cannot be played."""
        if self._wager and not self._wager.least <= self._dollars <= self._wager.most:
            return f"Choose whole dollars from ${self._wager.least:,} to ${self._wager.most:,}."
        return None

    @property
    def buttons(self) -> list[Button]:
        return [self._button(each) for each in self.offers if not (each.wager and self.problem)]

    def draw_amount(self, canvas: Canvas) -> None:
        """The line on which a bet or raise is set."""
        assert self.wagering
        pieces = [
            (f"{self.wagering.label} ", palette.STRONG, ""),
            (" ← ", palette.KEY, "left"),
            (f" ${self.amount}_ ", palette.DEALER, ""),
            (" → ", palette.KEY, "right"),
        ]
        in_full = {key: f"{size.label} ${size.amount:,}" for key, size in self._sizes.items()}
        room = canvas.size.width - sum(len(text) for text, _, _ in pieces)
        fits = sum(len(label) + 4 for label in in_full.values()) <= room
        for key, size in () if self.problem else self._sizes.items():
            style = palette.STRONG if size.amount == self._dollars else palette.QUIET
            label = in_full[key] if fits else size.label
            pieces += [(f"  {key} ", palette.BRIGHT, key), (label, style, key)]
        pieces += [(f" {self.problem}", palette.BAD, "")] * bool(self.problem)
        canvas.row(canvas.size.region, *pieces)

    @property
    def clicks(self) -> dict[str | Card, str]:
        """The keys that the piles and cards stand for."""
        things = ((_PILES.get(offer.kind) or offer.card, offer) for offer in self.offers)
        return {thing: self._key(offer) for thing, offer in things if thing}

    def press(self, key: str) -> bool:
        """Act on a key that has no button, and say whether it meant anything."""
        return self._edit_amount(key) if self._wager else self._move_cursor(key)

    @property
    def _dollars(self) -> int:
        return typed_number(self.amount) or 0

    def _key(self, offer: Offer) -> str:
        return _KEYS.get(offer.kind) or str(self.view.hand.index(offer.card) + 1)

    def _button(self, offer: Offer) -> Button:
        label, lit = offer.label, offer.marked
        if wager := offer.wager:
            label = button_label(Move.parse(f"{offer.kind} {self._dollars}"), self.view)
            ask = wager.confirm if self._dollars == wager.all_in else ""
            offer = replace(offer, value=str(self._dollars), confirm=ask)
        elif offer.kind == Kind.DISCARD and offer.card:
            label = f"{card_label(offer.card)} {'makes' if offer.wins else 'keeps'} {offer.score}"
            lit = offer.card == self.cursor if self.cursor else offer.wins
        return Button(self._key(offer), label, partial(self._take, offer), lit)

    def _set(self, amount: int) -> None:
        assert self._wager
        self.amount = str(min(max(amount, self._wager.least), self._wager.most))
        self._touched, self._typing = True, False

    def _edit_amount(self, key: str) -> bool:
        assert self.wagering
        if key in self._sizes:
            self._set(self._sizes[key].amount)
        elif key in _STEPS:
            self._set(self._dollars + _STEPS[key])
        elif key == "backspace":
            self.amount, self._touched, self._typing = self.amount[:-1], True, True
        elif len(key) == 1 and (key.isdecimal() or key in ".-"):
            self.amount = (self.amount * self._typing + key)[:_MOST_DIGITS]
            self._touched = self._typing = True
        elif key == "enter":
            # Enter alone never raises: it may be left over from the last result.
            if (self.wagering.kind == Kind.BET or self._touched) and not self.problem:
                self._button(self.wagering).do()
        else:
            return False
        return True

    def _move_cursor(self, key: str) -> bool:
        cards = list(self._cards)
        if key == "enter" and self.cursor:
            self._take(self._cards[self.cursor])
        elif cards and key in ("left", "right"):
            at = cards.index(self.cursor) if self.cursor else -1 if key == "right" else 0
            self.cursor = cards[(at + _STEPS[key]) % len(cards)]
        else:
            return False
        return True
