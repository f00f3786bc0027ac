"""What a seat may see. These are named tuples because one is built for every move."""

from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from .cards import DECK, Card
from .moves import ACTIONS, WAGERS, Legal, Move
from .outcome import Outcome
from .rules import Rules
from .scoring import best_three, counting, score

if TYPE_CHECKING:
    from .game import Game

Phase = Literal["betting", "matching", "turn", "discard", "over"]
"""In "betting" a seat may still raise; in "matching" it may only call or fold."""


class Event(NamedTuple):
    """Something that everyone at the table saw."""

    kind: str
    """A move's action, or "deal", "ante", "round" or "end"."""
    round: int
    seat: int | None = None
    amount: int = 0
    """The seat's total for the round after a bet, call or raise; what a fold declined to pay."""
    paid: int = 0
    card: Card | None = None
    """The card turned up at the deal, taken or discarded."""

    @property
    def move(self) -> Move | None:
        if self.kind not in ACTIONS:
            return None
        amount = self.amount if self.kind in WAGERS else None
        return Move(self.kind, amount=amount, card=self.card if self.kind == "discard" else None)


class View(NamedTuple):
    """One seat's knowledge of a game at one moment, or a watcher's if `seat` is None."""

    seat: int | None
    hand: tuple[Card, ...]
    legal: Legal
    players: tuple[str, ...]
    rules: Rules
    dealer: int
    order: tuple[int, ...]
    """The seats that were dealt in, the dealer last."""
    still_in: tuple[int, ...]
    """Those of `order` that have not folded."""
    waiting: tuple[int, ...]
    """The seats yet to act in this spell of betting or of turns, the mover first."""
    phase: Phase
    round: int
    chips: tuple[int, ...]
    bets: tuple[int, ...]
    """What each seat has put in during this round."""
    pot: int
    knocker: int | None
    top_discard: Card | None
    stock_size: int
    events: tuple[Event, ...]
    outcome: Outcome | None

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def score(self) -> float:
        """The score of the hand, or of its best three cards; 0 with no hand."""
        if not self.hand:
            return 0
        three = self.hand if len(self.hand) == 3 else best_three(self.hand, self.rules)
        return score(three, rules=self.rules)

    @property
    def counting(self) -> tuple[Card, ...]:
        """The cards that make the score."""
        return counting(self.hand, self.rules) if self.hand else ()

    @property
    def to_call(self) -> int:
        return 0 if self.seat is None else max(self.bets) - self.bets[self.seat]

    def cost(self, move: Move) -> int:
        """What this seat would pay now for `move`."""
        if move.amount is not None and self.seat is not None:
            return move.amount - self.bets[self.seat]
        return self.to_call if move.action == "call" else 0

    def paid(self, seat: int) -> int:
        """All that `seat` has put in the pot in this game."""
        return sum([event.paid for event in self.events if event.seat == seat])

    def hand_size(self, seat: int) -> int:
        """How many cards `seat` has in play."""
        if seat not in self.still_in:
            return 0
        return 4 if self.phase == "discard" and seat == self.to_move else 3

    def score_without(self, card: Card) -> float:
        """The score of a hand of four once `card` is discarded."""
        return score([kept for kept in self.hand if kept.index != card.index], rules=self.rules)

    def known(self, seat: int) -> tuple[Card, ...]:
        """The cards that `seat` took from the discard pile and still holds."""
        held: list[Card] = []
        for event in self.events:
            if event.seat == seat and event.card is not None:
                if event.kind == "take":
                    held.append(event.card)
                elif event.card in held:
                    held.remove(event.card)
        return tuple(held)

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, top first."""
        pile: list[Card] = []
        for event in self.events:
            if event.kind == "take":
                pile.pop()
            elif event.card is not None:
                pile.append(event.card)
        return tuple(reversed(pile))

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen in play: the stock, and others' secrets."""
        seen = {event.card.index for event in self.events if event.card is not None}
        seen.update(card.index for card in self.hand)
        return tuple(card for card in DECK if card.index not in seen)

    def sample(self, rng: Random) -> "Game":
        """A game that fits this view, with the unseen cards dealt at random."""
        from .imagine import imagine  # which needs this module

        return imagine(self, rng)
