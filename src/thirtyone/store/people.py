"""Who is who in the store, and how far each person has come in practice."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from sqlite3 import Connection
from typing import Any

from thirtyone.engine import Player, Setup, SetupError
from thirtyone.stats.games import player_key
from thirtyone.stats.progress import PlayerProgress, merged, well_formed


def key_of(sql: Connection, name: str, level: str | None = None) -> str:
    """A person's old name goes on meaning them, since tables that they sat at still use it."""
    key = player_key(name, level)
    renamed = sql.execute("SELECT renamed FROM players WHERE player = ?", (key,)).fetchone()
    return str(renamed[0]) if renamed and renamed[0] else key


def enrol(sql: Connection, name: str, level: str | None = None) -> str:
    key = key_of(sql, name, level)
    query = "INSERT OR IGNORE INTO players (player, name, level) VALUES (?, ?, ?)"
    sql.execute(query, (key, name, level))
    return key


def everyone(sql: Connection) -> list[str]:
    return [key for (key,) in sql.execute("SELECT player FROM players")]


def meant_by(sql: Connection, name: str) -> list[str]:
    """The person of that name if there is one, and otherwise each computer."""
    key = key_of(sql, name)
    query = """SELECT player FROM players
               WHERE player = :key OR (player > :key || ':' AND player < :key || ';')"""
    found = [each for (each,) in sql.execute(query, {"key": key})]
    return [key] if key in found else found


def entries(sql: Connection, key: str) -> dict[str, Any]:
    return _sound(sql.execute("SELECT entry, value FROM progress WHERE player = ?", (key,)))


def _sound(rows: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """By entry. Whatever is damaged is passed over, and costs nothing else."""
    found = {}
    for entry, text in rows:
        with suppress(ValueError, TypeError, RecursionError):
            if well_formed(entry, value := json.loads(text)):
                found[entry] = value
    return found


def progress_of(sql: Connection, keys: Sequence[str], today: date) -> tuple[PlayerProgress, ...]:
    rows = sql.execute(
        """SELECT DISTINCT player, name FROM progress JOIN players USING (player)
           WHERE player IN (SELECT value FROM json_each(?)) ORDER BY player""",
        (json.dumps(keys),),
    )
    everyones = [PlayerProgress.of(name, entries(sql, key), today) for key, name in rows.fetchall()]
    return tuple(each for each in everyones if each.summary)


def add_progress(sql: Connection, key: str, entry: str, value: Any) -> None:
    query = "SELECT entry, value FROM progress WHERE player = ? AND entry = ?"
    old = _sound(sql.execute(query, (key, entry))).get(entry)
    text = json.dumps(merged(entry, old, value))
    sql.execute("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", (key, entry, text))


def as_now_called(sql: Connection, setup: Setup) -> Setup:
    """`setup` with the names that its people have taken since, unless two would then be alike."""
    query = """SELECT taken.name FROM players AS guest
               JOIN players AS taken ON taken.player = guest.renamed WHERE guest.player = ?"""
    players = list(setup.players)
    for seat in setup.people:
        for (name,) in sql.execute(query, (player_key(setup.names[seat]),)):
            players[seat] = Player(name)
    with suppress(SetupError):
        return replace(setup, players=tuple(players))
    return setup
