"""Saving matches, and finding them again."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Literal

from thirtyone.engine import Match, quote
from thirtyone.engine.setup import Setup, name_key
from thirtyone.files.record import GameRecord
from thirtyone.words.stats import Stats

from . import rows, totals
from .database import Database, StoreError, data_folder

Origin = Literal["terminal", "browser"]

_MATCHES = """
    SELECT matches.id, origin, setup, started, over, number, chips, outcome
    FROM matches JOIN games
    ON games.id = (SELECT id FROM games WHERE match = matches.id ORDER BY number DESC LIMIT 1)"""


class Overtaken(StoreError):
    """Another process has moved this match on, so this copy of it must stop."""


@dataclass(frozen=True)
class SavedMatch:
    """A line of the history."""

    id: int
    origin: Origin
    setup: Setup
    """Without its decks."""
    started: datetime
    over: bool
    games: int
    """How many were finished."""
    chips: tuple[int, ...]
    """What each seat had after the last of them."""

    @property
    def match(self) -> Match:
        return Match(self.setup, self.chips, played=self.games)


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

    # Saving

    def begin(self, setup: Setup, origin: Origin, first: GameRecord, *, over: bool) -> int:
        """Save a new match with its first deal, which counts as one save, and return its ID."""
        with self._database.writing() as sql:
            match_id = sql.execute(
                "INSERT INTO matches (origin, setup, started, updated) VALUES (?, ?, ?, 0)",
                (origin, rows.setup_text(setup), time.time()),
            ).lastrowid
            assert match_id is not None
            decks = [(match_id, n, rows.deck_text(deck)) for n, deck in enumerate(setup.decks, 1)]
            sql.executemany("INSERT INTO decks VALUES (?, ?, ?)", decks)
            save_game(sql, match_id, 0, first, over)
        return match_id

    def save(self, match_id: int, game: GameRecord, *, saves: int, over: bool) -> None:
        """Save `game` as it stands, or raise Overtaken unless the match has had `saves` saves."""
        with self._database.writing() as sql:
            save_game(sql, match_id, saves, game, over)

    # Finding matches

    def history(self, limit: int | None = None) -> list[SavedMatch]:
        """Matches, the newest first."""
        return self._matches("ORDER BY matches.id DESC LIMIT ?", -1 if limit is None else limit)

    def latest_unfinished(self, origin: Origin = "terminal") -> SavedMatch | None:
        """The unfinished match that was played most recently."""
        found = self._matches("WHERE origin = ? AND NOT over ORDER BY updated DESC LIMIT 1", origin)
        return found[0] if found else None

    def find(self, match_id: int) -> SavedMatch:
        if not 0 < match_id < 2**63 or not (
            found := self._matches("WHERE matches.id = ?", match_id)
        ):
            raise StoreError(
                f"there is no match {quote(match_id)}; `thirty-one history` lists them"
            )
        return found[0]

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
        with self._database.explained():
            setup = rows.setup_from(text, decks)
            return setup, [rows.game_from(game, setup) for game in games], saves

    def records(self, match_id: int) -> list[GameRecord]:
        """The finished games of a match."""
        return [game for game in self.load(match_id)[1] if game.outcome]

    def recent_games(self, *names: str, limit: int = 200) -> list[GameRecord]:
        """The last finished games that any of `names` played without a stand-in, oldest first."""
        return [game for _, game in self.recent_games_by_match(*names, limit=limit)]

    def recent_games_by_match(self, *names: str, limit: int) -> list[tuple[int, GameRecord]]:
        """As `recent_games`, each with the ID of its match."""
        latest = (
            "SELECT game FROM results WHERE player = ? AND stakes = ? ORDER BY nth DESC LIMIT ?"
        )
        with self._database.reading() as sql:
            ids = {
                game
                for name in names
                for stakes in ("money", "lives")
                for (game,) in sql.execute(latest, (name_key(name), stakes, limit))
            }
            found = sql.execute(
                f"""SELECT match, setup, {rows.GAME_COLUMNS}
                    FROM games JOIN matches ON matches.id = match
                    WHERE games.id IN (SELECT value FROM json_each(?)) ORDER BY games.id""",
                (json.dumps(sorted(ids)[-limit:]),),
            ).fetchall()
        setup_from = cache(rows.setup_from)
        with self._database.explained():
            return [(match, rows.game_from(game, setup_from(text))) for match, text, *game in found]

    # Statistics

    def stats(self, player: str | None = None) -> Stats:
        with self._database.reading() as sql:
            return totals.stats(sql, player)

    def hands_shown(self) -> dict[tuple[str, int, float], tuple[int, int]]:
        """The `Tallies` for computer players, from games that were not dealt from a file."""
        with self._database.reading() as sql:
            return totals.hands_shown(sql)

    # The server's notes

    def save_note(self, key: str, note: Any) -> None:
        """Keep a JSON value under `key`, in place of any that was there."""
        with self._database.writing() as sql:
            sql.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(note)))

    def note(self, key: str) -> Any:
        """The value kept under `key`, or None."""
        with self._database.reading() as sql:
            row = sql.execute("SELECT note FROM notes WHERE key = ?", (key,)).fetchone()
            return row and json.loads(row[0])

    def _matches(self, clauses: str, value: object) -> list[SavedMatch]:
        with self._database.reading() as sql:
            return [_saved_match(row) for row in sql.execute(f"{_MATCHES} {clauses}", (value,))]


def _saved_match(row: tuple[Any, ...]) -> SavedMatch:
    match_id, origin, setup, started, over, number, chips, outcome = row
    return SavedMatch(
        match_id,
        origin,
        rows.setup_from(setup),
        datetime.fromtimestamp(started),
        bool(over),
        games=number if outcome else number - 1,
        chips=tuple(json.loads(outcome)["chips"] if outcome else json.loads(chips)),
    )


def save_game(sql: Connection, match_id: int, saves: int, game: GameRecord, over: bool) -> None:
    if not sql.execute(
        "UPDATE matches SET saves = saves + 1, updated = ?, over = ? WHERE id = ? AND saves = ?",
        (time.time(), over, match_id, saves),
    ).rowcount:
        raise Overtaken(
            f"match {match_id} has been played on somewhere else, so it stops here; "
            f"`thirty-one resume {match_id}` goes on from where it now stands"
        )
    sql.execute(
        f"""INSERT INTO games (match, {rows.GAME_COLUMNS}, outcome)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (match, number) DO UPDATE
            SET (moves, stand_ins, outcome) = (excluded.moves, excluded.stand_ins, excluded.outcome)
            """,
        (match_id, *rows.game_row(game)),
    )
    if game.outcome:
        totals.add_game(sql, match_id, game)
