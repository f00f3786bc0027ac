"""Hints during a game and reviews after it, built on the expert."""

from .hints import Hint, hint
from .position import advise
from .reviews import Habit, Mistake, Review, about, habits, review

__all__ = ["Habit", "Hint", "Mistake", "Review", "about", "advise", "habits", "hint", "review"]
