"""The full-screen app."""

from .app import ThirtyOne, run

__all__ = ["ThirtyOne", "run"]
