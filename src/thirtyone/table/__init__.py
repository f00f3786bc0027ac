"""A running match: seats, computer players and saving. The one thing that screens drive."""

from thirtyone.bots import BotFailed
from thirtyone.store import Overtaken

from .table import Table

__all__ = ["BotFailed", "Overtaken", "Table"]
