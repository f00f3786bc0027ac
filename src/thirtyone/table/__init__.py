"""The course of a match, as a state machine that does no input or output and is told the time.

A screen draws the `TableState` of its `Viewer`, and passes on each `Act` that answers an `Offer`.
"""

from thirtyone.bots import BotFailed

from .felt import Felt, SeatState, felt_of
from .guide import Guide
from .jobs import Job, JobKind, Jobs, attempt
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place, Refused
from .opening import can_carry_on, carry_on, open_lobby, reopen, resume, start
from .review import Point, ReviewState, points_of
from .seating import DEFAULT_PACE, KEYBOARD, PACES, Member, Patience, Seating, Viewer
from .state import FlagKind, GameState, GuideState, TableState, deal_flags
from .statistics import StatsSheet, read_own_stats, read_stats
from .table import Table

__all__ = [
    "DEFAULT_PACE",
    "KEYBOARD",
    "PACES",
    "Act",
    "BotFailed",
    "Felt",
    "FlagKind",
    "GameState",
    "Guide",
    "GuideState",
    "Job",
    "JobKind",
    "Jobs",
    "Kind",
    "Match",
    "Member",
    "Offer",
    "Offers",
    "Patience",
    "Place",
    "Point",
    "Refused",
    "ReviewState",
    "SeatState",
    "Seating",
    "StatsSheet",
    "Table",
    "TableState",
    "Viewer",
    "attempt",
    "can_carry_on",
    "carry_on",
    "deal_flags",
    "felt_of",
    "open_lobby",
    "points_of",
    "read_own_stats",
    "read_stats",
    "reopen",
    "resume",
    "start",
]
