"""Presets, and the one list of options that flags, rules files and forms follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from .cards import quote
from .option import Option, SetupError
from .rules import HOUSE_RULES, Rules
from .setup import MATCH_OPTIONS, Setup


class Preset(NamedTuple):
    about: str
    values: Mapping[str, Any]


PRESETS = {
    "standard": Preset("Bet every round, until one player has all the money.", {}),
    "quick": Preset(
        "A $2 ante that doubles every 5 games, so the match ends.", {"ante": 2, "rising_ante": 5}
    ),
    "scat": Preset(
        "Classic Scat: no money, and 4 lives each, the last a free ride.",
        {"stakes": "lives", "chips": 4},
    ),
    "pub": Preset(
        "No betting: a $10 ante is the pot, and it doubles every 5 games.",
        {"betting": "none", "ante": 10, "rising_ante": 5},
    ),
}

OPTIONS = {
    "preset": Option("Game", "a ready-made set of these options", tuple(PRESETS), "standard"),
    **HOUSE_RULES,
    **MATCH_OPTIONS,
}

_SET_ASIDE = "other_chips"
"""Holds the starting money while the stakes are lives, and the other way round."""
_NO_PART_OF_A_PRESET = ("games", "hints", "open_hands")


@dataclass(frozen=True)
class ChosenOptions:
    """The options that someone has set, by name. The preset, then the defaults, give the rest."""

    chosen: Mapping[str, Any] = field(default_factory=dict)

    def value(self, name: str) -> Any:
        if name in self.chosen:
            return self.chosen[name]
        preset = PRESETS[self.chosen.get("preset", "standard")].values
        if name == "chips" and self.value("stakes") != preset.get("stakes", "money"):
            return None  # Four lives are not four dollars.
        return preset.get(name, OPTIONS[name].default)

    @property
    def relevant(self) -> dict[str, Option]:
        """The options that have an effect under the stakes chosen."""
        stakes = self.value("stakes")
        return {name: each for name, each in OPTIONS.items() if each.stakes in (None, stakes)}

    @property
    def setup(self) -> Setup:
        """What the choices come to, or a SetupError if they cannot work together."""
        rules = Rules(**{name: self.value(name) for name in HOUSE_RULES})
        return Setup(rules=rules, **{name: self.value(name) for name in MATCH_OPTIONS})

    def choose(self, name: str, text: str) -> Self:
        """These choices after one change on a form, or a SetupError that names the option."""
        if name not in OPTIONS:
            raise SetupError(f"{quote(name)} is not an option")
        try:
            value = OPTIONS[name].parse(text)
        except ValueError as error:
            raise SetupError(f"{OPTIONS[name].label} {error}") from None
        chosen = dict(self.chosen)
        if name == "preset" and value != self.value(name):
            chosen = {key: chosen[key] for key in _NO_PART_OF_A_PRESET if key in chosen}
        elif name == "stakes" and value != self.value(name):
            swapped = {"chips": _SET_ASIDE, _SET_ASIDE: "chips"}
            chosen = {swapped.get(key, key): each for key, each in chosen.items()}
        return type(self)(chosen | {name: value})
