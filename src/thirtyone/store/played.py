"""One person's latest games, with the coach's grades, their form, and how their rivals did."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from sqlite3 import Connection
from typing import Any

from msgspec import Struct

from thirtyone.engine import Setup
from thirtyone.files.record import GameRecord
from thirtyone.stats import form
from thirtyone.stats.games import NOT_SHOWN, Tally

from . import rows
from .database import NONSENSE

_GAMES_WITH_RIVALS = 1000
_LATEST = """
    SELECT * FROM (SELECT stakes, game FROM results WHERE player = :key AND stakes = 'money'
                   ORDER BY nth DESC LIMIT :limit)
    UNION SELECT * FROM (SELECT stakes, game FROM results WHERE player = :key AND stakes = 'lives'
                         ORDER BY nth DESC LIMIT :limit)
    ORDER BY game DESC LIMIT :limit"""
"""A player's latest games, at a cost that does not grow with the rest."""
_setup_from = lru_cache(256)(rows.setup_from)


class PlayedGame(Struct, dict=True):
    id: int
    match_id: int
    setup: Setup
    seat: int
    graded: list[dict[str, Any]] | None
    row: tuple[Any, ...]

    @cached_property
    def record(self) -> GameRecord:
        """It plays the game again, and raises ValueError if that is damaged."""
        return rows.game_from(self.row, self.setup)


def records_of(games: Iterable[PlayedGame]) -> list[GameRecord]:
    """One that is damaged is left out, and spoils no other."""
    records = []
    for game in games:
        with suppress(*NONSENSE):
            records.append(game.record)
    return records


def graded_from(text: str) -> list[dict[str, Any]]:
    """Nothing, if they are damaged."""
    with suppress(*NONSENSE):
        return [
            each | {"cost": float(each["cost"]), "habit": str(each["habit"])}
            for each in json.loads(text)
        ]
    return []


def games(sql: Connection, key: str, limit: int) -> list[PlayedGame]:
    """Those that they played to the end themselves. The oldest is first."""
    found = []
    for id, match_id, setup, seat, graded, *row in sql.execute(
        f"""SELECT game, match, setup, seat, decisions, {rows.GAME_COLUMNS}
            FROM ({_LATEST}) CROSS JOIN games ON games.id = game CROSS JOIN seats USING (match)
            JOIN matches ON matches.id = match LEFT JOIN grades USING (match, number, seat)
            WHERE +player = :key ORDER BY game""",
        {"key": key, "limit": limit},
    ):
        with suppress(*NONSENSE):
            decisions = graded and graded_from(graded)
            found.append(PlayedGame(id, match_id, _setup_from(setup), seat, decisions, tuple(row)))
    return found


def form_of(sql: Connection, key: str, name: str) -> form.Form:
    played = games(sql, key, form.GAMES_READ)
    fair = [(g.setup.rules.stakes, g.graded) for g in played if g.graded and not g.setup.open_hands]
    return form.form_of(name, fair)


def rivals(sql: Connection, key: str) -> Iterator[Tally]:
    """The others' hands in that player's latest games, the oldest first."""
    for name, level, stakes, seat, chips, outcome, stand_ins in sql.execute(
        f"""SELECT name, level, stakes, seat, chips, outcome, stand_ins
            FROM ({_LATEST}) CROSS JOIN games ON games.id = game CROSS JOIN seats USING (match)
            JOIN players USING (player) WHERE player != :key ORDER BY game""",
        {"key": key, "limit": _GAMES_WITH_RIVALS},
    ):
        with suppress(*NONSENSE):
            before, end = json.loads(chips), json.loads(outcome)
            if before[seat] and seat not in json.loads(stand_ins):
                won, net = seat in end["winners"], end["chips"][seat] - before[seat]
                yield Tally(name, level, stakes, len(before), end["ending"], NOT_SHOWN, 1, won, net)
