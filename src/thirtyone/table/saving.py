"""Keeping the store up to date with a table, and reading a table back."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec import to_builtins

from thirtyone.store import Damaged, Ledger, Origin, Overtaken, Store
from thirtyone.words.narration import count

from .jobs import Jobs
from .match import Match
from .offers import Act
from .seating import Presence, Seating, Viewer

SAVE_WAIT = 0.5
"""The seconds for which a move waits to be saved before it is shown all the same."""
RETRY = 2.0
LOBBY_LIFETIME = 7 * 24 * 3600.0
"""How long a table for practice, or at which no person has moved, is kept after its last change."""
_REMEMBERED_ACTS = 20

Note = dict[str, Any]


class StoredTable(NamedTuple):
    seating: Seating
    note: Note | None
    match: Match | None = None
    trouble: str | None = None


class _Batch(NamedTuple):
    """What one transaction is to write. Its matches are snapshots."""

    key: str | None
    stored_note: Note | None
    note: Note | None
    unsaved: list[Match]
    """The oldest first, and so the present match last if it is among them."""
    current: Match | None
    progress: list[tuple[str, str, Any]]


class Saver:
    def __init__(
        self,
        store: Store | None,
        key: str | None,
        presence: Presence,
        jobs: Jobs,
        follow: Callable[[StoredTable, Iterable[tuple[Viewer, Act]]], None],
    ) -> None:
        """The seating is stored under `key`, if there is one.

        If another server changes that table, `follow` is given it and the acts that it lacks.
        """
        self._store, self._key, self._follow = store, key, follow
        self._presence, self._jobs = presence, jobs
        self.overtaken: Overtaken | None = None
        """Set once another terminal has played on in the match. Nothing more is saved."""
        self.lost: str | None = None
        self._unsaved_acts: deque[tuple[Viewer, Act]] = deque(maxlen=_REMEMBERED_ACTS)
        self._writing = self._rereading = False
        self._until = 0.0
        """While writing, when to stop waiting; after a failure, when to try again."""
        self._last_try: float | None = None
        """The timeout of the save that closing has asked for."""
        self.start_from(None)

    def start_from(self, stored_note: Note | None) -> None:
        """Forget all that is unsaved."""
        self._stored_note = stored_note
        self.current: Match | None = None
        """The present match, if it is one to keep."""
        self._earlier: list[Match] = []
        self.progress: list[tuple[str, str, Any]] = []
        """Each player, entry and value that is still to be written."""
        self._must_recheck = False
        self._failure: str | None = None

    def track(self, match: Match | None) -> None:
        if self._store:
            self._earlier = [each for each in self._unsaved_matches if each is not match]
            self.current, self._presence.seating.match_id = match, match.id if match else None

    def remember(self, viewer: Viewer, act: Act) -> None:
        """Keep an act until the store has caught up with it."""
        if self.waiting or self.behind:
            self._unsaved_acts.append((viewer, act))

    def recheck(self) -> None:
        """See whether another program has changed the seating or the match."""
        self._must_recheck = self._stored_note is not None

    @property
    def behind(self) -> bool:
        """Whether the store lacks anything."""
        if self._store is None:
            return False
        return bool(self._unsaved_matches or self.progress) or self._note != self._stored_note

    @property
    def waiting(self) -> bool:
        """Whether the latest change must not be shown yet."""
        return self._rereading or (self._writing and not self._failure)

    @property
    def trouble(self) -> str | None:
        return self._failure if self._failure and self.behind else None

    @property
    def due(self) -> float | None:
        if self._rereading:
            return None
        return self._until if self.waiting or (self._failure and not self._writing) else None

    def update(self) -> None:
        """Start a save if one is needed."""
        now = self._presence.now
        if self._rereading or self.overtaken:
            return
        if self.waiting and now >= self._until:
            self._failure = "the store is not answering"
        if self._writing or (self._failure and now < self._until):
            return
        if self._must_recheck or self.behind:
            self._until = now + (RETRY if self._failure else SAVE_WAIT)
            self._save(SAVE_WAIT, self._failed)
        else:
            self._failure = None

    def close(self, timeout: float) -> None:
        self._last_try, self.lost = timeout, None

    def try_once_more(self) -> None:
        """In place of `update`, once closed. It waits for any save that is under way."""
        if self._last_try is not None and not self._writing:
            timeout, self._last_try = self._last_try, None
            if self.behind and not self.overtaken:
                self._save(timeout, self._give_up)

    @property
    def _note(self) -> Note | None:
        return to_builtins(self._presence.seating) if self._key else None

    @property
    def _unsaved_matches(self) -> list[Match]:
        return [match for match in (*self._earlier, self.current) if match and match.unsaved]

    def _save(self, timeout: float, failed: Callable[[Exception], None]) -> None:
        assert self._store
        matches = self._unsaved_matches
        batch = _Batch(
            self._key,
            self._stored_note,
            self._note,
            [match.snapshot() for match in matches],
            self.current.snapshot() if self.current else None,
            self.progress[:],
        )

        def not_saved(error: Exception) -> None:
            self._writing = False
            failed(error)

        def then(result: tuple[list[int], Note | None]) -> None:
            self._writing = False
            (ids, self._stored_note), self._failure = result, None
            for match, id, snapshot in zip(matches, ids, batch.unsaved, strict=True):
                match.mark_saved(id, snapshot)
            del self.progress[: len(batch.progress)]
            self._earlier = [match for match in self._earlier if match.unsaved]
            if self.current:
                self._presence.seating.match_id = self.current.id
            if not self.behind:
                self._unsaved_acts.clear()

        self._writing, self._must_recheck = True, False
        self._jobs.add("save", partial(_write, self._store, batch, timeout), then, not_saved)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, Overtaken):
            self._try_later(str(error))
        elif self._store and self._key:
            self._rereading = True
            read = partial(read_table, self._store, self._key)
            self._jobs.add("read", read, self._reread, self._not_reread)
        else:
            self.overtaken = error

    def _reread(self, stored: StoredTable | None) -> None:
        self._rereading, seating = False, self._presence.seating
        if stored is None and seating.practice:  # It was overtaken before it was ever saved.
            stored = StoredTable(seating, None)
        if stored:
            self._follow(stored, self._unsaved_acts)
            self._unsaved_acts.clear()
        else:
            self._try_later("its table is gone")

    def _not_reread(self, error: Exception) -> None:
        self._rereading = False
        self._try_later(str(error))

    def _try_later(self, cause: str) -> None:
        self._failure, self._until = cause, self._presence.now + RETRY

    def _give_up(self, error: Exception) -> None:
        what = "; ".join(_lost(match) for match in self._unsaved_matches if match.unsaved_games)
        self.lost = f"Not saved: {what or 'the latest changes'}, because {error}."


def _write(store: Store, batch: _Batch, timeout: float) -> tuple[list[int], Note | None]:
    """Return the IDs of the matches that were written, and the note as it now stands."""
    note, current = batch.note, batch.current
    with store.writing(timeout) as ledger:
        if batch.key:
            ledger.check_note(batch.key, batch.stored_note)
            if current and current.id and not current.unsaved:
                ledger.check_match(current.id, current.saves)
        ids = [_write_match(ledger, match, batch.key) for match in batch.unsaved]
        if batch.key and note:
            note = note | {"match_id": ids[-1]} if current and current.unsaved else note
            if note != batch.stored_note:
                ledger.note(batch.key, note, lifetime=LOBBY_LIFETIME)
            if not note["practice"] and any(match.played for match in batch.unsaved):
                ledger.keep_note(batch.key)
        for change in batch.progress:
            ledger.progress(*change)
    return ids, note


def _write_match(ledger: Ledger, match: Match, key: str | None) -> int:
    origin: Origin = "browser" if key else "practice" if match.label else "terminal"
    id = match.id or ledger.begin(match.setup, origin, match.label, match.earlier_tries)
    games, listed = list(match.unsaved_games.values()), match.played or origin == "terminal"
    ledger.advance(id, match.saves, match.standings, games, listed=listed)
    if match.dropped:
        ledger.unlist(id)
    return id


def _lost(match: Match) -> str:
    first, last = min(match.unsaved_games), max(match.unsaved_games)
    if match.id is None:
        return f"a whole match of {count(last, 'game')}"
    span = f"game {first}" if first == last else f"games {first} to {last}"
    return f"the latest moves of match {match.id}, in {span}"


def read_table(store: Store, key: str) -> StoredTable | None:
    note = store.note(key)
    if note is None:
        return None
    with store.explained("that table"):
        seating = Seating.from_note(note)
    if not seating.match_id or seating.practice:
        return StoredTable(seating, note)
    try:
        match = Match.read(store, seating.match_id)
        if not {member.name for member in seating.members}.issuperset(match.setup.names):
            raise Damaged(f"match {match.id} is not this table's")
    except Damaged as error:
        return StoredTable(seating, note, trouble=f"The match cannot go on, because {error}.")
    return StoredTable(seating, note, match)
