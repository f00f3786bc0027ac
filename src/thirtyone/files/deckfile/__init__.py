"""Deck files: the order of the cards for a game, or for several, as people write it."""

from .decks import DeckFile, parse_decks, read_deck_file, read_decks
from .spelling import parse_card, parse_cards

__all__ = ["DeckFile", "parse_card", "parse_cards", "parse_decks", "read_deck_file", "read_decks"]
