"""What is settled before a match: who plays, and by which rules."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .cards import Card, quote
from .game import NAMES
from .rules import MOST_CHIPS, SEATS, STANDARD, Rules

LEVELS = ("easy", "medium", "expert")
DEFAULT_LEVEL = "medium"
LONGEST_NAME = 20

_JOINERS = "\u200c\u200d"  # Persian and Indic spelling need these invisible characters.


class SetupError(ValueError):
    """A name, a list of players or another choice that cannot be used."""


@dataclass(frozen=True)
class Player:
    name: str
    level: str | None = None
    """What the computer plays at this seat, or None for a person."""


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    rules: Rules = STANDARD
    chips: int | None = None
    """Each player's money or lives at the start, if not the usual amount."""
    seed: int | None = None
    decks: tuple[tuple[Card, ...], ...] = ()
    """Decks from a file, one for each of the first games."""
    games: int | None = None
    hints: bool = False
    """Whether hints are allowed with several people at the table."""

    def __post_init__(self) -> None:
        _check_count(len(self.players))
        for seat, player in enumerate(self.players):
            check_name(player.name, taken=self.names[:seat])
        for what, number in (("chips", self.chips), ("games", self.games)):
            if number is not None and not (type(number) is int and 1 <= number <= MOST_CHIPS):
                raise SetupError(f"{what} must be a whole number from 1 to {MOST_CHIPS:,}")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return tuple(seat for seat, player in enumerate(self.players) if player.level is None)

    @property
    def starting_chips(self) -> int:
        return self.chips or self.rules.starting_chips


def name_key(name: str) -> str:
    """The same for all spellings of a name that differ only in letter case."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def check_name(text: str, *, taken: Sequence[str] = ()) -> str:
    """`text` as a player's name, without the spaces round it."""
    name = text.strip()
    kinds = [unicodedata.category(letter) for letter in name if letter not in _JOINERS]
    if any(kind in ("Cc", "Cf", "Cs", "Zl", "Zp") for kind in kinds):
        raise SetupError(f"a name cannot hold control characters, as {quote(name)} does")
    if all(kind[0] in "MZ" for kind in kinds):
        raise SetupError("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters, not {len(name)}")
    if "," in name or ":" in name:
        raise SetupError(f"a name cannot hold a comma or a colon, as {quote(name)} does")
    if name_key(name) in map(name_key, taken):
        raise SetupError(f"the name {quote(name)} is taken by another player")
    return name


def default_players(count: int = 2) -> tuple[Player, ...]:
    """One person, and computers in the other seats."""
    _check_count(count)
    return (Player(NAMES[0]), *(Player(name, DEFAULT_LEVEL) for name in NAMES[1:count]))


def parse_players(text: str) -> tuple[Player, ...]:
    """Players from a list such as "Alice,Bob:expert", or from their number."""
    if text.strip().isdecimal() and len(text) < 20:
        return default_players(int(text))
    entries = [entry.partition(":") for entry in text.split(",")]
    return tuple(
        Player(check_name(name), level.strip() if colon else None) for name, colon, level in entries
    )


def _check_count(count: int) -> None:
    if count not in SEATS:
        raise SetupError(f"a match has {SEATS[0]} to {SEATS[-1]} players, not {count}")
