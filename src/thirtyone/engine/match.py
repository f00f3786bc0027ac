"""A run of games: who has what, who deals next, and when it ends."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .game import clockwise
from .outcome import Outcome
from .rules import Rules
from .setup import Setup


@dataclass(frozen=True)
class Match:
    """A match as it stands between two games."""

    setup: Setup
    chips: tuple[int, ...]
    dealer: int = 0
    played: int = 0

    @classmethod
    def start(cls, setup: Setup) -> Match:
        return cls(setup, (setup.starting_chips,) * len(setup.players), setup.dealer)

    @property
    def rules(self) -> Rules:
        """Those of the next game."""
        return self.setup.rules_of_game(self.played + 1)

    @property
    def stakes(self) -> tuple[int, ...]:
        """What each seat brings to the next game."""
        return Match.start(self.setup).chips if self.setup.afresh else self.chips

    @cached_property
    def over(self) -> bool:
        return len(clockwise(self.stakes, after=0)) == 1 or self.played == self.setup.games

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the most chips, once the match is over."""
        most = max(self.chips)
        return tuple(seat for seat, chips in enumerate(self.chips) if chips == most and self.over)

    def after(self, outcome: Outcome) -> Match:
        chips = tuple(had + net for had, net in zip(self.chips, outcome.net, strict=True))
        dealer = clockwise(self.stakes if self.setup.afresh else chips, after=self.dealer)[0]
        return Match(self.setup, chips, dealer, self.played + 1)
