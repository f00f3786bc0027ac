"""Keeping the store up to date with a table, and catching up when it has been unable to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from thirtyone.engine import Match
from thirtyone.files.record import GameRecord
from thirtyone.store import Origin, Store, StoreError
from thirtyone.words.narration import count

from .course import Course
from .jobs import Job
from .seating import Seating

HOLD = 0.5
"""The seconds for which a move waits to be saved before it is shown all the same."""
RETRY = 2.0
LOBBY_LIFETIME = 7 * 24 * 3600.0
"""How long a table for practice, or at which no person has moved, is kept after its last change."""


@dataclass(eq=False)
class Entry:
    """A match, and how much of it the store has."""

    course: Course
    origin: Origin
    practice: str | None = None
    """The label under which its guide finds it again."""
    id: int | None = None
    saves: int = 0
    saved: GameRecord | None = None
    played: bool = False
    """Whether a person has moved."""

    @property
    def unsaved(self) -> list[GameRecord]:
        game, saved = self.course.game, self.saved
        if game is saved:
            return []
        finished = self.course.records[saved.number - (not saved.outcome) if saved else 0 :]
        return finished if game.outcome else [*finished, game]


@dataclass
class _Batch:
    """What one transaction is to write, copied so that play can go on meanwhile."""

    matches: list[tuple[Entry, Match, list[GameRecord]]]
    current: Entry | None
    note: dict[str, Any] | None
    progress: dict[tuple[str, str], Any]


class Saving:
    def __init__(self, store: Store | None, seating: Seating, key: str | None) -> None:
        """The seating is stored under `key`, if there is one."""
        self.store = store
        self.seating = seating
        self.key = key
        self.entry: Entry | None = None
        """The present match, if it is one to keep."""
        self.stored_note: dict[str, Any] | None = None
        self.progress: dict[tuple[str, str], Any] = {}
        """By player and feat: what is still to be written."""
        self.doubted = False
        """Whether to see if another program has changed the seating or the match."""
        self._earlier: list[Entry] = []
        self._failure: str | None = None
        self._busy = False
        self._until = 0.0
        """While busy, the end of the hold; after a failure, the time to try again."""

    def track(self, entry: Entry | None) -> None:
        if self.store:
            known = filter(None, [*self._earlier, self.entry])
            self._earlier = [each for each in known if each.unsaved and each is not entry]
            self.entry = entry
            self.seating.match_id = self.match_id

    @property
    def match_id(self) -> int | None:
        return self.entry.id if self.entry else None

    @property
    def behind(self) -> bool:
        """Whether the store lacks anything."""
        if self.store is None:
            return False
        unsaved = self._earlier or self.progress or (self.entry and self.entry.unsaved)
        return bool(unsaved) or (self.key is not None and self.seating.note != self.stored_note)

    @property
    def holding(self) -> bool:
        """Whether the latest change must not be shown yet."""
        return self._busy and not self._failure

    @property
    def trouble(self) -> str | None:
        return self._failure if self._failure and self.behind else None

    @property
    def due(self) -> float | None:
        return self._until if self.holding or (self._failure and not self._busy) else None

    def job(self, now: float, done: Callable[[Exception | None], None]) -> Job | None:
        """The save to start now, if any. `done` hears what went wrong with it, or None."""
        if self.holding and now >= self._until:
            self._failure = "the store is not answering"
        if self._busy or (self._failure and now < self._until):
            return None
        if not self.behind and not self.doubted:
            self._failure = None
            return None
        self._busy, self.doubted = True, False
        self._until = now + (RETRY if self._failure else HOLD)
        batch = self._batch()

        def then(result: Any) -> None:
            self._busy = False
            if isinstance(result, Exception):
                done(result)
            else:
                self._written(batch, *result)
                done(None)

        return Job("save", partial(self._write, batch, HOLD), then)

    def fail(self, cause: str, now: float) -> None:
        self._failure, self._until = cause, now + RETRY

    def last_try(self, patience: float) -> str | None:
        """Write what is left, here and now, or return a sentence on what was lost."""
        if not self.behind:
            return None
        batch = self._batch()
        try:
            self._written(batch, *self._write(batch, patience))
        except StoreError as error:
            lost = [_lost(entry, games) for entry, _, games in batch.matches]
            return f"Not saved: {'; '.join(lost) or 'the latest changes'}, because {error}."
        return None

    def _batch(self) -> _Batch:
        entries = filter(None, [*self._earlier, self.entry])
        matches = [(each, each.course.match, each.unsaved) for each in entries if each.unsaved]
        note = self.seating.note if self.key else None
        return _Batch(matches, self.entry, note, dict(self.progress))

    def _write(self, batch: _Batch, patience: float) -> tuple[dict[Entry, int], Any]:
        assert self.store
        ids, note = {}, batch.note
        with self.store.writing(patience) as ledger:
            if self.key:
                ledger.check_note(self.key, self.stored_note)
                if not batch.matches and batch.current and batch.current.id:
                    ledger.check_match(batch.current.id, batch.current.saves)
            for entry, match, games in batch.matches:
                ids[entry] = entry.id or ledger.begin(match.setup, entry.origin, entry.practice)
                listed = entry.played or entry.origin == "terminal"
                ledger.advance(ids[entry], entry.saves, match, games, listed=listed)
            if self.key and note:
                if batch.current in ids:
                    note = note | {"match_id": ids[batch.current]}
                kept = note["matches"] and not note["unplayed"] and not note["practice"]
                if note != self.stored_note:
                    ledger.note(self.key, note, lifetime=None if kept else LOBBY_LIFETIME)
            for (player, feat), value in batch.progress.items():
                ledger.progress(player, feat, value)
        return ids, note

    def _written(self, batch: _Batch, ids: dict[Entry, int], note: Any) -> None:
        for entry, _, games in batch.matches:
            entry.id, entry.saves, entry.saved = ids[entry], entry.saves + 1, games[-1]
        self._earlier = [entry for entry in self._earlier if entry.unsaved]
        self.seating.match_id = self.match_id
        self.progress = {k: v for k, v in self.progress.items() if batch.progress.get(k) is not v}
        self.stored_note, self._failure = note, None


def _lost(entry: Entry, games: list[GameRecord]) -> str:
    if entry.id is None:
        return f"a whole match of {count(len(games), 'game')}"
    first, last = games[0].number, games[-1].number
    span = f"game {first}" if first == last else f"games {first} to {last}"
    return f"the latest moves of match {entry.id}, in {span}"
