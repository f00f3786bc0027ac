"""What a player has done in practice. Each entry is stored under the name that it is given here."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.words.narration import count, net_dollars

from .panels import Day

LESSON = "lesson"
PUZZLE = "puzzle "
"""Followed by the top of its deck. The value holds the position, and the "answers" by date."""
NEXT_SEED = "next seed"
_RUNG, _DAILY = "ladder ", "daily "
_DAYS_TO_RETURN = (1, 3, 7, 21)
"""After a miss, and after each right answer since. One more, and the puzzle is done with."""


def rung_entry(number: int) -> str:
    return f"{_RUNG}{number}"


def daily_entry(day: datetime.date) -> str:
    return f"{_DAILY}{day}"


def begun_entry(day: datetime.date) -> str:
    """That day's deal was begun in time to count for a streak."""
    return f"begun {day}"


def well_formed(entry: str, value: Any) -> bool:
    """Whether a stored value has the form that its entry calls for."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        if entry.startswith(_DAILY):
            datetime.date.fromisoformat(entry.removeprefix(_DAILY))
            return {type(each) for each in (value["score"], *value["par"])} == {int}
        if entry.startswith(PUZZLE):
            return all(datetime.date.fromisoformat(day) for day, _ in value["answers"].items())
        return isinstance(value, int if entry == NEXT_SEED else object)
    return False


def merged(entry: str, old: Any, new: Any) -> Any:
    """An entry after a change. A day's first score, and its first answer to a puzzle, stay."""
    if old is None or not well_formed(entry, old):
        return new
    if not well_formed(entry, new):
        return old
    if entry.startswith(PUZZLE):
        return new | old | {"answers": new["answers"] | old["answers"]}
    if entry.startswith(_DAILY) and old.get("archive") and not new.get("archive"):
        return new  # It was made in time, and so came first.
    return max(old, new) if entry == NEXT_SEED else old


def is_due(puzzle: Mapping[str, Any], today: datetime.date) -> bool:
    """A missed puzzle comes back on a later day, and then less and less often."""
    days = sorted(puzzle["answers"])
    if not days:
        return True
    misses = [at for at, day in enumerate(days) if not puzzle["answers"][day]]
    if not misses or (right_since := len(days) - 1 - misses[-1]) >= len(_DAYS_TO_RETURN):
        return False
    return (today - datetime.date.fromisoformat(days[-1])).days >= _DAYS_TO_RETURN[right_since]


def _solved(puzzle: Mapping[str, Any]) -> bool:
    return any(puzzle["answers"].values())


def day_of(entries: Mapping[str, Any], day: datetime.date) -> Day:
    result = entries.get(daily_entry(day))
    return Day(str(day), result and result["score"], bool(result and not result.get("archive")))


def _runs(entries: Mapping[str, Any]) -> dict[int, int]:
    """By the number of each day whose deal was finished in time: how many in a row that made."""
    days = (
        entry.removeprefix(_DAILY)
        for entry, value in entries.items()
        if entry.startswith(_DAILY) and not value.get("archive")
    )
    runs: dict[int, int] = {}
    for day in sorted(datetime.date.fromisoformat(day).toordinal() for day in days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs


def streak(entries: Mapping[str, Any], today: datetime.date) -> int:
    """The run of daily deals that is still alive."""
    runs = _runs(entries)
    return max(runs.get(today.toordinal() + days, 0) for days in (-1, 0))


class PlayerProgress(Struct, frozen=True):
    name: str
    lesson: bool
    rungs: int
    dailies: int
    streak: int
    daily_score: int
    """All the daily deals together, against par."""
    puzzles: int
    best_streak: int
    summary: str = ""
    """All that in a sentence, or nothing if there is none."""

    @classmethod
    def of(cls, name: str, entries: Mapping[str, Any], today: datetime.date) -> Self:
        dailies = [value for entry, value in entries.items() if entry.startswith(_DAILY)]
        progress = cls(
            name,
            lesson=LESSON in entries,
            rungs=sum(entry.startswith(_RUNG) for entry in entries),
            dailies=len(dailies),
            streak=streak(entries, today),
            daily_score=sum(each["score"] for each in dailies),
            puzzles=sum(entry.startswith(PUZZLE) and _solved(entries[entry]) for entry in entries),
            best_streak=max(_runs(entries).values(), default=0),
        )
        return replace(progress, summary=progress._sentence())

    def _sentence(self) -> str:
        score = net_dollars(self.daily_score)
        run = f"streak {self.streak}" if self.streak else "no current streak"
        daily = f"({score} against par; {run}, best {self.best_streak})"
        done = {
            "the lesson": self.lesson,
            f"{count(self.rungs, 'rung')} of the ladder": self.rungs,
            f"{count(self.dailies, 'daily deal')} {daily}": self.dailies,
            f"{count(self.puzzles, 'puzzle')} solved": self.puzzles,
        }
        listed = ", ".join(what for what, so in done.items() if so)
        return listed and f"{self.name}: {listed}."
