"""The strongest level. `training/` makes its weights."""

from .player import Expert

__all__ = ["Expert"]
