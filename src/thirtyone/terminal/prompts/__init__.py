"""Plain prompts with ASCII-art cards: for pipes, simple terminals and screen readers."""

from .keyboard import Keyboard, Leave
from .prompts import Prompts
from .questions import ask_decks, ask_players, ask_start, ask_to_resume

__all__ = ["Keyboard", "Leave", "Prompts", "ask_decks", "ask_players", "ask_start", "ask_to_resume"]
