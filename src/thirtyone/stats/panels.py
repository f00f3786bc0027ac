"""What practice gives a screen to draw: the ladder, a daily result, a set of puzzles."""

from typing import Literal

from msgspec import Struct


class RungState(Struct, frozen=True):
    number: int
    name: str
    plays: str
    terms: str
    status: Literal["won", "open", "locked"]
    unfinished: bool
    wins: int
    losses: int


class LadderPanel(Struct, frozen=True, tag="ladder"):
    rungs: tuple[RungState, ...]


class Day(Struct, frozen=True):
    date: str
    score: int | None
    """Against par, or None if that day's deal has not been played."""
    in_streak: bool


class DailyGame(Struct, frozen=True):
    net: int
    par: int


class DailyPanel(Struct, frozen=True, tag="daily"):
    date: str
    score: int
    made: int
    par: int
    games: tuple[DailyGame, ...]
    streak: int
    counts: bool
    """False for a later try."""
    days: tuple[Day, ...]
    """The last four weeks, ending today."""


class PuzzlePanel(Struct, frozen=True, tag="puzzles"):
    marks: tuple[bool | None, ...]
    """For each of the set: whether the first answer was right."""
    at: int | None
    """Which is on the table, from 0."""
    habit: str


Panel = LadderPanel | DailyPanel | PuzzlePanel
