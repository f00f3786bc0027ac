"""Thirty-One, the card game. The names in `__all__` are public; everything else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from thirtyone.engine import (
    Card,
    Event,
    Game,
    IllegalMove,
    Legal,
    Move,
    Outcome,
    ParseError,
    Rules,
    View,
    score,
    shuffled_deck,
)

if TYPE_CHECKING:
    from thirtyone.bots import Bot, make_bot
    from thirtyone.coach import hint
    from thirtyone.files.deckfile import parse_decks

__all__ = [
    "Bot",
    "Card",
    "Event",
    "Game",
    "IllegalMove",
    "Legal",
    "Move",
    "Outcome",
    "ParseError",
    "Rules",
    "View",
    "hint",
    "make_bot",
    "parse_decks",
    "score",
    "shuffled_deck",
]

# Every command starts by importing this package, and most need none of these.
_ON_FIRST_USE = {
    "Bot": "bots",
    "make_bot": "bots",
    "hint": "coach",
    "parse_decks": "files.deckfile",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_ON_FIRST_USE]
