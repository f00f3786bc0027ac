"""Every match and game, kept in one SQLite file in the user's data folder."""

from .database import Damaged, StoreError
from .ledger import Overtaken
from .rows import Origin, SavedMatch
from .store import Store

__all__ = ["Damaged", "Origin", "Overtaken", "SavedMatch", "Store", "StoreError"]
