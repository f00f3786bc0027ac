"""Every match and game, kept in one SQLite file in the user's data folder."""

from .database import Damaged, StoreError
from .ledger import Ledger, Overtaken
from .names import guest_name
from .played import PlayedGame, records_of
from .rows import MatchSummary, Origin, deck_from, deck_text
from .store import Store

__all__ = [
    "Damaged",
    "Ledger",
    "MatchSummary",
    "Origin",
    "Overtaken",
    "PlayedGame",
    "Store",
    "StoreError",
    "deck_from",
    "deck_text",
    "guest_name",
    "records_of",
]
