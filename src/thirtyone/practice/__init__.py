"""The lesson, the ladder, the daily deal and puzzles. Each is a guide at an ordinary table."""

import datetime
from contextlib import suppress

from thirtyone.engine import NAMES
from thirtyone.engine.setup import check_name
from thirtyone.store import Store, StoreError
from thirtyone.table import Guide, Table
from thirtyone.table.saving import HOLD
from thirtyone.table.seating import Member

__all__ = ["MENU", "guide_of", "last_player", "offer_lesson", "open_table"]

MENU = {
    "learn": ("Learn to play", "Three short games, in under three minutes."),
    "ladder": ("The ladder", "Eight opponents, from a novice to a table of experts."),
    "daily": ("The daily deal", "Ten games, the same for everyone today. Beat par."),
    "puzzles": ("Puzzles", "Your own mistakes, to choose again."),
}
"""The title of each, and a line about it."""
_OFFERED = "lesson offered"
_LOOK_BACK = 20


def open_table(
    name: str,
    player: str,
    store: Store | None,
    *,
    key: str | None = None,
    holder: str | None = None,
    date: datetime.date | None = None,
) -> Table:
    """A table for one of the `MENU`, or a SetupError for a bad name.

    In a browser it is stored under `key`, and `holder` holds the seat.
    """
    table = Table(store, key)
    table.seating.members = [Member(check_name(player), key=holder)]
    table.seating.practice = f"{name} {date or datetime.date.today()}"
    table.guide = guide_of(table)
    return table


def guide_of(table: Table) -> Guide:
    # A start screen needs only the menu, and should not wait for these.
    from .daily import Daily
    from .ladder import Ladder
    from .lesson import Lesson
    from .puzzles import Puzzles

    name, date = str(table.seating.practice).split()
    kind = {"learn": Lesson, "ladder": Ladder, "daily": Daily, "puzzles": Puzzles}[name]
    guide: Guide = kind(table, datetime.date.fromisoformat(date))
    guide.title = MENU[name][0]
    return guide


def offer_lesson(store: Store | None) -> bool:
    """True only once, and only for someone with no saved games."""
    with suppress(StoreError):
        if store and not store.history(1) and not store.note(_OFFERED):
            store.save_note(_OFFERED, True, patience=HOLD)
            return True
    return False


def last_player(store: Store | None) -> str:
    """Who last played alone at this computer's terminal, as far as the store knows."""
    with suppress(StoreError):
        for saved in store.history(_LOOK_BACK) if store else ():
            if saved.origin != "browser" and len(saved.setup.people) == 1:
                return saved.setup.names[saved.setup.people[0]]
    return NAMES[0]
