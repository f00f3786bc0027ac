"""A running match: seats, computer players and saving. The one thing that screens drive."""

from thirtyone.store import Overtaken

from .computers import BotFailed
from .table import Table

__all__ = ["BotFailed", "Overtaken", "Table"]
