"""The running totals behind statistics."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from sqlite3 import Connection

from msgspec.structs import replace

from thirtyone.engine import Setup
from thirtyone.files.record import GameRecord
from thirtyone.stats.games import (
    NOBODY,
    NOT_SHOWN,
    Stats,
    Tally,
    milestones,
    player_key,
    summarize,
    tallies_of,
)

from . import people, played


def add_game(sql: Connection, match_id: int, record: GameRecord, setup: Setup) -> None:
    """Count a game that has just been saved with its outcome."""
    query = "SELECT id FROM games WHERE match = ? AND number = ?"
    [(game_id,)] = sql.execute(query, (match_id, record.number))
    unfair = record.from_file or setup.open_hands  # Bots learn nothing from such games.
    for tally in tallies_of(record, setup.players):
        values = tally._asdict() | {"game": game_id, "from_file": unfair}
        sql.execute(
            """INSERT INTO hands VALUES
               (:stakes, :dealt_in, :ending, :score, :from_file, :hands, :wins)
               ON CONFLICT DO UPDATE SET hands = hands + :hands, wins = wins + :wins""",
            values,
        )
        if tally.name != NOBODY:
            values["player"] = people.enrol(sql, tally.name, tally.level)
            sql.execute(
                """INSERT INTO tallies VALUES
                   (:player, :stakes, :dealt_in, :ending, :score, :hands, :wins, :net)
                   ON CONFLICT DO UPDATE
                   SET hands = hands + :hands, wins = wins + :wins, net = net + :net""",
                values,
            )
            # Beside max(), SQLite gives the other columns of the row that has the maximum.
            sql.execute(
                """INSERT INTO results
                   SELECT :player, :stakes, ifnull(nth, 0) + 1, :game, ifnull(total, 0) + :net
                   FROM (SELECT max(nth) AS nth, total FROM results
                         WHERE player = :player AND stakes = :stakes)""",
                values,
            )


def stats(sql: Connection, keys: Sequence[str], alone: str | None, today: date) -> Stats:
    """A row for each of those players, beside everyone's hands or else that name's `alone`."""
    rows = sql.execute(
        """SELECT name, level, stakes, dealt_in, ending, score, hands, wins, net
           FROM tallies JOIN players USING (player)
           WHERE player IN (SELECT value FROM json_each(?))""",
        (json.dumps(keys),),
    )
    tallies = [Tally(*row) for row in rows]
    games: Counter[tuple[str, str]] = Counter()
    for tally in tallies:
        games[player_key(tally.name, tally.level), tally.stakes] += tally.hands
    trends = {key: _trend(sql, *key, number) for key, number in games.items()}
    rows = sql.execute(
        "SELECT '', NULL, stakes, dealt_in, ending, score, hands, wins, 0 FROM hands"
    )
    hands = None if alone else [Tally(*row) for row in rows]
    figures = summarize(tallies, trends, hands=hands, player=alone)
    persons = sorted({tally.name for tally in tallies if not tally.level})
    forms = [played.form_of(sql, people.key_of(sql, name), name) for name in persons]
    form = tuple(each for each in forms if each.decisions or alone)
    return replace(figures, progress=people.progress_of(sql, keys, today), form=form)


def hands_shown(sql: Connection) -> dict[tuple[str, int, float], tuple[int, int]]:
    rows = sql.execute(
        """SELECT stakes, dealt_in, score, sum(hands), sum(wins) FROM hands
           WHERE score != ? AND NOT from_file GROUP BY stakes, dealt_in, score""",
        (NOT_SHOWN,),
    )
    return {(stakes, seats, score): (hands, wins) for stakes, seats, score, hands, wins in rows}


def _trend(sql: Connection, player: str, stakes: str, games: int) -> list[int]:
    rows = sql.execute(
        """SELECT total FROM results WHERE player = ? AND stakes = ?
           AND nth IN (SELECT value FROM json_each(?)) ORDER BY nth""",
        (player, stakes, json.dumps(milestones(games))),
    )
    return [total for (total,) in rows]
