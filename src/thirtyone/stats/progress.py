"""What a player has done in practice. Each entry is stored under the name that it is given here."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.engine import STANDARD
from thirtyone.words.narration import chips, count

LESSON = "lesson"
PUZZLE = "puzzle "
"""Followed by the puzzle's name. The value holds the position, any "misses", and "solved"."""
SEARCHED, NEXT_SEED = "games searched", "next seed"
_RUNG, _DAILY = "ladder ", "daily "
_SEARCHED_KEPT = 100


def rung_entry(number: int) -> str:
    return f"{_RUNG}{number}"


def daily_entry(day: datetime.date) -> str:
    return f"{_DAILY}{day}"


def begun_entry(day: datetime.date) -> str:
    """That day's deal was begun in time to count for a streak."""
    return f"begun {day}"


def well_formed(entry: str, value: Any) -> bool:
    """Whether a stored value has the form that its entry calls for."""
    with suppress(ValueError, LookupError, TypeError):
        if entry.startswith(_DAILY):
            datetime.date.fromisoformat(entry.removeprefix(_DAILY))
            return {type(each) for each in (value["score"], *value["par"])} == {int}
        if entry.startswith(PUZZLE):
            return isinstance(value, dict) and isinstance(value.get("misses", 0), int)
        return isinstance(value, {SEARCHED: list, NEXT_SEED: int}.get(entry, object))
    return False


def merged(entry: str, old: Any, new: Any) -> Any:
    """An entry after a change. Only for a day's first score does the order of changes matter."""
    if old is None or not well_formed(entry, old):
        return new
    if entry.startswith(PUZZLE):
        misses = max(old.get("misses", 0), new.get("misses", 0))
        return new | old | ({"misses": misses} if misses else {})
    if entry == SEARCHED:
        return [*old, *(name for name in new if name not in old)][-_SEARCHED_KEPT:]
    return max(old, new) if entry == NEXT_SEED else old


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
            puzzles=sum(
                entry.startswith(PUZZLE) and "solved" in entries[entry] for entry in entries
            ),
            best_streak=max(_runs(entries).values(), default=0),
        )
        return replace(progress, summary=progress._sentence())

    def _sentence(self) -> str:
        score = chips(self.daily_score, STANDARD, signed=True)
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
