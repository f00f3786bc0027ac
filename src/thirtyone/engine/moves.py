"""Moves, their one spelling, and which of them are legal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, Never

from .cards import Card, ParseError, quote

ACTIONS = ("bet", "call", "raise", "fold", "stock", "take", "discard", "knock", "stand")
WAGERS = ("bet", "raise")


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The message says what they do allow."""


@dataclass(frozen=True, slots=True, init=False)
class Move:
    """An action, with its `amount` if it is a bet or raise, or its `card` if a discard."""

    action: str
    _: KW_ONLY
    amount: int | None = None
    card: Card | None = None

    def __init__(
        self, action: str, *unnamed: Never, amount: int | None = None, card: Card | None = None
    ) -> None:
        if action not in ACTIONS:
            raise ValueError(f"{quote(action)} is not one of {', '.join(ACTIONS)}")
        if unnamed:
            named = f", amount={unnamed[0]!r}" if action in WAGERS else ""
            named = ", card=card" if action == "discard" else named
            raise TypeError(f'only the action goes without a name; write Move("{action}"{named})')
        if type(amount) is not (int if action in WAGERS else type(None)):
            raise ValueError("a bet or raise has an amount of type int, and no other move has one")
        if type(card) is not (Card if action == "discard" else type(None)):
            raise ValueError("a discard has a card of type Card, and no other move has one")
        object.__setattr__(self, "action", action)
        object.__setattr__(self, "amount", amount)
        object.__setattr__(self, "card", card)

    @staticmethod
    def parse(text: str) -> Move:
        """The move that `str` spells as `text`, such as "bet 5" or "discard 7H"."""
        match text.lower().split():
            case ["bet" | "raise" as action, amount]:
                if not re.fullmatch(r"-?[0-9]+", amount):
                    raise ParseError(f"{quote(amount)} is not a whole number of dollars")
                if len(amount) > 100:
                    raise ParseError(f"{quote(amount)} is far too large an amount")
                return Move(action, amount=int(amount))
            case ["bet" | "raise" as action, *_]:
                raise ParseError(f"{action} takes one amount, as in '{action} 5'")
            case ["discard", card]:
                return Move("discard", card=Card.parse(card))
            case ["discard", *_]:
                raise ParseError("discard takes one card, as in 'discard 7H'")
            case [action] if action in ACTIONS:
                return Move(action)
        raise ParseError(f"{quote(text)} is not a move")

    def __str__(self) -> str:
        detail = self.card or self.amount
        return self.action if detail is None else f"{self.action} {detail}"


CALL, FOLD, STOCK, TAKE, KNOCK, STAND = map(
    Move, ("call", "fold", "stock", "take", "knock", "stand")
)


class Legal(NamedTuple):
    """The moves that a seat may make now."""

    actions: tuple[str, ...] = ()
    amounts: range = range(0)
    """The totals that a bet or raise may name."""
    cards: tuple[Card, ...] = ()
    """The cards that may be discarded."""

    def allows(self, move: Move) -> bool:
        return (
            move.action in self.actions
            and (move.amount is None or move.amount in self.amounts)
            and (move.card is None or move.card in self.cards)
        )

    def moves(self) -> Sequence[Move]:
        """Every legal move, with any bets or raises last, from the least up."""
        others = [Move(each) for each in self.actions if each not in (*WAGERS, "discard")]
        others += [Move("discard", card=card) for card in self.cards]
        return _Moves(others, self)

    def wager(self, amount: float) -> Move:
        """The bet or raise nearest to `amount`, or a call if neither is allowed."""
        if not self.amounts:
            return CALL
        nearest = round(max(self.amounts[0], min(amount, self.amounts[-1])))
        return Move("bet" if "bet" in self.actions else "raise", amount=nearest)

    def __str__(self) -> str:
        return ", ".join(self._spell(action) for action in self.actions) or "nothing"

    def _spell(self, action: str) -> str:
        if action == "discard":
            return ", ".join(f"discard {card}" for card in self.cards)
        if action in WAGERS:
            return f"{action} {self.amounts[0]}..{self.amounts[-1]}"
        return action


class _Moves(Sequence[Move]):
    """Each wager is made when it is asked for, as there may be a billion."""

    def __init__(self, others: Sequence[Move], legal: Legal) -> None:
        self._others, self._legal = others, legal

    def __len__(self) -> int:
        return len(self._others) + len(self._legal.amounts)

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        if isinstance(place, range):
            return [self[each] for each in place]
        if place < len(self._others):
            return self._others[place]
        return self._legal.wager(self._legal.amounts[place - len(self._others)])

    def __repr__(self) -> str:
        return f"<moves: {self._legal}>"


NOTHING = Legal()
