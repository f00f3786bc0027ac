"""The rules of Thirty-One: no input or output, no clock, no global random state."""

from .cards import DECK, RANKS, SUITS, Card, ParseError, printable, quote, shuffled, shuffled_deck
from .game import NAMES, Game
from .imagine import imagine
from .moves import ACTIONS, CALL, FOLD, KNOCK, STAND, STOCK, TAKE, WAGERS, IllegalMove, Legal, Move
from .option import Option, SetupError, typed_number
from .outcome import Ending, Loss, Outcome
from .players import Player
from .presets import OPTIONS, PRESETS, ChosenOptions
from .rules import (
    HOUSE_RULES,
    LAST_ROUND,
    MOST_CHIPS,
    SEATS,
    STANDARD,
    Rules,
    changed_rules,
    rules_from,
)
from .scoring import THIRTY_ONE, THREE_ACES, best_three, counting, score
from .setup import Setup
from .standings import Standings
from .view import Event, View

__all__ = [
    "ACTIONS",
    "CALL",
    "DECK",
    "FOLD",
    "HOUSE_RULES",
    "KNOCK",
    "LAST_ROUND",
    "MOST_CHIPS",
    "NAMES",
    "OPTIONS",
    "PRESETS",
    "RANKS",
    "SEATS",
    "STAND",
    "STANDARD",
    "STOCK",
    "SUITS",
    "TAKE",
    "THIRTY_ONE",
    "THREE_ACES",
    "WAGERS",
    "Card",
    "ChosenOptions",
    "Ending",
    "Event",
    "Game",
    "IllegalMove",
    "Legal",
    "Loss",
    "Move",
    "Option",
    "Outcome",
    "ParseError",
    "Player",
    "Rules",
    "Setup",
    "SetupError",
    "Standings",
    "View",
    "best_three",
    "changed_rules",
    "counting",
    "imagine",
    "printable",
    "quote",
    "rules_from",
    "score",
    "shuffled",
    "shuffled_deck",
    "typed_number",
]
