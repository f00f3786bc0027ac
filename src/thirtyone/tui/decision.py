"""One person's move in the making: what is offered, and what each key does to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from thirtyone.engine import TAKE, THIRTY_ONE, WAGERS, Card, Move, View, after_taking
from thirtyone.words import narration

_KEYS = {
    "fold": "f",
    "call": "c",
    "bet": "b",
    "raise": "r",
    "stock": "s",
    "take": "t",
    "knock": "k",
    "stand": "n",
}
_PRESET_KEYS = {"least": "l", "half pot": "a", "pot": "p", "most": "m"}
_STEPS = {"left": -1, "right": 1, "down": -5, "up": 5}
_MOST_DIGITS = 11


@dataclass(frozen=True)
class Offer:
    """Something that a key, or a click on its label, does now."""

    key: str
    label: str
    do: Callable[[], object]
    lit: bool = False


class Decision:
    """Calls `play` with the moves once they are final. Until then the game is untouched."""

    def __init__(self, view: View, play: Callable[..., object]) -> None:
        self._real = self.view = view
        """What the player is shown, which is one move ahead while a pick-up can be undone."""
        self._play = play
        self._typed: str | None = None
        self._replace = True
        """Whether the next digit starts a new amount."""
        self._all_in: Move | None = None
        self.cursor: Card | None = None

    @property
    def amount(self) -> str:
        return str(self.view.legal.amounts[0]) if self._typed is None else self._typed

    @property
    def _dollars(self) -> int:
        """The amount, or 0 for one such as "1.5" or "-5", which must not pass as 15 or 5."""
        return int(self.amount) if self.amount.isdecimal() else 0

    @property
    def wagering(self) -> bool:
        return bool(self.view.legal.amounts) and not self._all_in

    @property
    def problem(self) -> str | None:
        """Why the amount cannot be played."""
        amounts = self.view.legal.amounts
        if not self.wagering or self._dollars in amounts:
            return None
        return f"Choose whole dollars from ${amounts[0]:,} to ${amounts[-1]:,}."

    @property
    def prompt(self) -> str:
        view = self.view
        if self._all_in:
            return f"That is all your money, ${view.cost(self._all_in):,}. Go all in?"
        if self.wagering:
            return "Bet" if "bet" in view.legal.actions else "Raise to"
        if view.legal.cards:
            for card in view.legal.cards:
                if view.score_without(card) == THIRTY_ONE:
                    return f"Discard {narration.card_label(card)} to make {THIRTY_ONE}!"
            return "Discard a card: press its number, or choose with ← → and enter."
        if view.phase != "turn":
            return f"It costs ${view.to_call:,} to stay in."
        return "Your turn." if view.knocker is None else "Your last turn."

    @property
    def offers(self) -> list[Offer]:
        if self._all_in:
            return [
                Offer("y", "Yes, all in", partial(self._play, self._all_in)),
                Offer("escape", "No", self.cancel),
            ]
        if self.view.legal.cards:
            undo = [Offer("escape", "Undo", self.cancel)] * (self.view is not self._real)
            return [*map(self._discard_offer, self.view.legal.cards), *undo]
        moves = [self._move(action) for action in self.view.legal.actions]
        return [
            Offer(_KEYS[move.action], self._label(move), partial(self._choose, move))
            for move in moves
            if move
        ]

    @property
    def presets(self) -> list[Offer]:
        if not self.wagering:
            return []
        return [
            Offer(
                _PRESET_KEYS[label],
                f"{label} ${amount:,}",
                partial(self._set, amount),
                lit=str(amount) == self.amount,
            )
            for label, amount in narration.bet_presets(self.view).items()
        ]

    @property
    def clicks(self) -> dict[str | Card, str]:
        """The keys that the piles and cards stand for."""
        view = self.view
        keys: dict[str | Card, str] = {card: self._card_key(card) for card in view.legal.cards}
        if view.phase == "turn":
            return {"stock": _KEYS["stock"], "discards": _KEYS["take"]}
        return keys if view is self._real else keys | {"discards": "escape"}

    def press(self, key: str) -> bool:
        """Act on `key`, and say whether it meant anything."""
        for offer in self.offers + self.presets:
            if offer.key == key:
                offer.do()
                return True
        if self.wagering:
            return self._edit_amount(key)
        return bool(self.view.legal.cards) and self._move_cursor(key)

    def cancel(self) -> None:
        self.view, self._all_in, self.cursor = self._real, None, None

    def _move(self, action: str) -> Move | None:
        if action not in WAGERS:
            return Move(action)
        return None if self.problem else Move(action, amount=self._dollars)

    def _label(self, move: Move) -> str:
        label = narration.move_label(move, self.view)
        return label[0].upper() + label[1:]

    def _card_key(self, card: Card) -> str:
        return str(self.view.hand.index(card) + 1)

    def _discard_offer(self, card: Card) -> Offer:
        left = self.view.score_without(card)
        return Offer(
            self._card_key(card),
            f"{narration.card_label(card)} {'makes' if left == THIRTY_ONE else 'keeps'} {left}",
            partial(self._discard, card),
            lit=card == self.cursor if self.cursor else left == THIRTY_ONE,
        )

    def _choose(self, move: Move) -> None:
        view = self.view
        assert view.seat is not None
        forced = view.legal.actions == ("bet",) and len(view.legal.amounts) == 1
        if move == TAKE:
            self.view = after_taking(view)
        elif 0 < view.cost(move) == view.chips[view.seat] and not forced:
            self._all_in = move
        else:
            self._play(move)

    def _discard(self, card: Card) -> None:
        first = () if self.view is self._real else (TAKE,)
        self._play(*first, Move("discard", card=card))

    def _set(self, amount: int) -> None:
        self._typed, self._replace = str(self.view.legal.wager(amount).amount), True

    def _edit_amount(self, key: str) -> bool:
        if key in _STEPS:
            self._set(self._dollars + _STEPS[key])
        elif key == "backspace":
            self._typed, self._replace = self.amount[:-1], False
        elif len(key) == 1 and key in "0123456789.-":
            self._typed = (("" if self._replace else self.amount) + key)[:_MOST_DIGITS]
            self._replace = False
        elif key == "enter":
            # Enter alone never raises: it may be left over from the last result.
            action = self.view.legal.actions[-1]
            if (action == "bet" or self._typed) and (move := self._move(action)):
                self._choose(move)
        else:
            return False
        return True

    def _move_cursor(self, key: str) -> bool:
        cards = self.view.legal.cards
        if key == "enter" and self.cursor:
            self._discard(self.cursor)
        elif key in ("left", "right"):
            at = cards.index(self.cursor) if self.cursor else -1 if key == "right" else 0
            self.cursor = cards[(at + _STEPS[key]) % len(cards)]
        else:
            return False
        return True
