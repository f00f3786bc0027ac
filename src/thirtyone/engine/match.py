"""A run of games: who has what, who deals next, and when it ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .cards import Card
from .game import Game, clockwise
from .outcome import Outcome
from .rules import Rules


@dataclass(frozen=True)
class Match:
    """A match as it stands between two games."""

    players: tuple[str, ...]
    rules: Rules
    chips: tuple[int, ...]
    dealer: int = 0
    played: int = 0
    limit: int | None = None
    """The number of games after which the players have agreed to stop."""

    @property
    def winner(self) -> int | None:
        """The only seat with chips left, once there is only one."""
        seats = clockwise(self.chips, after=self.dealer)
        return seats[0] if len(seats) == 1 else None

    @property
    def over(self) -> bool:
        return self.winner is not None or self.played == self.limit

    def deal(self, deck: Iterable[Card]) -> Game:
        return Game(
            deck, chips=self.chips, dealer=self.dealer, rules=self.rules, players=self.players
        )

    def after(self, outcome: Outcome) -> Match:
        dealer = clockwise(outcome.chips, after=self.dealer)[0]
        return replace(self, chips=outcome.chips, dealer=dealer, played=self.played + 1)
