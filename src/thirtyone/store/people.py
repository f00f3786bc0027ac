"""Who is who in the store, and how far each person has come in practice."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import SystemRandom
from sqlite3 import Connection
from typing import Any

from thirtyone.engine import Player, Setup, SetupError
from thirtyone.stats.games import player_key
from thirtyone.stats.progress import PlayerProgress, merged, well_formed


def key_of(sql: Connection, name: str, level: str | None = None) -> str:
    """A guest's old name goes on meaning them, since tables that they sat at still use it."""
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
    query = "SELECT player FROM players WHERE instr(player || ':', :key || ':') = 1"
    found = [each for (each,) in sql.execute(query, {"key": key})]
    return [key] if key in found else found


def feats(sql: Connection, key: str) -> dict[str, Any]:
    return _sound(sql.execute("SELECT feat, value FROM progress WHERE player = ?", (key,)))


def _sound(rows: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """By feat. Whatever is damaged is passed over, and costs nothing else."""
    found = {}
    for feat, text in rows:
        with suppress(ValueError, TypeError, RecursionError):
            if well_formed(feat, value := json.loads(text)):
                found[feat] = value
    return found


def progress_of(sql: Connection, keys: Sequence[str]) -> tuple[PlayerProgress, ...]:
    rows = sql.execute(
        """SELECT DISTINCT player, name FROM progress JOIN players USING (player)
           WHERE player IN (SELECT value FROM json_each(?)) ORDER BY player""",
        (json.dumps(keys),),
    )
    everyones = [PlayerProgress.of(name, feats(sql, key)) for key, name in rows.fetchall()]
    return tuple(each for each in everyones if each.summary)


def add_progress(sql: Connection, key: str, feat: str, value: Any) -> None:
    query = "SELECT feat, value FROM progress WHERE player = ? AND feat = ?"
    old = _sound(sql.execute(query, (key, feat))).get(feat)
    text = json.dumps(merged(feat, old, value))
    sql.execute("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", (key, feat, text))


def new_guest(sql: Connection) -> str:
    """A name that nobody has had, which is taken from now on."""
    query = "INSERT OR IGNORE INTO players (player, name, guest) VALUES (?, ?, 1)"
    names = (guest_name(10 ** (3 + tries // 3)) for tries in count())
    return next(name for name in names if sql.execute(query, (player_key(name), name)).rowcount)


def guest_name(above: int = 1000) -> str:
    return f"Guest {SystemRandom().randrange(above, 10 * above)}"


def as_now_called(sql: Connection, setup: Setup) -> Setup:
    """`setup` with the names that its guests have taken since, unless two would then be alike."""
    query = """SELECT taken.name FROM players AS guest
               JOIN players AS taken ON taken.player = guest.renamed WHERE guest.player = ?"""
    players = list(setup.players)
    for seat in setup.people:
        for (name,) in sql.execute(query, (player_key(setup.names[seat]),)):
            players[seat] = Player(name)
    with suppress(SetupError):
        return replace(setup, players=tuple(players))
    return setup


def rename_guest(sql: Connection, guest: str, name: str) -> None:
    keys = {"old": player_key(guest), "new": key_of(sql, name)}
    marked = sql.execute(
        """UPDATE players SET renamed = :new
           WHERE player = :old AND guest AND renamed IS NULL AND :old != :new""",
        keys,
    )
    if not marked.rowcount:
        return
    for feat, value in feats(sql, keys["old"]).items():
        add_progress(sql, keys["new"], feat, value)
    for statement in (
        "UPDATE players SET renamed = :new WHERE renamed = :old",
        """INSERT INTO tallies
           SELECT :new, stakes, dealt_in, ending, score, hands, wins, net
           FROM tallies WHERE player = :old
           ON CONFLICT DO UPDATE SET hands = hands + excluded.hands,
           wins = wins + excluded.wins, net = net + excluded.net""",
        """INSERT INTO results
           SELECT :new, stakes, nth + ifnull(games, 0), game, total + ifnull(won, 0)
           FROM results LEFT JOIN (SELECT stakes, max(nth) AS games, total AS won FROM results
                                   WHERE player = :new GROUP BY stakes) USING (stakes)
           WHERE player = :old""",
        # A practice match's label is its feat and its player. A day's first try stays the first.
        """UPDATE matches SET practice = replace(practice, :old, :new)
           WHERE practice GLOB 'ladder ? ' || :old OR (practice GLOB 'daily ????-??-?? ' || :old
           AND NOT EXISTS (SELECT 1 FROM matches AS first
                           WHERE first.practice = replace(matches.practice, :old, :new)))""",
        *(
            f"DELETE FROM {table} WHERE player = :old"
            for table in ("tallies", "results", "progress")
        ),
    ):
        sql.execute(statement, keys)
