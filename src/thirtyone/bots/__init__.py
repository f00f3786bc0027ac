"""Computer players. They see views and nothing else."""

from .catalog import SPARRERS, is_own, load_bot, make_bot
from .medium import Tallies
from .protocol import Bot, BotFailed, dismiss, finish

__all__ = [
    "SPARRERS",
    "Bot",
    "BotFailed",
    "Tallies",
    "dismiss",
    "finish",
    "is_own",
    "load_bot",
    "make_bot",
]
