"""What is settled before a match: who plays, and by which rules."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, Self

from .cards import Card, quote
from .game import NAMES
from .option import option, options_of
from .rules import MOST_CHIPS, SEATS, STANDARD, Rules

LEVELS = ("easy", "medium", "expert")
DEFAULT_LEVEL = "medium"
LONGEST_NAME = 20

_JOINERS = "\u200c\u200d"  # Persian and Indic spelling need these invisible characters.
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u061c\u200e\u200f\ufeff"))
"""They come along when a name is pasted, and are dropped."""
_REGIONAL_FLAG = re.compile("(?<=\U0001f3f4)[\U000e0030-\U000e007a]{2,7}\U000e007f")
"""The invisible letters that make a black flag Scotland's, say."""


class SetupError(ValueError):
    """A name, a list of players or another choice that cannot be used."""


@dataclass(frozen=True)
class Player:
    name: str
    level: str | None = None
    """What the computer plays at this seat, or None for a person."""


_SOME = range(1, MOST_CHIPS + 1)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The house rules, and the options that concern the match and not one game."""

    rules: Rules = STANDARD
    chips: int | None = option(
        None, "Start with", "each player's money or lives, if not $100 or 3 lives", _SOME
    )
    rising_ante: int | None = option(
        None, "Rising ante", "double the ante after every so many games", _SOME, stakes="money"
    )
    games: int | None = option(None, "Games", "stop after this many; the most chips wins", _SOME)
    hints: bool = option(False, "Hints", "allow them with several people playing", (False, True))
    open_hands: bool = option(False, "Open hands", "play with every hand face up", (False, True))

    def __post_init__(self) -> None:
        for name, each in TERMS.items():
            if not each.allows(value := getattr(self, name)):
                raise SetupError(f"{name} must be {each.allowed}, not {quote(value)}")
        if self.rising_ante and not self.rules.ante:
            raise SetupError("a rising ante needs an ante of 1 or more to double")

    @property
    def starting_chips(self) -> int:
        return self.chips or self.rules.starting_chips

    def rules_of_game(self, number: int) -> Rules:
        """The rules with the ante of that game, counted from 1."""
        if not self.rising_ante:
            return self.rules
        rises = min((number - 1) // self.rising_ante, MOST_CHIPS.bit_length())
        return replace(self.rules, ante=min(self.rules.ante << rises, MOST_CHIPS))

    def next_rise(self, number: int) -> int | None:
        """The first game after that one with a higher ante, if the match can have one."""
        if not self.rising_ante or self.rules_of_game(number).ante == MOST_CHIPS:
            return None
        game = number + self.rising_ante - (number - 1) % self.rising_ante
        return None if self.games and game > self.games else game


TERMS = options_of(Terms)


@dataclass(frozen=True)
class Setup(Terms):
    players: tuple[Player, ...]
    _: KW_ONLY
    seed: int | None = None
    decks: tuple[tuple[Card, ...], ...] = ()
    """Decks from a file, one for each of the first games."""
    dealer: int = 0
    """The seat that deals first."""
    afresh: bool = False
    """Whether every game starts with full chips, so that nobody is ever out."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_count(len(self.players))
        for seat, player in enumerate(self.players):
            check_name(player.name, taken=self.names[:seat])

    @classmethod
    def on(cls, terms: Terms, players: Sequence[Player], **more: Any) -> Self:
        """A set-up on those `terms`, with any `more` of its fields."""
        values = {name: getattr(terms, name) for name in ("rules", *TERMS)}
        return cls(tuple(players), **values | more)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return tuple(seat for seat, player in enumerate(self.players) if player.level is None)

    @cached_property
    def computers(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.level)

    @property
    def stacked(self) -> bool:
        """Whether the cards follow from a deck file or a seed."""
        return bool(self.decks) or self.seed is not None


def name_key(name: str) -> str:
    """The same for all spellings of a name that differ only in letter case."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def check_name(text: str, *, taken: Sequence[str] = ()) -> str:
    """`text` as a player's name, without the spaces round it."""
    name = text.translate(_DIRECTION_MARKS).strip()
    visible = _REGIONAL_FLAG.sub("", name)
    kinds = [unicodedata.category(letter) for letter in visible if letter not in _JOINERS]
    if any(kind in ("Cc", "Cf", "Cs", "Zl", "Zp") for kind in kinds):
        raise SetupError(f"a name cannot hold control characters, as {quote(name)} does")
    if all(kind[0] in "MZ" for kind in kinds):
        raise SetupError("a name cannot be empty")
    if len(visible) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters, not {len(visible)}")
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
