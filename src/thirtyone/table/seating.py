"""Who belongs to a table and what its host has chosen: all that is stored but the match."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self

from thirtyone.engine import NAMES, SEATS, Choices
from thirtyone.engine.setup import LONGEST_NAME, check_name, name_key

from .offers import Refused

MOST_SEATS = SEATS[-1]
MOST_MEMBERS = MOST_SEATS + 3
"""There is standing room, so that a full table can still take a player's new phone."""


@dataclass(eq=False)
class Member:
    name: str
    level: str | None = None
    key: str | None = None
    """What holds a person's seat: nothing at a keyboard, nor once they have left."""
    stand_in: bool = False
    sits_out: bool = False
    """Whether they have asked not to be dealt into the next match."""


@dataclass
class Seating:
    """Stored under these field names and `Member`'s, so renaming one needs a migration."""

    members: list[Member] = field(default_factory=list)
    """In the order that they came, which is the order of their seats."""
    chosen: dict[str, Any] = field(default_factory=dict)
    matches: int = 0
    match_id: int | None = None
    farewells: dict[str, str] = field(default_factory=dict)
    """By key: why it no longer holds a seat."""
    practice: str | None = None
    """The name of the table's guide."""
    unplayed: bool = False
    """True until a person moves. A table stored without this counts as played."""

    @classmethod
    def from_note(cls, note: dict[str, Any]) -> Self:
        seating = replace(cls(**note), members=[Member(**each) for each in note["members"]])
        for member in seating.members:
            check_name(member.name)
        if not isinstance(seating.match_id, int | None) or not isinstance(seating.matches, int):
            raise TypeError("its counts are not numbers")
        seating.farewells = dict(seating.farewells)
        _ = seating.choices.terms  # so that damage is found here, and not in the lobby
        return seating

    @property
    def note(self) -> dict[str, Any]:
        return vars(self) | {"members": [vars(member).copy() for member in self.members]}

    @property
    def choices(self) -> Choices:
        return Choices(self.chosen)

    def named(self, name: str) -> Member:
        return next(each for each in self.members if each.name == name)

    def add_person(self, text: str, key: str) -> None:
        name = check_name(text)
        if self._taken(name):
            numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
            free = next(each for each in numbered if not self._taken(each))
            raise Refused(f"someone here is already called {name}", suggestion=free)
        self.members.append(Member(name, key=key))

    def add_computer(self, level: str) -> None:
        name = next(each for each in (*NAMES[1:], NAMES[0]) if not self._taken(each))
        self.members.append(Member(name, level))

    def say_farewell(self, member: Member, why: str) -> None:
        """Leave word for the page that holds `member`'s seat, whenever it next looks."""
        if member.key:
            latest = [*self.farewells.items(), (member.key, why)][-MOST_MEMBERS:]
            self.farewells = dict(latest)

    def _taken(self, name: str) -> bool:
        return any(name_key(name) == name_key(member.name) for member in self.members)
