"""How a service deals, and what it tells each page of that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from thirtyone import practice
from thirtyone.engine import PRESETS, ChosenOptions
from thirtyone.engine.players import DEFAULT_LEVEL, LEVELS
from thirtyone.table import DEFAULT_PACE, PACES, Patience, deal_flags
from thirtyone.words.rules import how_to_play

from .messages import Defaults, Described, DescribedPreset, Welcome

LARGEST_DECK = 32_000


@dataclass(frozen=True, kw_only=True)
class ServiceOptions:
    url: str | None = None
    """Where friends' devices reach the page. With none, there is only one browser."""
    local: bool = False
    """Whether that works only on this computer."""
    choices: ChosenOptions = field(default_factory=ChosenOptions)
    """What each lobby starts from."""
    deals: Mapping[str, Any] = field(default_factory=dict)
    """Any `seed` or `decks` for every match."""
    patience: Patience = field(default_factory=Patience)
    tables: int = 1000
    idle: float = 600
    """The seconds for which a table that nobody has open stays in memory."""
    onlookers: int = 60
    pages_a_seat: int = 4


def welcome(options: ServiceOptions, version: str) -> Welcome:
    rules = {name: options.choices.choose("preset", name).setup.rules for name in PRESETS}
    return Welcome(
        version=version,
        friends=options.url is not None,
        levels=LEVELS,
        presets=[
            DescribedPreset(name, name.capitalize(), preset.about, how_to_play(rules[name]))
            for name, preset in PRESETS.items()
        ],
        paces=list(PACES),
        practice=[Described(name, *words) for name, words in practice.MENU.items()],
        defaults=Defaults(DEFAULT_LEVEL, options.choices.value("preset"), DEFAULT_PACE),
        notices=[flag.notice for flag in deal_flags(options.deals)],
        largest_deck=LARGEST_DECK,
    )
