"""Who meets in the arena, and on what terms."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from thirtyone.bots import is_external
from thirtyone.bots.external.bot import Limits
from thirtyone.bots.protocol import file_and_class
from thirtyone.engine import SEATS, STANDARD, Rules, SetupError, printable
from thirtyone.engine.players import LONGEST_NAME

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
    limits: Limits = field(default_factory=Limits)
    labels: tuple[str, ...] = ()
    """What to call the bots, if not by their kinds."""

    def __post_init__(self) -> None:
        if len(self.kinds) not in SEATS:
            raise SetupError(
                f"the arena takes {SEATS[0]} to {SEATS[-1]} bots, not {len(self.kinds)}"
            )

    @property
    def starting_chips(self) -> int:
        return self.chips or self.rules.starting_chips

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A player's name for each bot, numbered where it repeats."""
        seen: Counter[str] = Counter()
        names = []
        for label in self.labels or [_label(kind, self.kinds) for kind in self.kinds]:
            words = printable(label).replace(",", " ").replace(":", " ").split()
            name = " ".join(words)[: LONGEST_NAME - 2].strip() or "Bot"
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


def _label(kind: str, kinds: tuple[str, ...]) -> str:
    """For a user's bot, the first of its class, file and folder that no other file's bot shares."""
    if not is_external(kind):
        return kind
    file, name = file_and_class(kind)
    others = [file_and_class(each) for each in kinds if is_external(each)]
    taken = [(called, path.stem, path.parent.name) for path, called in others if path != file]
    for way, label in enumerate((name, file.stem, file.parent.name)):
        if label and all(label.casefold() != theirs[way].casefold() for theirs in taken):
            return label
    return name or file.stem
