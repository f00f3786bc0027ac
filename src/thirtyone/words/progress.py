"""What a player has done in practice. Each feat is stored under the name that it is given here."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from .narration import count

LESSON = "lesson"
PUZZLE = "puzzle "
"""Followed by the puzzle's name. The value holds the position, and "solved" once it is."""
_RUNG, _DAILY = "ladder ", "daily "


def rung_feat(number: int) -> str:
    return f"{_RUNG}{number}"


def daily_feat(day: datetime.date) -> str:
    return f"{_DAILY}{day}"


def streak(feats: Mapping[str, Any], day: datetime.date) -> int:
    """How many daily deals in a row were finished, up to that of `day`."""
    days = 0
    while days < day.toordinal() and daily_feat(day - datetime.timedelta(days)) in feats:
        days += 1
    return days


class Progress(NamedTuple):
    name: str
    lesson: bool
    rungs: int
    dailies: int
    streak: int
    """Up to the latest daily deal that was finished."""
    daily_score: int
    """All the daily deals together, against par."""
    puzzles: int

    @classmethod
    def of(cls, name: str, feats: Mapping[str, Any]) -> Self:
        days = sorted(feat.removeprefix(_DAILY) for feat in feats if feat.startswith(_DAILY))
        return cls(
            name,
            lesson=LESSON in feats,
            rungs=sum(feat.startswith(_RUNG) for feat in feats),
            dailies=len(days),
            streak=streak(feats, datetime.date.fromisoformat(days[-1])) if days else 0,
            daily_score=sum(feats[_DAILY + day]["score"] for day in days),
            puzzles=sum(feat.startswith(PUZZLE) and "solved" in feats[feat] for feat in feats),
        )

    @property
    def sentence(self) -> str:
        score = f"{'-' if self.daily_score < 0 else '+'}${abs(self.daily_score):,}"
        daily = f"({score} against par, streak {self.streak})"
        done = {
            "the lesson": self.lesson,
            f"{count(self.rungs, 'rung')} of the ladder": self.rungs,
            f"{count(self.dailies, 'daily deal')} {daily}": self.dailies,
            f"{count(self.puzzles, 'puzzle')} solved": self.puzzles,
        }
        return f"{self.name}: {', '.join(what for what, so in done.items() if so)}."
