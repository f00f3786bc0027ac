"""A past match, opened at its review."""

from collections.abc import Callable, Sequence
from functools import partial

from thirtyone.store import Store
from thirtyone.table import Match

from .practice import Practice


class PastMatch(Practice):
    name, title = "review", "A past match"
    hints, reviews = False, True

    def reading_more(self) -> Callable[[Store], object] | None:
        match_id = int(self.position["match"])
        return None if self.table.match else partial(_read, match_id=match_id, player=self.player)

    def show(self) -> None:
        if self.more and not self.table.match:
            match, self.seat = self.more
            self.standings = match.over  # Nobody has won one that is unfinished.
            match.stop()
            match.label, match.changes_saved = None, match.changes  # It is not to be saved again.
            self.table.begin(match)
            self.table.open_review()

    def says(self) -> Sequence[str]:
        return ["You played no game of that match."] * (not self.table.match and not self.working)


def _read(store: Store, match_id: int, player: str) -> tuple[Match, int] | None:
    if (seat := store.seat_in(match_id, player)) is None:
        return None
    match = Match.read(store, match_id)
    return (match, seat) if any(game.played_by(seat) for game in match.records) else None
