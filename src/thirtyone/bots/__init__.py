"""Computer players. They see views and nothing else."""

from .catalog import SPARRERS, is_own, load_bot, make_bot
from .medium import Tallies
from .protocol import Bot, describe_error, finish

__all__ = [
    "SPARRERS",
    "Bot",
    "Tallies",
    "describe_error",
    "finish",
    "is_own",
    "load_bot",
    "make_bot",
]
