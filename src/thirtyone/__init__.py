"""Thirty-One, the card game. The names in `__all__` are public; everything else is private."""

from thirtyone.bots import Bot, make_bot
from thirtyone.coach import hint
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
