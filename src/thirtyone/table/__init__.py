"""The course of a match, as a state machine that does no input or output and is told the time.

A screen draws the `Sight` of its `Viewer`, and passes on each `Act` that answers an `Offer`.
"""

from thirtyone.bots import BotFailed
from thirtyone.store import Overtaken

from .coaching import count_stats
from .guide import Guide
from .jobs import Job, attempt
from .offers import Act, Offer, Refused, Wager
from .opening import open_lobby, reopen, resume, start
from .pace import PACES, Patience
from .sight import GameSight, GuideSight, MemberSight, SeatSight, Sight, seat_sights
from .study import ReviewSight
from .table import Table
from .viewer import StatsSheet, Viewer

__all__ = [
    "PACES",
    "Act",
    "BotFailed",
    "GameSight",
    "Guide",
    "GuideSight",
    "Job",
    "MemberSight",
    "Offer",
    "Overtaken",
    "Patience",
    "Refused",
    "ReviewSight",
    "SeatSight",
    "Sight",
    "StatsSheet",
    "Table",
    "Viewer",
    "Wager",
    "attempt",
    "count_stats",
    "open_lobby",
    "reopen",
    "resume",
    "seat_sights",
    "start",
]
