"""Keeping the store up to date with a table, and reading a table back."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from thirtyone.engine import Match, Setup
from thirtyone.files.record import GameRecord
from thirtyone.store import Damaged, Origin, Store
from thirtyone.words.narration import count

from .jobs import Jobs
from .match import MatchRecord
from .seating import Seating

SAVE_WAIT = 0.5
"""The seconds for which a move waits to be saved before it is shown all the same."""
RETRY = 2.0
LOBBY_LIFETIME = 7 * 24 * 3600.0
"""How long a table for practice, or at which no person has moved, is kept after its last change."""

Note = dict[str, Any]


class _MatchChange(NamedTuple):
    id: int | None
    saves: int
    changes: int
    setup: Setup
    origin: Origin
    label: str | None
    earlier_tries: int
    match: Match
    games: list[GameRecord]
    listed: bool


class _Batch(NamedTuple):
    """What one transaction is to write, by value so that play can go on meanwhile."""

    key: str | None
    stored_note: Note | None
    note: Note | None
    earlier: list[_MatchChange]
    current: _MatchChange | None
    current_unsaved: bool
    progress: list[tuple[str, str, Any]]


class Saver:
    def __init__(
        self,
        store: Store | None,
        seating: Seating,
        key: str | None,
        stored_note: Note | None = None,
    ) -> None:
        """The seating is stored under `key`, if there is one."""
        self._store, self._seating, self._key, self._stored_note = store, seating, key, stored_note
        self.current: MatchRecord | None = None
        """The present match, if it is one to keep."""
        self._earlier: list[MatchRecord] = []
        self.progress: list[tuple[str, str, Any]] = []
        """Each player, feat and value that is still to be written."""
        self._must_recheck = False
        self._failure: str | None = None
        self.busy = False
        self._until = 0.0
        """While busy, when to stop waiting; after a failure, when to try again."""

    def track(self, match: MatchRecord | None) -> None:
        if self._store:
            known = filter(None, [*self._earlier, self.current])
            self._earlier = [each for each in known if each.unsaved and each is not match]
            self.current, self._seating.match_id = match, match.id if match else None

    def recheck(self) -> None:
        """See whether another program has changed the seating or the match."""
        self._must_recheck = self._stored_note is not None

    @property
    def behind(self) -> bool:
        """Whether the store lacks anything."""
        if self._store is None:
            return False
        unsaved = self._earlier or self.progress or (self.current and self.current.unsaved)
        return bool(unsaved) or (self._key is not None and self._seating.note != self._stored_note)

    @property
    def waiting(self) -> bool:
        """Whether the latest change must not be shown yet."""
        return self.busy and not self._failure

    @property
    def trouble(self) -> str | None:
        return self._failure if self._failure and self.behind else None

    @property
    def due(self) -> float | None:
        return self._until if self.waiting or (self._failure and not self.busy) else None

    def update(self, jobs: Jobs, now: float, done: Callable[[Exception | None], None]) -> None:
        """Start a save if one is needed. `done` hears what went wrong with it, or None."""
        if self.waiting and now >= self._until:
            self._failure = "the store is not answering"
        if self.busy or (self._failure and now < self._until):
            return
        if self._must_recheck or self.behind:
            self._until = now + (RETRY if self._failure else SAVE_WAIT)
            self.save(jobs, SAVE_WAIT, done)
        else:
            self._failure = None

    def fail(self, cause: str, now: float) -> None:
        self._failure, self._until = cause, now + RETRY

    def save(self, jobs: Jobs, timeout: float, done: Callable[[Exception | None], None]) -> None:
        assert self._store
        current, earlier = self.current, self._earlier[:]
        batch = _Batch(
            self._key,
            self._stored_note,
            self._seating.note if self._key else None,
            list(map(self._change, earlier)),
            self._change(current) if current else None,
            bool(current and current.unsaved),
            self.progress[:],
        )

        def then(result: tuple[list[int], Note | None] | Exception) -> None:
            self.busy = False
            if isinstance(result, Exception):
                done(result)
                return
            (ids, self._stored_note), self._failure = result, None
            changes = [*batch.earlier, batch.current]
            for match, change, id in zip([*earlier, current], changes, ids, strict=False):
                assert match
                assert change
                match.id, match.saves, match.changes_saved = id, change.saves + 1, change.changes
                for game in change.games:
                    if match.unsaved_games[game.number] is game:
                        del match.unsaved_games[game.number]
            del self.progress[: len(batch.progress)]
            self._earlier = [match for match in self._earlier if match.unsaved]
            if self.current:
                self._seating.match_id = self.current.id
            done(None)

        self.busy, self._must_recheck = True, False
        jobs.add("save", partial(_write, self._store, batch, timeout), then)

    def lost(self, error: Exception) -> str:
        matches = filter(None, [*self._earlier, self.current])
        what = "; ".join(_lost(match) for match in matches if match.unsaved_games)
        return f"Not saved: {what or 'the latest changes'}, because {error}."

    def _change(self, match: MatchRecord) -> _MatchChange:
        origin: Origin = "browser" if self._key else "practice" if match.label else "terminal"
        games, listed = list(match.unsaved_games.values()), match.played or origin == "terminal"
        return _MatchChange(
            *(match.id, match.saves, match.changes, match.setup, origin, match.label),
            *(match.earlier_tries, match.match, games, listed),
        )


def _write(store: Store, batch: _Batch, timeout: float) -> tuple[list[int], Note | None]:
    """Return the IDs of the matches that were written, and the note as it now stands."""
    ids, note, current = [], batch.note, batch.current
    changed = [*batch.earlier, current] if current and batch.current_unsaved else batch.earlier
    with store.writing(timeout) as ledger:
        if batch.key:
            ledger.check_note(batch.key, batch.stored_note)
            if current and current.id and not batch.current_unsaved:
                ledger.check_match(current.id, current.saves)
        for each in changed:
            ids.append(
                each.id or ledger.begin(each.setup, each.origin, each.label, each.earlier_tries)
            )
            ledger.advance(ids[-1], each.saves, each.match, each.games, listed=each.listed)
        if batch.key and note:
            note = note | {"match_id": ids[-1]} if batch.current_unsaved else note
            kept = note["matches"] and not note["unplayed"] and not note["practice"]
            if note != batch.stored_note:
                ledger.note(batch.key, note, lifetime=None if kept else LOBBY_LIFETIME)
        for change in batch.progress:
            ledger.progress(*change)
    return ids, note


def _lost(match: MatchRecord) -> str:
    first, last = min(match.unsaved_games), max(match.unsaved_games)
    if match.id is None:
        return f"a whole match of {count(last, 'game')}"
    span = f"game {first}" if first == last else f"games {first} to {last}"
    return f"the latest moves of match {match.id}, in {span}"


class StoredTable(NamedTuple):
    seating: Seating
    note: Note | None
    match: MatchRecord | None = None
    trouble: str | None = None


def read_table(store: Store, key: str) -> StoredTable | None:
    note = store.note(key)
    if note is None:
        return None
    with store.explained("that table"):
        seating = Seating.from_note(note)
    if not seating.match_id or seating.practice:
        return StoredTable(seating, note)
    try:
        match = MatchRecord.read(store, seating.match_id)
        if not {member.name for member in seating.members}.issuperset(match.setup.names):
            raise Damaged(f"match {match.id} is not this table's")
    except Damaged as error:
        return StoredTable(seating, note, trouble=f"The match cannot go on, because {error}.")
    return StoredTable(seating, note, match)
