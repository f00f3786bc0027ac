"""The rules of Thirty-One: no input or output, no clock, no global random state."""

from .cards import DECK, RANKS, SUITS, Card, ParseError, quote, shuffled
from .game import NAMES, Game
from .imagine import after_taking, imagine
from .match import Match
from .moves import ACTIONS, CALL, FOLD, KNOCK, STAND, STOCK, TAKE, WAGERS, IllegalMove, Legal, Move
from .outcome import Ending, Outcome
from .rules import (
    HOUSE_RULES,
    LAST_ROUND,
    MOST_CHIPS,
    SEATS,
    STANDARD,
    HouseRule,
    Rules,
    changed_rules,
    rules_from,
)
from .scoring import THIRTY_ONE, best_three, counting, score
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
    "RANKS",
    "SEATS",
    "STAND",
    "STANDARD",
    "STOCK",
    "SUITS",
    "TAKE",
    "THIRTY_ONE",
    "WAGERS",
    "Card",
    "Ending",
    "Event",
    "Game",
    "HouseRule",
    "IllegalMove",
    "Legal",
    "Match",
    "Move",
    "Outcome",
    "ParseError",
    "Rules",
    "View",
    "after_taking",
    "best_three",
    "changed_rules",
    "counting",
    "imagine",
    "quote",
    "rules_from",
    "score",
    "shuffled",
]
