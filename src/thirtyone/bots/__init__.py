"""Computer players. They see views and nothing else."""

from .catalog import SPARRERS, load_bot, make_bot
from .medium import Tallies
from .protocol import Bot, BotFailed, dismiss, finish, is_external, with_full_path

__all__ = [
    "SPARRERS",
    "Bot",
    "BotFailed",
    "Tallies",
    "dismiss",
    "finish",
    "is_external",
    "load_bot",
    "make_bot",
    "with_full_path",
]
