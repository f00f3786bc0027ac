"""The statistics that a screen opens at a table. The arithmetic is in `stats`."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from thirtyone.stats.games import Stats
from thirtyone.store import Store, StoreError
from thirtyone.words.narration import listed
from thirtyone.words.standings import standing

from .jobs import Jobs
from .offers import Kind, Offer, Offers, Place
from .seating import Viewer

_PAST_MATCHES = 30


class ListedMatch(Struct, frozen=True):
    id: int
    started: str
    title: str
    standing: str
    games: int
    over: bool


class StatsSheet(Struct, frozen=True):
    match: Stats | None = None
    """None where no match is being played."""
    saved: Stats | None = None
    """Of every saved game, or None with `trouble` saying why not."""
    trouble: str = "Counting…"
    matches: tuple[ListedMatch, ...] = ()
    """For a page: its player's latest that have a game to review."""


class OpenStats:
    """The statistics that viewers have open."""

    def __init__(self, jobs: Jobs, reading: Callable[[Viewer], partial[StatsSheet]]) -> None:
        self._jobs, self._reading = jobs, reading
        self.sheets: dict[Viewer, StatsSheet] = {}
        self.stale = False

    def offers(self, viewer: Viewer) -> Offers:
        if viewer in self.sheets:
            yield Offer(Kind.CLOSE_STATS, "Close", Place.CONTROL), lambda _: self.close(viewer)
        else:
            yield Offer(Kind.STATS, "Statistics", Place.CONTROL), lambda _: self._read(viewer)

    def update(self) -> None:
        for viewer in self.sheets if self.stale else ():
            self._read(viewer)
        self.stale = False

    def close(self, viewer: Viewer) -> None:
        self._jobs.cancel(viewer)
        self.sheets.pop(viewer, None)

    def _read(self, viewer: Viewer) -> None:
        def show(sheet: StatsSheet) -> None:
            self.sheets[viewer] = sheet

        failed = lambda error: show(StatsSheet(trouble=str(error)))
        self.sheets.setdefault(viewer, StatsSheet())
        self._jobs.add("read", self._reading(viewer), show, failed, owner=viewer)


def read_stats(store: Store | None, match: Stats | None = None) -> StatsSheet:
    """Everyone's, for a terminal."""
    if store is None:
        return StatsSheet(match, trouble="Saved games are not read when nothing is being saved.")
    try:
        return StatsSheet(match, store.stats(), "")
    except StoreError as error:
        return StatsSheet(match, trouble=f"Saved games cannot be read, because {error}.")


def read_own_stats(
    store: Store | None, match: Stats | None, name: str | None, viewer: Viewer
) -> StatsSheet:
    """A page is shown the saved games of no name but one that it holds, or sits under unclaimed."""
    if not (store and name):
        return StatsSheet(match, trouble="")
    try:
        with store.names() as names:
            whose = names.whose(name, viewer.browser)
        if whose == "another's" or (whose == "unclaimed" and not viewer.key):
            return StatsSheet(match, trouble=f"This browser does not hold the name {name}.")
        saved, history = store.own_stats(name, viewer.date), store.history(_PAST_MATCHES, of=name)
    except StoreError as error:
        return StatsSheet(match, trouble=f"Saved games cannot be read, because {error}.")
    matches = [
        ListedMatch(
            id=each.id,
            started=each.started.astimezone().isoformat(timespec="minutes"),
            title=listed(each.setup.names),
            standing=standing(each.standings),
            games=each.games,
            over=each.over,
        )
        for each in history
        if each.games
    ]
    return StatsSheet(match, saved, "", tuple(matches))
