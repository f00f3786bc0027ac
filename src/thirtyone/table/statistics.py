"""The statistics that a screen opens at a table. The arithmetic is in `stats`."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from thirtyone.engine import Player
from thirtyone.stats.games import Stats
from thirtyone.store import Store, StoreError

from .jobs import Jobs
from .offers import Kind, Offer, Offers, Place
from .seating import Viewer


class StatsSheet(Struct, frozen=True):
    match: Stats | None = None
    """None where no match is being played."""
    saved: Stats | None = None
    """Of every saved game, or None with `trouble` saying why not."""
    trouble: str = "Counting…"

    @classmethod
    def of(cls, result: "StatsSheet | Exception") -> "StatsSheet":
        return cls(trouble=str(result)) if isinstance(result, Exception) else result


class OpenStats:
    """The statistics that viewers have open."""

    def __init__(self, jobs: Jobs, reading: Callable[[], partial[StatsSheet]]) -> None:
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
        self.sheets.setdefault(viewer, StatsSheet())
        then = lambda result: self.sheets.update({viewer: StatsSheet.of(result)})
        self._jobs.add("read", self._reading(), then, owner=viewer)


def read_stats(
    store: Store | None, match: Stats | None = None, players: Sequence[Player] | None = None
) -> StatsSheet:
    if store is None:
        return StatsSheet(match, trouble="Saved games are not read when nothing is being saved.")
    try:
        saved = store.stats() if players is None else store.stats_among(players)
        return StatsSheet(match, saved, "")
    except StoreError as error:
        return StatsSheet(match, trouble=f"Saved games cannot be read, because {error}.")
