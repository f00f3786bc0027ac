"""Reading a table back from the store."""

from typing import Any, NamedTuple

from thirtyone.store import Damaged, Store

from .course import Course
from .saving import Entry
from .seating import Seating


class Stored(NamedTuple):
    seating: Seating
    note: dict[str, Any]
    entry: Entry | None
    trouble: str | None = None


def read_match(store: Store, match_id: int) -> Entry:
    saved = store.find(match_id)
    setup, games, saves = store.load(match_id)
    course = Course(setup, games)
    return Entry(course, saved.origin, saved.practice, match_id, saves, course.game)


def read_table(store: Store, key: str) -> Stored | None:
    note = store.note(key)
    if note is None:
        return None
    with store.explained("that table"):
        seating = Seating.from_note(note)
    if not seating.match_id or seating.practice:
        return Stored(seating, note, None)
    try:
        entry = read_match(store, seating.match_id)
        if not {member.name for member in seating.members}.issuperset(entry.course.setup.names):
            raise Damaged(f"match {entry.id} is not this table's")
    except Damaged as error:
        return Stored(seating, note, None, f"The match cannot go on, because {error}.")
    return Stored(seating, note, entry)
