"""Every match and game, kept in one SQLite file in the user's data folder."""

from .database import StoreError
from .matches import Origin, Overtaken, SavedMatch, Store

__all__ = ["Origin", "Overtaken", "SavedMatch", "Store", "StoreError"]
