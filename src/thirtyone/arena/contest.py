"""Who meets in the arena, and on what terms."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from thirtyone.engine import SEATS, STANDARD, Rules
from thirtyone.engine.setup import LONGEST_NAME, SetupError

BLOCK = 500
"""Decks in a block. Each seating of a block has fresh bots, so no bot meets a deck twice."""


@dataclass(frozen=True)
class Contest:
    kinds: tuple[str, ...]
    """Levels, sparring styles, or users' bots as "path/to/bot.py:Class"."""
    games: int
    seed: int
    rules: Rules = STANDARD
    chips: int | None = None
    warmup: int = 0
    patience: float = 10
    """The seconds that a bot may take over one move."""

    def __post_init__(self) -> None:
        if len(self.kinds) not in SEATS:
            raise SetupError(
                f"the arena takes {SEATS[0]} to {SEATS[-1]} bots, not {len(self.kinds)}"
            )

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each bot, numbered where it repeats."""
        seen: Counter[str] = Counter()
        names = []
        for kind in self.kinds:
            name = kind.rpartition(":")[2][: LONGEST_NAME - 2]
            seen[name.casefold()] += 1
            count = seen[name.casefold()]
            names.append(name if count == 1 else f"{name} {count}")
        return tuple(names)

    @property
    def decks(self) -> int:
        """Each deck is played from every seat, so the games are rounded up to whole decks."""
        return ceil(self.games / len(self.kinds))

    @property
    def blocks(self) -> range:
        return range(ceil(self.decks / BLOCK))

    def decks_in(self, block: int) -> int:
        return min(BLOCK, self.decks - block * BLOCK)
