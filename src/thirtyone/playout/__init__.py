"""Many games at once, in NumPy arrays, for training and coaching.

This is the rules' only second statement, and it exists for speed alone: real games are played
by the engine, to which a differential test holds it.
"""

from .batch import Batch
from .moves import Moves, deal, play
from .outcome import Outcomes, leads, settle
from .views import history, imagined, seen_in

__all__ = [
    "Batch",
    "Moves",
    "Outcomes",
    "deal",
    "history",
    "imagined",
    "leads",
    "play",
    "seen_in",
    "settle",
]
