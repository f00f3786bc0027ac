"""The house rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .cards import quote
from .option import SetupError, option, options_of

SEATS = range(2, 10)
LAST_ROUND = 100
MOST_CHIPS = 1_000_000_000


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules in force. The defaults are the standard game."""

    stakes: Literal["money", "lives"] = option(
        "money", "Stakes", "a pot of money, or lives as in classic Scat", ("money", "lives")
    )
    betting: Literal["round", "once", "none"] = option(
        "round",
        "Betting",
        "bet in every round, only once, or not at all",
        ("round", "once", "none"),
        stakes="money",
    )
    ante: int = option(
        0, "Ante", "what each player puts in the pot first", range(MOST_CHIPS + 1), stakes="money"
    )
    max_bet: int | None = option(
        None,
        "Highest bet",
        "the most that a player can put in during one round",
        range(1, MOST_CHIPS + 1),
        stakes="money",
    )
    three_of_a_kind: float = option(
        30, "Three of a kind", "its score; with 0 it counts like any other hand", (30, 30.5, 0)
    )
    three_aces: bool = option(
        False, "Three aces", "they score 33, and end the game as a 31 does", (False, True)
    )
    put_back: bool = option(
        False, "Put back", "a card taken from the discard pile may go straight back", (False, True)
    )
    knock_min: int = option(0, "Least to knock", "the lowest score that may knock", range(31))
    knock_round: int = option(
        1, "Knock from round", "the first round with knocking", range(1, LAST_ROUND + 1)
    )
    knock_penalty: int = option(
        2, "Knock penalty", "lives lost by a knocker who is lowest alone", (1, 2), stakes="lives"
    )
    tied_knocker: Literal["safe", "loses"] = option(
        "safe",
        "Tied knocker",
        "a knocker who ties for lowest is safe, or loses a life too",
        ("safe", "loses"),
        stakes="lives",
    )
    knocker_must_win: bool = option(
        False,
        "Knocker must win",
        "a knocker who does not hold the best hand loses a life",
        (False, True),
        stakes="lives",
    )
    showdown_costs: Literal["lowest", "all"] = option(
        "lowest",
        "Showdown costs",
        "who loses a life: the lowest hand, or all below the best",
        ("lowest", "all"),
        stakes="lives",
    )
    thirty_one_costs: Literal["all", "lowest"] = option(
        "all",
        "A 31 costs",
        "who loses a life: all the others, or the lowest hand",
        ("all", "lowest"),
        stakes="lives",
    )

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            rule.check(name, value := getattr(self, name))
            if isinstance(rule.values, tuple):  # so that 30.0 becomes 30
                object.__setattr__(self, name, rule.values[rule.values.index(value)])
        if self.betting == "none" and not self.ante and not self.for_lives:
            raise SetupError("with no betting the antes are the pot, so the ante must be 1 or more")

    @property
    def for_lives(self) -> bool:
        return self.stakes == "lives"

    def has_betting(self, round_: int) -> bool:
        """Whether that round starts with betting, so long as everyone has money left."""
        once = self.betting == "once" and round_ == 1
        return not self.for_lives and (self.betting == "round" or once)

    @property
    def starting_chips(self) -> int:
        return 3 if self.for_lives else 100


HOUSE_RULES = options_of(Rules)
STANDARD = Rules()


def rules_from(values: Mapping[str, Any]) -> Rules:
    """Rules from a file's or a message's table of values, or a ValueError with the cause."""
    for name in values:
        if name not in HOUSE_RULES:
            raise ValueError(
                f"{quote(name)} is not a house rule; they are {', '.join(HOUSE_RULES)}"
            )
    return Rules(**values)


def changed_rules(rules: Rules) -> dict[str, Any]:
    """The values that differ from the standard game."""
    values = {name: getattr(rules, name) for name in HOUSE_RULES}
    return {name: value for name, value in values.items() if value != getattr(STANDARD, name)}
