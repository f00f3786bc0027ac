"""How a match stands between two games: who has what, who deals next, and whether it is over."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .game import clockwise
from .outcome import Outcome
from .rules import Rules
from .setup import Setup


@dataclass(frozen=True)
class Standings:
    setup: Setup
    chips: tuple[int, ...]
    dealer: int = 0
    played: int = 0
    out_in: tuple[tuple[int, int], ...] = ()
    """Each seat that is out, with the number of its last game."""

    @classmethod
    def start(cls, setup: Setup) -> Standings:
        return cls(setup, (setup.starting_chips,) * len(setup.players), setup.dealer)

    @property
    def rules(self) -> Rules:
        """Those of the next game."""
        return self.setup.rules_of_game(self.played + 1)

    @property
    def stakes(self) -> tuple[int, ...]:
        """What each seat brings to the next game."""
        return Standings.start(self.setup).chips if self.setup.afresh else self.chips

    @cached_property
    def over(self) -> bool:
        return len(clockwise(self.stakes, after=0)) == 1 or self.played == self.setup.games

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the most chips, once the match is over."""
        most = max(self.chips)
        return tuple(seat for seat, chips in enumerate(self.chips) if chips == most and self.over)

    @property
    def places(self) -> tuple[int, ...]:
        """By seat, from 1. Of two who are out, the one who lasted longer ranks higher."""
        last_game = dict(self.out_in)
        ranks = [(chips, last_game.get(seat, 0)) for seat, chips in enumerate(self.chips)]
        return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)

    def after(self, outcome: Outcome) -> Standings:
        chips = tuple(had + net for had, net in zip(self.chips, outcome.net, strict=True))
        dealer = clockwise(self.stakes if self.setup.afresh else chips, after=self.dealer)[0]
        number = self.played + 1
        gone = [seat for seat, had in enumerate(self.chips) if had and not chips[seat]]
        out_in = () if self.setup.afresh else (*self.out_in, *((seat, number) for seat in gone))
        return Standings(self.setup, chips, dealer, number, out_in)
