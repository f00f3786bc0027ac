"""What the four have in common: one player, whose progress is in the store.

Other screens may be adding to that progress. So it is read again whenever the player comes to the
table or starts something, and is written only as changes that give the same result in any order.
"""

import datetime
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from thirtyone.coach import habit_of
from thirtyone.engine import Move, Player, Setup
from thirtyone.engine.players import name_key
from thirtyone.stats.progress import merged
from thirtyone.store import Store, StoreError
from thirtyone.table import Guide, Match, Table, attempt

MENU = {
    "learn": ("Learn to play", "Three short games, in three minutes."),
    "ladder": ("The ladder", "Eight opponents, from a novice to a table of experts."),
    "daily": ("The daily deal", "Ten games, the same for everyone today. Beat par."),
    "puzzles": ("Puzzles", "Your own mistakes, to choose again."),
}
"""The title of each, and a line about it."""
_KINDS_OF_MOVE = ("bet 1", "bet 2", "call", "fold", "stock", "take", "discard AS", "knock", "stand")
HABITS = sorted({habit_of(*pair) for pair in permutations(map(Move.parse, _KINDS_OF_MOVE), 2)})
YOU = 0
"""The player's seat."""


class _Stored(NamedTuple):
    key: str
    entries: dict[str, Any]
    tries: dict[str, int]
    matches: dict[str, Match]
    more: Any


class Practice(Guide):
    name: str

    def __init__(self, table: Table, player: str, position: dict[str, Any]) -> None:
        """`position` is what `remember` was last given at this table."""
        self.table, self.player, self.position = table, player, position
        self.title = self.title or MENU[self.name][0]
        self.entries: dict[str, Any] = {}
        self.matches: dict[str, Match] = {}
        """By entry: the latest match played for it."""
        self.more: Any = None
        """What `reading_more` gave."""
        self._tries: dict[str, int] = {}
        self._key = name_key(player)
        self._unread = False
        self.date: str | None = None
        self._after_reading: Callable[[], object] = self.show

    def kept_matches(self) -> Sequence[str]:
        """The entries whose matches are saved, and so can be resumed."""
        return ()

    def reading_more(self) -> Callable[[Store], object] | None:
        """What else to read from the store with the progress."""
        return None

    def show(self) -> None:
        """Put on the table what the position and the progress now call for."""

    @property
    def command(self) -> str:
        return shlex.join([self.name, "--player", self.player])

    @property
    def working(self) -> bool:
        return self.table.match is None and self.table.working("load")

    @property
    def today(self) -> datetime.date:
        return datetime.date.fromisoformat(self.date) if self.date else datetime.date.today()

    def welcome(self, viewer_date: str | None) -> None:
        self.date = viewer_date
        self.read(self._after_reading)

    def forget(self) -> None:
        def then() -> None:
            if self._unread:  # Beginning again would only be overtaken again.
                return
            self.show()
            self.table.tell("This had gone on somewhere else, so here it is as it now stands.")

        self.matches, self._tries, self.entries = {}, {}, {}
        self.read(then)

    def read(self, then: Callable[[], object]) -> None:
        self._after_reading = then
        self.table.work("load", self._reading, self._accept, self._accept)

    def read_now(self) -> None:
        self._accept(attempt(self._reading))

    def work(self, run: partial[Any], then: Callable[[Any], object], apology: str) -> None:
        """Have the coach's process do something slow. The player is told the `apology` if not."""
        self.table.work("hint", run, then, lambda _: self.table.tell(apology))

    def remember(self, **position: Any) -> None:
        """Keep what makes this guide again after a restart."""
        self.table.seating.practice = self.name
        self.table.seating.position = self.position = position

    def achieve(self, entry: str, value: Any = True) -> None:
        if (new := merged(entry, self.entries.get(entry), value)) != self.entries.get(entry):
            self.entries[entry] = new
            self.table.save_progress(self.player, entry, value)

    def begin(self, entry: str, setup: Setup) -> None:
        """Start a saved match, which the store refuses if another screen has just done so."""
        match = self.matches[entry] = Match(setup, label=f"{entry} {self._key}")
        match.earlier_tries = self._tries.get(entry, 0)
        self._tries[entry] = match.earlier_tries + 1
        self.table.begin(match)

    def resume(self, entry: str) -> None:
        if self.matches[entry] is not self.table.match:
            self.table.begin(self.matches[entry])

    def against(self, *rivals: tuple[str, str]) -> tuple[Player, ...]:
        """The player, and computers of those names and levels."""
        mine = name_key(self.player)
        others = (Player(name + " II" * (name_key(name) == mine), how) for name, how in rivals)
        return (Player(self.player), *others)

    @property
    def _reading(self) -> partial[_Stored]:
        kept, more = self.kept_matches(), self.reading_more()
        return partial(_read, self.table.store, self.player, kept, more)

    def _accept(self, stored: Any) -> None:
        self._unread = isinstance(stored, Exception)
        if not self._unread:
            for entry, value in self.entries.items():  # It may not have reached the store yet.
                stored.entries[entry] = merged(entry, stored.entries.get(entry), value)
            self._key, self.entries, self.more = stored.key, stored.entries, stored.more
            for entry, tries in stored.tries.items():
                self._tries[entry] = max(tries, self._tries.get(entry, 0))
            for entry, theirs in stored.matches.items():
                ours = self.matches.get(entry)
                if not ours or (not ours.unsaved and _age(theirs) > _age(ours)):
                    self.matches[entry] = theirs
        then, self._after_reading = self._after_reading, self.show
        then()
        if self._unread:
            self.table.tell(f"Your progress cannot be read, because {stored}.")


def _age(match: Match) -> tuple[int, int]:
    return match.id or 0, match.saves


def _read(
    store: Store | None, player: str, kept: Sequence[str], more: Callable[[Store], object] | None
) -> _Stored:
    """A match that is damaged is passed over, and costs nothing else."""
    if store is None:
        return _Stored(name_key(player), {}, {}, {}, None)
    stored = _Stored(store.key_of(player), store.progress(player), {}, {}, more and more(store))
    for entry in kept:
        ids = store.practice_matches(f"{entry} {stored.key}")
        stored.tries[entry] = len(ids)
        with suppress(StoreError):
            if ids:
                stored.matches[entry] = Match.read(store, ids[-1])
    return stored
