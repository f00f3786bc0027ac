"""Who is at a table and what the host has chosen: all that outlives a restart but the match."""

import hashlib
import secrets
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from typing import Any, Self

from thirtyone.engine import (
    HOUSE_RULES,
    NAMES,
    SEATS,
    Rules,
    quote,
    rules_from,
)
from thirtyone.engine.setup import LEVELS, LONGEST_NAME, TERMS, Player, Setup, check_name, name_key

from .browser import Refused
from .settings import Settings

MOST_SEATS = SEATS[-1]
STANDING_ROOM = 3
"""Places beyond the seats during a match, so that a full table can still take a new phone."""

OPTIONS = HOUSE_RULES | TERMS


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    """What the server keeps of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


@dataclass(eq=False)
class Member:
    name: str
    level: str | None = None
    key: str | None = None
    """The digest of the token that holds a person's seat."""
    stand_in: bool = False


@dataclass
class Seating:
    """Stored under these field names and `Member`'s, so renaming one needs a migration."""

    members: list[Member] = field(default_factory=list)
    """The host first. In a match they are in seat order, and latecomers follow."""
    chosen: dict[str, Any] = field(default_factory=dict)
    """The values of the `OPTIONS` that the host has set."""
    matches: int = 0
    match_id: int | None = None

    @classmethod
    def from_note(cls, note: dict[str, Any]) -> Self:
        return replace(cls(**note), members=[Member(**each) for each in note["members"]])

    @property
    def note(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def host(self) -> Member:
        return self.members[0]

    @property
    def rules(self) -> Rules:
        return rules_from({name: self.chosen[name] for name in self.chosen.keys() & HOUSE_RULES})

    def value(self, option: str) -> Any:
        if option in HOUSE_RULES:
            return getattr(self.rules, option)
        return self.chosen.get(option, None if OPTIONS[option].optional else False)

    def choose(self, option: str, text: str) -> None:
        if option not in OPTIONS:
            raise Refused(f"{quote(option)} is not a house rule")
        try:
            self.chosen[option] = OPTIONS[option].parse(text)
        except ValueError as error:
            raise Refused(f"{OPTIONS[option].label} {error}") from None

    def holder(self, key: str | None) -> Member | None:
        return next((each for each in self.members if key and each.key == key), None)

    def named(self, name: str) -> Member:
        for member in self.members:
            if member.name == name:
                return member
        raise Refused(f"nobody here is called {quote(name)}")

    def seat_person(self, text: str, *, in_match: bool = False) -> str:
        """Add a person, and return the token that holds their seat."""
        self._check_room(STANDING_ROOM if in_match else 0)
        name = check_name(text)
        if self._taken(name):
            numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
            free = next(each for each in numbered if not self._taken(each))
            raise Refused(f"someone here is already called {name}", suggestion=free)
        token = new_token()
        self.members.append(Member(name, key=digest(token)))
        return token

    def seat_computer(self, level: str) -> None:
        # Any other kind of bot could name a file of code to run.
        if level not in LEVELS:
            raise Refused(f"the levels are {', '.join(LEVELS)}, not {quote(level)}")
        self._check_room(0)
        name = next(each for each in (*NAMES[1:], NAMES[0]) if not self._taken(each))
        self.members.append(Member(name, level))

    def setup(self, settings: Settings) -> Setup:
        players = tuple(Player(each.name, each.level) for each in self.members[:MOST_SEATS])
        setup = Setup(players, rules=self.rules, seed=settings.seed, decks=settings.decks)
        return replace(setup, **{name: self.value(name) for name in OPTIONS.keys() - HOUSE_RULES})

    def _taken(self, name: str) -> bool:
        return any(name_key(name) == name_key(member.name) for member in self.members)

    def _check_room(self, extra: int) -> None:
        if len(self.members) >= MOST_SEATS + extra:
            raise Refused(f"this table is full: it has {MOST_SEATS} seats")
