"""The house rules. Flags, rule files and set-up screens all follow from `HOUSE_RULES`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from .cards import quote

SEATS = range(2, 10)
LAST_ROUND = 100
MOST_CHIPS = 1_000_000_000


@dataclass(frozen=True)
class HouseRule:
    """What a field of `Rules` means and which values it takes."""

    label: str
    help: str
    values: tuple[Any, ...] | range
    optional: bool = False
    """Whether None is a value too."""
    stakes: str | None = None
    """The only stakes under which the rule has an effect, if not both."""

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]:,}"
        *others, last = (str(value).lower() for value in self.values)
        return f"{', '.join(others)} or {last}"

    def allows(self, value: object) -> bool:
        if value is None:
            return self.optional
        if isinstance(self.values, range):
            return type(value) is int and value in self.values
        # True == 1 in Python, but a switch is not a number.
        return value in self.values and isinstance(value, bool) == isinstance(self.values[0], bool)

    def parse(self, text: str) -> Any:
        """The value that a person means by `text`, or a ValueError."""
        word = text.strip().lower()
        if self.optional and word in ("", "none"):
            return None
        if isinstance(self.values, range):
            digits = word.removeprefix("$")
            if digits.isdecimal() and len(digits) < 20 and int(digits) in self.values:
                return int(digits)
        else:
            for value in self.values:
                if word == str(value).lower():
                    return value
        raise ValueError(f"must be {self.allowed}, not {quote(text)}")


def _rule(default: object, *about: Any, **more: Any) -> Any:
    return field(default=default, metadata={"rule": HouseRule(*about, **more)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules in force. The defaults are the standard game."""

    stakes: Literal["money", "lives"] = _rule(
        "money", "Stakes", "a pot of money, or lives as in classic Scat", ("money", "lives")
    )
    betting: Literal["round", "once"] = _rule(
        "round", "Betting", "bet in every round, or only once", ("round", "once"), stakes="money"
    )
    ante: int = _rule(
        0, "Ante", "what each player puts in the pot first", range(MOST_CHIPS + 1), stakes="money"
    )
    max_bet: int | None = _rule(
        None,
        "Highest bet",
        "the most that a player can put in during one round",
        range(1, MOST_CHIPS + 1),
        optional=True,
        stakes="money",
    )
    three_of_a_kind: float = _rule(
        30, "Three of a kind", "its score; with 0 it counts like any other hand", (30, 30.5, 0)
    )
    put_back: bool = _rule(
        False, "Put back", "a card taken from the discard pile may go straight back", (False, True)
    )
    knock_min: int = _rule(0, "Least to knock", "the lowest score that may knock", range(31))
    knock_round: int = _rule(
        1, "Knock from round", "the first round with knocking", range(1, LAST_ROUND + 1)
    )
    knock_penalty: int = _rule(
        2, "Knock penalty", "lives lost by a knocker who is lowest alone", (1, 2), stakes="lives"
    )

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            value = getattr(self, name)
            if not rule.allows(value):
                raise ValueError(f"{name} must be {rule.allowed}, not {quote(value)}")
            if isinstance(rule.values, tuple):  # so that 30.0 becomes 30
                object.__setattr__(self, name, rule.values[rule.values.index(value)])

    @property
    def for_lives(self) -> bool:
        return self.stakes == "lives"

    @property
    def starting_chips(self) -> int:
        return 3 if self.for_lives else 100


HOUSE_RULES: dict[str, HouseRule] = {each.name: each.metadata["rule"] for each in fields(Rules)}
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
