"""Adding one store's people, progress and matches to another's."""

from contextlib import suppress
from functools import cache
from sqlite3 import Connection
from typing import Any, NamedTuple

from . import people, rows, totals
from .database import TIMEOUT, Damaged, Database
from .names import Names

# A match has the same start and set-up in every store. Should two in one store have the same,
# their order tells them apart.
_MATCHES = """
    SELECT matches.id, started, setup,
           row_number() OVER (PARTITION BY started, setup ORDER BY matches.id),
           ifnull(number, 0), ifnull(moves, ''), over
    FROM matches LEFT JOIN games
    ON games.id = (SELECT id FROM games WHERE match = matches.id ORDER BY number DESC LIMIT 1)"""
# A game has no time of its own, but it came after the start of every match with an earlier game.
_GAME_TIMES = """
    SELECT max(started) OVER (ORDER BY games.id), games.id, match
    FROM games JOIN matches ON matches.id = match"""
_FINISHED = f"""
    SELECT match, setup, {rows.GAME_COLUMNS} FROM games JOIN matches ON matches.id = match
    WHERE outcome IS NOT NULL ORDER BY games.id"""
_GRADES = """
    SELECT match, number, seat, decisions, deck, moves FROM grades JOIN games USING (match, number)
    ORDER BY games.id"""
_REWRITTEN = ("grades", "results", "tallies", "hands", "games", "decks", "seats", "matches")


class _Copy(NamedTuple):
    """A match, as one of the two stores has it."""

    store: Connection
    id: int
    identity: tuple[float, str, int]
    reached: tuple[int, int, bool]
    """Its last game, the moves in that, and whether it is over."""


def merge(target: Database, source: Database) -> None:
    """Of a match that both have, the copy that has gone further is kept."""
    # `ours` goes on reading the target as it was, while `sql` writes it.
    with source.reading() as theirs, target.reading() as ours, target.writing(TIMEOUT) as sql:
        _add_people(sql, theirs)
        copies = [*_matches(ours), *_matches(theirs)]
        # The sort is stable, so ours comes first if they have gone equally far.
        best_first = sorted(copies, key=lambda copy: copy.reached, reverse=True)
        kept = {copy.identity: copy for copy in reversed(best_first)}
        ids = {identity: copy.id for identity, copy in kept.items()}
        if any(copy.store is theirs for copy in kept.values()):
            # A higher ID means a later match or game, so all are numbered again by time.
            ids = {identity: id for id, identity in enumerate(sorted(kept), 1)}
            matches = {id: kept[identity] for identity, id in ids.items()}
            _write_matches(sql, matches)
            _write_games(sql, matches)
            _count_games(sql, target)
            _point_tables_at(sql, {it.id: ids[it.identity] for it in copies if it.store is ours})
        for store in (ours, theirs):
            _add_grades(sql, store, {it.id: ids[it.identity] for it in copies if it.store is store})


def _matches(store: Connection) -> list[_Copy]:
    return [
        _Copy(store, id, (started, setup, nth), (games, len(moves and moves.split(",")), over))
        for id, started, setup, nth, games, moves, over in store.execute(_MATCHES)
    ]


def _add_people(sql: Connection, theirs: Connection) -> None:
    for row in theirs.execute("SELECT player, name, level, guest FROM players"):
        query = "INSERT OR IGNORE INTO players (player, name, level, guest) VALUES (?, ?, ?, ?)"
        sql.execute(query, row)
    for old, new in theirs.execute(
        "SELECT old.name, new.name FROM players old JOIN players new ON new.player = old.renamed"
    ):
        if people.key_of(sql, old) != people.key_of(sql, new):
            Names(sql).change(old, new)
    for key in people.everyone(theirs):
        for entry, value in people.entries(theirs, key).items():
            people.add_progress(sql, _now(sql, key), entry, value)


def _now(sql: Connection, key: str) -> str:
    """The key of the same player after any change of name."""
    query = "SELECT ifnull((SELECT renamed FROM players WHERE player = :key), :key)"
    return str(sql.execute(query, {"key": key}).fetchone()[0])


def _write_matches(sql: Connection, matches: dict[int, _Copy]) -> None:
    """Put these, by ID, in the place of all matches and all that is made from them."""
    for table in _REWRITTEN:
        sql.execute(f"DELETE FROM {table}")
    for id, copy in matches.items():
        for match in _rows(copy.store, "matches", "id", copy.id):
            _insert(sql, "matches", match | {"id": id, "practice": _label(sql, match["practice"])})
        for deck in _rows(copy.store, "decks", "match", copy.id):
            _insert(sql, "decks", deck | {"match": id})
        for seat in _rows(copy.store, "seats", "match", copy.id):
            _insert(sql, "seats", seat | {"match": id, "player": _now(sql, seat["player"])})
    # A day has one try that counts: a finished one, and otherwise the first.
    sql.execute(
        """UPDATE matches SET practice = NULL WHERE practice GLOB 'daily *' AND id != (
               SELECT id FROM matches AS try WHERE practice = matches.practice
               ORDER BY over DESC, id LIMIT 1)"""
    )


def _label(sql: Connection, label: str | None) -> str | None:
    """A practice match's label ends with its player's key, as in "ladder 3 ann"."""
    words = (label or "").split(" ", 2)
    return " ".join([*words[:2], _now(sql, words[2])]) if len(words) == 3 else label


def _write_games(sql: Connection, matches: dict[int, _Copy]) -> None:
    ids = {(copy.store, copy.id): id for id, copy in matches.items()}
    games = [
        (time, game_id, ids[store, match])
        for store in {copy.store for copy in matches.values()}
        for time, game_id, match in store.execute(_GAME_TIMES)
        if (store, match) in ids
    ]
    for _, game_id, id in sorted(games):
        for game in _rows(matches[id].store, "games", "id", game_id):
            _insert(sql, "games", game | {"id": None, "match": id})


def _count_games(sql: Connection, database: Database) -> None:
    setup_from = cache(rows.setup_from)
    for id, setup, *game in sql.execute(_FINISHED):
        with suppress(Damaged), database.explained():  # A damaged game is kept, but not counted.
            totals.add_game(sql, id, rows.game_from(game, setup_from(setup)), setup_from(setup))


def _point_tables_at(sql: Connection, ids: dict[int, int]) -> None:
    query = "SELECT key, json_extract(note, '$.match_id') FROM notes WHERE json_valid(note)"
    for key, old in sql.execute(query).fetchall():
        if old in ids:
            query = "UPDATE notes SET note = json_set(note, '$.match_id', ?) WHERE key = ?"
            sql.execute(query, (ids[old], key))


def _add_grades(sql: Connection, store: Connection, ids: dict[int, int]) -> None:
    """Only of games that went the same way in the copy of their match that was kept."""
    for match, number, seat, decisions, deck, moves in store.execute(_GRADES):
        sql.execute(
            """INSERT OR IGNORE INTO grades SELECT match, number, ?, ? FROM games
               WHERE (match, number, deck, moves) = (?, ?, ?, ?)""",
            (seat, decisions, ids.get(match), number, deck, moves),
        )


def _rows(store: Connection, table: str, column: str, value: int) -> list[dict[str, Any]]:
    found = store.execute(f"SELECT * FROM {table} WHERE {column} = ?", (value,))
    names = [name for name, *_ in found.description]
    return [dict(zip(names, row, strict=True)) for row in found]


def _insert(sql: Connection, table: str, row: dict[str, Any]) -> None:
    marks = ", ".join("?" * len(row))
    sql.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))
