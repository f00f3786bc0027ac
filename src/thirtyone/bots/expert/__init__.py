"""The strongest level. `training/` makes its weights."""

from .old.player import Expert

__all__ = ["Expert"]
