"""What the app's start screen and the first question both say of a player's practice."""

from contextlib import suppress
from typing import NamedTuple

from thirtyone import practice
from thirtyone.store import Store, StoreError
from thirtyone.words.narration import net_dollars


class Exercise(NamedTuple):
    title: str
    about: str
    progress: str


def read_home(store: Store | None) -> practice.Home | None:
    """That of whoever last played alone. The table warns of a bad store when it first saves."""
    with suppress(StoreError):
        return practice.home(store, practice.last_player(store)) if store else None
    return None


def exercises(home: practice.Home | None) -> dict[str, Exercise]:
    """By their names for `practise`."""
    known = _progress(home) if home and not home.newcomer else {}
    found = {name: Exercise(*words, known.get(name, "")) for name, words in practice.MENU.items()}
    if home and home.form.habit:
        found["habit"] = Exercise("Your costliest habit", "Puzzles on it.", home.form.habit)
    return found


def _progress(home: practice.Home) -> dict[str, str]:
    today = "begun" if home.daily_begun else "not played today"
    if home.today.score is not None:
        today = f"{net_dollars(home.today.score)} against par"
    return {
        "learn": "done" * home.lesson,
        "ladder": f"next is rung {home.rung.number}, {home.rung.name}" if home.rung else "all won",
        "daily": today + f", streak {home.streak:,}" * bool(home.streak),
        "puzzles": f"{home.puzzles:,} waiting" * bool(home.puzzles),
    }
