"""The lesson, the ladder, the daily deal and puzzles. Each is a guide at an ordinary table."""

import datetime
from contextlib import suppress

from thirtyone.engine import NAMES, SetupError, quote
from thirtyone.engine.players import check_name
from thirtyone.store import Store, StoreError
from thirtyone.table import KEYBOARD, Member, Seating, Table

from .home import Home, home
from .practice import HABITS, MENU, Practice

__all__ = [
    "FIRST_MATCH",
    "HABITS",
    "MENU",
    "Home",
    "home",
    "is_today_somewhere",
    "last_player",
    "open_table",
    "restore_guide",
]

FIRST_MATCH = {"preset": "quick", "games": 5}
"""The options of a newcomer's first match, which has an end in sight."""
_EARLIEST_ZONE, _LATEST_ZONE = -12, 14


def _today_at(zone: int) -> datetime.date:
    """The date where the clocks are so many hours ahead of UTC."""
    return datetime.datetime.now(datetime.timezone(datetime.timedelta(hours=zone))).date()


def is_today_somewhere(day: datetime.date) -> bool:
    return _today_at(_EARLIEST_ZONE) <= day <= _today_at(_LATEST_ZONE)


def open_table(
    name: str,
    player: str,
    store: Store | None,
    *,
    key: str | None = None,
    holder: str = KEYBOARD,
    date: datetime.date | None = None,
    habit: str = "",
    match: int | None = None,
) -> Table:
    """A table for one of the `MENU`, or a SetupError.

    `date` picks a daily deal, and `habit` puzzles. The name "review" opens that past `match`.
    In a browser it is stored under `key`, and `holder` holds the seat.
    """
    if date and date > _today_at(_LATEST_ZONE):
        raise SetupError(f"there is no daily deal for {date} yet")
    if habit and habit not in HABITS:
        raise SetupError(f"the habits are {', '.join(HABITS)}; not {quote(habit)}")
    given = {"day": date and str(date), "habit": habit, "match": match}
    position = {name: value for name, value in given.items() if value}
    seating = Seating([Member(check_name(player), key=holder)], practice=name, position=position)
    table = Table(store, key, seating)
    table.set_guide(_guide(table, seating))
    return table


def restore_guide(table: Table, seating: Seating) -> None:
    """Give a stored table its guide, just where it was. It reads the store."""
    table.set_guide(guide := _guide(table, seating))
    guide.read_now()


def _guide(table: Table, seating: Seating) -> Practice:
    # A start screen needs only the menu, and should not wait for these.
    from .daily import Daily
    from .ladder import Ladder
    from .lesson import Lesson
    from .past import PastMatch
    from .puzzles import Puzzles

    kinds = {each.name: each for each in (Lesson, Ladder, Daily, Puzzles, PastMatch)}
    player = next(member.name for member in seating.members if member.key)
    return kinds[str(seating.practice)](table, player, seating.position)


def last_player(store: Store | None) -> str:
    """Who last played alone at this computer's terminal."""
    with suppress(StoreError):
        return (store and store.last_alone(in_a_terminal=True)) or NAMES[0]
    return NAMES[0]
