"""Who belongs to a table, who has it open, and who is its host."""

from typing import Any, Self

from msgspec import Struct, convert

from thirtyone.engine import NAMES, SEATS, ChosenOptions, Player
from thirtyone.engine.players import check_name, name_key, numbered
from thirtyone.store import deck_from

from .offers import Refused

MOST_SEATS = SEATS[-1]
MOST_MEMBERS = MOST_SEATS + 3
"""There is standing room, so that a full table can still take a player's new phone."""
KEYBOARD = "keyboard"
"""The key that holds every person's seat in a terminal."""
PACES = {"slow": 1.6, "normal": 0.8, "fast": 0.3, "instant": 0.0}
"""The seconds before each computer move."""
DEFAULT_PACE = "normal"


class Patience(Struct, frozen=True, kw_only=True):
    """How many seconds a table waits. Nobody is hurried unless another device is kept waiting."""

    move: float = 45
    """A player who has not moved by then is away, and anyone may take charge of a silent table."""
    result: float = 15
    """The next game is dealt by then, ready or not."""
    host: float = 10
    """A host whose page has closed keeps the role so long, which outlasts a reload."""


class Viewer(Struct, eq=False, kw_only=True):
    """One screen at a table."""

    key: str | None = None
    """What holds, or would hold, the seats of those who use it. A watcher has none."""
    script: bool = False
    """Whether it is a pipe, which keeps no secrets and takes nothing back."""
    pace: str = DEFAULT_PACE
    date: str | None = None
    """The day where it is, as in "2026-03-31", if that may not be this computer's."""
    browser: str | None = None
    """On a server: what holds its people's names."""
    looking: int | None = None
    """The seat whose cards it shows, if several people share it."""


class Member(Struct, eq=False):
    name: str
    level: str | None = None
    key: str | None = None
    """What holds a person's seat, until they leave."""
    stand_in: bool = False
    sits_out: bool = False
    """Whether they have asked not to be dealt into the next match."""
    former_key: str | None = None
    """What held the seat until they left, and may take it back."""
    taken_by: str | None = None
    """Whom the host has given the seat to. Their moves are no part of this name's statistics."""

    @classmethod
    def of(cls, player: Player, key: str | None) -> Self:
        """The `key` holds the seat, unless it is a computer's."""
        return cls(player.name, player.level, None if player.level else key)

    @property
    def player(self) -> Player:
        return Player(self.name, self.level)


class Seating(Struct, forbid_unknown_fields=True):
    """All that is stored of a table but its match, under these field names and `Member`'s."""

    members: list[Member]
    """In the order that they came, which is the order of their seats."""
    in_charge: str | None = None
    """The name of whoever last took charge."""
    chosen: dict[str, Any] = {}
    decks: list[str] = []
    """Those that the host has stacked."""
    matches: int = 0
    match_id: int | None = None
    farewells: dict[str, str] = {}
    """By key: why it no longer holds a seat."""
    practice: str | None = None
    """The name of the table's guide."""
    position: dict[str, Any] = {}
    """How far that guide has come."""

    @classmethod
    def from_note(cls, note: dict[str, Any]) -> Self:
        seating = convert(note, cls)
        for member in seating.members:
            check_name(member.name)
        _ = seating.choices.setup, [*map(deck_from, seating.decks)]  # to find damage now
        return seating

    @property
    def choices(self) -> ChosenOptions:
        return ChosenOptions(self.chosen)

    def named(self, name: str) -> Member:
        return next(each for each in self.members if each.name == name)

    def member(self, viewer: Viewer) -> Member | None:
        """The person at that screen, or the first of those who share it."""
        for member in self.members if viewer.key else ():
            if member.key == viewer.key:
                return member
        return None

    def add_person(self, text: str, key: str | None) -> None:
        name = check_name(text)
        if self._taken(name):
            free = next(each for each in numbered(name) if not self._taken(each))
            raise Refused(f"someone here is already called {name}", suggestion=free)
        self.members.append(Member(name, key=key))

    @property
    def free_name(self) -> str:
        return next(each for each in (*NAMES[1:], NAMES[0]) if not self._taken(each))

    def add_computer(self, level: str) -> None:
        self.members.append(Member(self.free_name, level))

    def free_the_seats(self) -> None:
        """After a match, those who left go, and whoever was given a seat has their own name."""
        self.members = [each for each in self.members if each.level or each.key]
        for member in self.members:
            if member.taken_by and not self._taken(member.taken_by):
                member.name, member.taken_by = member.taken_by, None

    def say_farewell(self, member: Member, why: str) -> None:
        """Leave word for the page that holds `member`'s seat, whenever it next looks."""
        if member.key:
            self.farewells = dict([*self.farewells.items(), (member.key, why)][-MOST_MEMBERS:])

    def _taken(self, name: str) -> bool:
        return any(name_key(name) == name_key(member.name) for member in self.members)


class Presence:
    """Who is at the table now."""

    def __init__(self, seating: Seating, patience: Patience) -> None:
        self.seating = seating
        self.patience = patience
        self.now = 0.0
        self.viewers: list[Viewer] = []
        self.active_at = 0.0
        """When a person last moved, or the host last did anything to the table."""
        self._kept_waiting = False
        self._keys: set[str | None] = set()
        self._expected: dict[str | None, float] = {}
        """By key: until when a page that has closed counts as coming back."""

    def arrive(self, viewer: Viewer) -> None:
        if not self.viewers:  # After a restart, everyone's page is on its way back.
            keys = [member.key for member in self.seating.members if member.key]
            self._expected = dict.fromkeys(keys, self.now + self.patience.host) | self._expected
            self._kept_waiting = False
        self.viewers.append(viewer)
        self._keys = {each.key for each in self.viewers if each.key}

    def depart(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self._keys = {each.key for each in self.viewers if each.key}
        if self.seating.member(viewer):
            self._expected[viewer.key] = self.now + self.patience.host

    def update(self) -> None:
        """Silence counts only while there is someone to be kept waiting by another."""
        waiting = len({member.key for member in self._here}) > 1
        if not self._kept_waiting:
            self.active_at = self.now
        self._kept_waiting = waiting

    def connected(self, member: Member) -> bool:
        return member.key in self._keys

    def belongs(self, viewer: Viewer) -> bool:
        """Whether it does more than watch, as a keyboard does even if only computers play."""
        return viewer.key == KEYBOARD or self.seating.member(viewer) is not None

    @property
    def attended(self) -> bool:
        return any(map(self.belongs, self.viewers))

    @property
    def stalled(self) -> bool:
        return self._kept_waiting and self.now >= self.active_at + self.patience.move

    @property
    def _here(self) -> list[Member]:
        return [
            member
            for member in self.seating.members
            if self.connected(member) or self.now < self._expected.get(member.key, self.now)
        ]

    @property
    def host(self) -> Member | None:
        """Of those who are here: whoever took charge, or else the first to have come."""
        rank = lambda member: (member.stand_in, member.name != self.seating.in_charge)
        return min(self._here, key=rank, default=None)

    @property
    def due(self) -> float | None:
        """When time alone next changes who may be host."""
        host = self.host
        if host and not self.connected(host):
            return self._expected[host.key]
        counting = self._kept_waiting and not self.stalled
        return self.active_at + self.patience.move if counting else None

    @property
    def to_deal_in(self) -> list[Member]:
        """Those who would play if a match began now. People come before stand-ins and computers."""
        members = self.seating.members
        able = [m for m in members if m.level or self.connected(m) or (m.stand_in and m.key)]
        willing = [member for member in able if not member.sits_out]
        first = sorted(willing, key=lambda m: (bool(m.level), m.stand_in))[:MOST_SEATS]
        return [member for member in willing if member in first]
