"""The running totals behind statistics."""

import json
from collections import Counter
from sqlite3 import Connection

from thirtyone.engine.setup import name_key
from thirtyone.files.record import GameRecord
from thirtyone.words.stats import NOBODY, NOT_SHOWN, Stats, Tally, milestones, summarize, tallies_of


def add_game(sql: Connection, match_id: int, record: GameRecord, *, fair: bool) -> None:
    """Count a game that has just been saved with its outcome. Bots learn only from `fair` ones."""
    query = "SELECT id FROM games WHERE match = ? AND number = ?"
    [(game_id,)] = sql.execute(query, (match_id, record.number))
    for tally in tallies_of(record):
        values = tally._asdict()
        values |= {"player": name_key(tally.name), "game": game_id, "from_file": not fair}
        sql.execute("INSERT OR IGNORE INTO players VALUES (:player, :name)", values)
        sql.execute(
            """INSERT INTO tallies VALUES
               (:player, :stakes, :dealt_in, :ending, :score, :from_file, :hands, :wins, :net)
               ON CONFLICT (player, stakes, dealt_in, ending, score, from_file) DO UPDATE
               SET hands = hands + :hands, wins = wins + :wins, net = net + :net""",
            values,
        )
        if tally.name != NOBODY:
            # Beside max(), SQLite gives the other columns of the row that has the maximum.
            sql.execute(
                """INSERT INTO results
                   SELECT :player, :stakes, ifnull(nth, 0) + 1, :game, ifnull(total, 0) + :net
                   FROM (SELECT max(nth) AS nth, total FROM results
                         WHERE player = :player AND stakes = :stakes)""",
                values,
            )


def stats(sql: Connection, player: str | None) -> Stats:
    rows = sql.execute(
        """SELECT name, stakes, dealt_in, ending, score, hands, wins, net
           FROM tallies JOIN players USING (player)
           WHERE :player IS NULL OR (player = :player AND name != :nobody)""",
        {"player": player and name_key(player), "nobody": NOBODY},
    )
    tallies = [Tally(*row) for row in rows]
    games: Counter[tuple[str, str]] = Counter()
    for tally in tallies:
        games[name_key(tally.name), tally.stakes] += tally.hands
    trends = {key: _trend(sql, *key, number) for key, number in games.items()}
    return summarize(tallies, trends, player=player)


def hands_shown(sql: Connection) -> dict[tuple[str, int, float], tuple[int, int]]:
    rows = sql.execute(
        """SELECT stakes, dealt_in, score, sum(hands), sum(wins) FROM tallies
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
