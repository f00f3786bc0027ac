"""All that is written to the store. Each ledger is one transaction."""

import json
import time
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from thirtyone.engine import Setup, Standings
from thirtyone.files.record import GameRecord

from . import people, rows, totals
from .database import StoreError
from .names import Names
from .rows import Origin


class Overtaken(StoreError):
    """Another process has moved this match or table on, so this copy of it is out of date."""


class Ledger:
    def __init__(self, sql: Connection) -> None:
        self._sql = sql

    def begin(
        self, setup: Setup, origin: Origin, practice: str | None = None, earlier_tries: int = 0
    ) -> int:
        """Add a match and return its ID, or raise Overtaken if its practice has had more tries."""
        query = "SELECT count(*) FROM matches WHERE practice = ?"
        if self._sql.execute(query, (practice,)).fetchone()[0] > earlier_tries:
            raise Overtaken("this match has just been begun somewhere else, so it stops here")
        match_id = self._sql.execute(
            """INSERT INTO matches (origin, setup, started, practice, updated, listed)
               VALUES (?, ?, ?, ?, 0, 0)""",
            (origin, rows.setup_text(setup), time.time(), practice),
        ).lastrowid
        assert match_id is not None
        decks = [(match_id, n, rows.deck_text(deck)) for n, deck in enumerate(setup.decks, 1)]
        self._sql.executemany("INSERT INTO decks VALUES (?, ?, ?)", decks)
        seats = [
            (match_id, seat, people.key_of(self._sql, player.name, player.level))
            for seat, player in enumerate(setup.players)
        ]
        self._sql.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        return match_id

    def advance(
        self,
        match_id: int,
        saves: int,
        match: Standings,
        games: Sequence[GameRecord],
        *,
        listed: bool = True,
    ) -> None:
        """Save `games` as they stand, or raise Overtaken unless the match has had `saves` saves."""
        if not self._sql.execute(
            """UPDATE matches
               SET saves = saves + 1, updated = ?, over = ?, standing = ?, listed = listed OR ?
               WHERE id = ? AND saves = ?""",
            (time.time(), match.over, json.dumps(match.chips), listed, match_id, saves),
        ).rowcount:
            raise Overtaken(f"match {match_id} has been played on somewhere else, so it stops here")
        for game in games:
            self._sql.execute(
                f"""INSERT INTO games (match, {rows.GAME_COLUMNS}, outcome)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (match, number) DO UPDATE
                    SET (moves, stand_ins, outcome)
                    = (excluded.moves, excluded.stand_ins, excluded.outcome)""",
                (match_id, *rows.game_row(game)),
            )
            if game.outcome:
                totals.add_game(self._sql, match_id, game, match.setup)

    def unlist(self, match_id: int) -> None:
        """Leave a match out of the history, and so out of those that can go on."""
        self._sql.execute("UPDATE matches SET listed = 0 WHERE id = ?", (match_id,))

    def note(self, key: str, note: Any, *, lifetime: float | None = None) -> None:
        """Keep a JSON value under `key`, for ever or for so many seconds from now.

        One that is kept for ever stays so.
        """
        now = time.time()
        self._sql.execute("DELETE FROM notes WHERE expires < ?", (now,))
        self._sql.execute(
            """INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT DO UPDATE
               SET note = excluded.note, expires = iif(expires IS NULL, NULL, excluded.expires)""",
            (key, json.dumps(note), None if lifetime is None else now + lifetime),
        )

    def keep_note(self, key: str) -> None:
        self._sql.execute("UPDATE notes SET expires = NULL WHERE key = ? AND expires", (key,))

    def check_note(self, key: str, expected: Any) -> None:
        """Raise Overtaken if `key` holds anything else."""
        for (text,) in self._sql.execute(rows.NOTE, (key, time.time())):
            if json.loads(text) != expected:
                raise Overtaken("this table has been changed by another server")

    def check_match(self, match_id: int, saves: int) -> None:
        """Raise Overtaken unless the match has had so many saves."""
        query = "SELECT 1 FROM matches WHERE id = ? AND saves != ?"
        if self._sql.execute(query, (match_id, saves)).fetchone():
            raise Overtaken("this match has been played on by another server")

    def grades(self, match_id: int, number: int, seat: int, graded: object) -> None:
        values = match_id, number, seat, json.dumps(graded)
        self._sql.execute("INSERT OR REPLACE INTO grades VALUES (?, ?, ?, ?)", values)

    def progress(self, player: str, entry: str, value: Any) -> None:
        people.add_progress(self._sql, people.enrol(self._sql, player), entry, value)

    @property
    def names(self) -> Names:
        return Names(self._sql)
