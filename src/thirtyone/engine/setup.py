"""All that is settled before a match: its rules, its length, its players and its cards."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from .cards import Card
from .option import SetupError, option, options_of
from .players import Player, check_count, check_name
from .rules import MOST_CHIPS, STANDARD, Rules

_SOME = range(1, MOST_CHIPS + 1)


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...] = ()
    """There are none while only the options have been chosen."""
    _: KW_ONLY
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
    seed: int | None = None
    decks: tuple[tuple[Card, ...], ...] = ()
    """Decks from a file, one for each of the first games."""
    dealer: int = 0
    """The seat that deals first."""
    afresh: bool = False
    """Whether every game starts with full chips, so that nobody is ever out."""

    def __post_init__(self) -> None:
        for name, each in MATCH_OPTIONS.items():
            each.check(name, getattr(self, name))
        if self.rising_ante and not self.rules.ante:
            raise SetupError("a rising ante needs an ante of 1 or more to double")
        if self.players:
            check_count(len(self.players))
        for seat, player in enumerate(self.players):
            check_name(player.name, taken=self.names[:seat])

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

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def levels(self) -> tuple[str | None, ...]:
        return tuple(player.level for player in self.players)

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return tuple(seat for seat, player in enumerate(self.players) if player.level is None)

    @cached_property
    def computers(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.level)

    @cached_property
    def options_only(self) -> "Setup":
        """Without its players and its cards."""
        return Setup(rules=self.rules, **{name: getattr(self, name) for name in MATCH_OPTIONS})

    @property
    def stacked(self) -> bool:
        """Whether the cards follow from a deck file or a seed."""
        return bool(self.decks) or self.seed is not None


MATCH_OPTIONS = options_of(Setup)
"""The options that concern a match, as the house rules concern one game."""
