"""Finding matches, statistics and notes again."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from thirtyone.engine import Setup, quote
from thirtyone.files.record import GameRecord
from thirtyone.stats.form import Form
from thirtyone.stats.games import RunningStats, Stats

from . import people, played, rows, totals
from .database import TIMEOUT, Damaged, Database, StoreError, data_folder
from .ledger import Ledger
from .names import Names
from .played import PlayedGame
from .rows import MatchSummary

_LOOK_BACK = 20


class Store:
    """Any method but `open` and `close` may raise StoreError. Threads may share one store."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @classmethod
    def open(cls, folder: Path | None = None) -> Store:
        """The store in `folder`, or the user's own. The file is not touched until it is used."""
        return cls(Database(folder or data_folder()))

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def writing(self, timeout: float = TIMEOUT) -> Iterator[Ledger]:
        """A transaction, which waits so many seconds at most for another program's."""
        with self._database.writing(timeout) as sql:
            yield Ledger(sql)

    def in_one_commit(self, changes: Sequence[Callable[[], object]]) -> list[object]:
        """Make all the `changes` or none, with one wait for the disk and none for a lock."""
        results = []
        with self._database.writing(0) as sql:
            for change in changes:
                results.append(change())
                if not sql.in_transaction:  # SQLite gives up a transaction when the disk is full.
                    raise StoreError("the changes were undone")
        return results

    def explained(self, what: str) -> AbstractContextManager[None]:
        """Raise Damaged, naming `what`, for the errors that come of using nonsense read here."""
        return self._database.explained(what)

    # Matches

    def history(
        self,
        limit: int | None = None,
        *,
        of: str | None = None,
        unfinished: bool = False,
        damaged: Callable[[str], object] = lambda why: None,
    ) -> list[MatchSummary]:
        """Matches, the newest first: all, or those `of` one person. `damaged` hears of bad ones.

        Here alone a person who has changed their name has the new one; records keep the old one.
        """
        found = []
        clauses = "WHERE listed" + " AND NOT over AND practice IS NULL" * unfinished
        clauses += " AND matches.id IN (SELECT match FROM seats WHERE player = ?)" * bool(of)
        values = [*([self.key_of(of)] if of else []), -1 if limit is None else limit]
        for row in self._matches(f"{clauses} ORDER BY matches.id DESC LIMIT ?", *values):
            try:
                found.append(self._match_summary(row))
            except Damaged as error:
                damaged(str(error))
        with self._database.reading() as sql:
            return [replace(each, setup=people.as_now_called(sql, each.setup)) for each in found]

    def last_alone(self, *, in_a_terminal: bool = False) -> str | None:
        """The name of whoever last played a match with no other person."""
        for match in self.history(_LOOK_BACK):
            if len(match.setup.people) == 1 and not (in_a_terminal and match.origin == "browser"):
                return match.setup.names[match.setup.people[0]]
        return None

    def latest_unfinished(self) -> MatchSummary | None:
        """The unfinished match that was played most recently in a terminal."""
        latest = "WHERE origin = ? AND listed AND NOT over ORDER BY updated DESC LIMIT 1"
        found = self._matches(latest, "terminal")
        return self._match_summary(found[0]) if found else None

    def practice_matches(self, label: str) -> list[int]:
        return self._column("SELECT id FROM matches WHERE practice = ? ORDER BY id", label)

    def seat_in(self, match_id: int, name: str) -> int | None:
        query = "SELECT seat FROM seats WHERE match = ? AND player = ? AND typeof(seat) = 'integer'"
        return min(self._column(query, match_id, self.key_of(name)), default=None)

    def grades(self, match_id: int, number: int, seat: int) -> list[dict[str, Any]]:
        """Of that seat's decisions in a game, if they are stored."""
        query = "SELECT decisions FROM grades WHERE (match, number, seat) = (?, ?, ?)"
        found = self._column(query, match_id, number, seat)
        return played.graded_from(found[0]) if found else []

    def played_games(self, name: str, limit: int) -> list[PlayedGame]:
        """The latest of a person, or else of the computers so named. The oldest is first."""
        with self._database.reading() as sql:
            games = [g for key in people.meant_by(sql, name) for g in played.games(sql, key, limit)]
        return sorted(games, key=lambda game: game.id)[-limit:]

    def find(self, match_id: int) -> MatchSummary:
        found = 0 < match_id < 2**63 and self._matches("WHERE matches.id = ?", match_id)
        if not found:
            raise StoreError(
                f"there is no match {quote(match_id)}; `thirty-one history` lists them"
            )
        return self._match_summary(found[0])

    def load(self, match_id: int) -> tuple[Setup, list[GameRecord], int]:
        """For resuming: the set-up, the games (the last may be in play) and the count of saves."""
        self.find(match_id)
        with self._database.reading() as sql:
            query = "SELECT setup, saves FROM matches WHERE id = ?"
            text, saves = sql.execute(query, (match_id,)).fetchone()
            query = "SELECT cards FROM decks WHERE match = ? ORDER BY number"
            decks = [cards for (cards,) in sql.execute(query, (match_id,))]
            query = f"SELECT {rows.GAME_COLUMNS} FROM games WHERE match = ? ORDER BY number"
            games = sql.execute(query, (match_id,)).fetchall()
        with self.explained(f"match {match_id}"):
            setup = rows.setup_from(text, decks)
            return setup, rows.games_from(games, setup), rows.whole(saves)

    def records(self, match_id: int) -> list[GameRecord]:
        """The finished games of a match."""
        return [game for game in self.load(match_id)[1] if game.outcome]

    # Players

    def stats(self, player: str | None = None) -> Stats:
        """Everyone's, or those of the person of that name, or else of the computers so named."""
        with self._database.reading() as sql:
            keys = people.meant_by(sql, player) if player else people.everyone(sql)
            return totals.stats(sql, keys, player, date.today())

    def own_stats(self, name: str, today: str | None) -> Stats:
        """A person's, followed by rows for their rivals in the games that they shared."""
        day = date.fromisoformat(today) if today else date.today()
        with self._database.reading() as sql:
            key = people.key_of(sql, name)
            own, rivals = totals.stats(sql, [key], name, day), RunningStats()
            rivals.add(played.rivals(sql, key))
        return own.with_rivals(rivals.figures())

    def form(self, name: str) -> Form:
        with self._database.reading() as sql:
            return played.form_of(sql, people.key_of(sql, name), name)

    @contextmanager
    def names(self) -> Iterator[Names]:
        """Only for reading."""
        with self._database.reading() as sql:
            yield Names(sql)

    def hands_shown(self) -> dict[tuple[str, int, float], tuple[int, int]]:
        """The `Tallies` for computer players, from games with shuffled decks and closed hands."""
        with self._database.reading() as sql:
            return totals.hands_shown(sql)

    def progress(self, name: str) -> dict[str, Any]:
        """By entry."""
        with self._database.reading() as sql:
            return people.entries(sql, people.key_of(sql, name))

    def key_of(self, name: str) -> str:
        """What a person's games and progress are kept under."""
        with self._database.reading() as sql:
            return people.key_of(sql, name)

    def is_guest(self, name: str) -> bool:
        query = "SELECT 1 FROM players WHERE player = ? AND guest"
        return bool(self._column(query, self.key_of(name)))

    # Notes: a browser table's seating, and what a screen remembers

    def note(self, key: str) -> Any:
        """The value kept under `key`, or None."""
        with self._database.reading() as sql:
            row = sql.execute(rows.NOTE, (key, time.time())).fetchone()
            return row and json.loads(row[0])

    def save_note(self, key: str, note: Any, *, timeout: float = TIMEOUT) -> None:
        with self.writing(timeout) as ledger:
            ledger.note(key, note)

    def _column(self, query: str, *values: object) -> list[Any]:
        with self._database.reading() as sql:
            return [value for (value,) in sql.execute(query, values)]

    def _matches(self, clauses: str, *values: object) -> list[Any]:
        with self._database.reading() as sql:
            return sql.execute(f"{rows.MATCHES} {clauses}", values).fetchall()

    def _match_summary(self, row: tuple[Any, ...]) -> MatchSummary:
        with self.explained(f"match {row[0]}"):
            return rows.match_summary(row)
