"""People's names: which browser holds each, guests' names, and changing one."""

import time
from itertools import count
from random import SystemRandom
from sqlite3 import Connection
from typing import Literal

from thirtyone.engine.players import numbered
from thirtyone.stats.games import player_key

from . import people, rows

Whose = Literal["yours", "another's", "unclaimed", "free"]
"""An unclaimed name has been played under, but no browser holds it."""

LINK_LIFETIME = 24 * 3600


def guest_name(above: int = 1000) -> str:
    return f"Guest {SystemRandom().randrange(above, 10 * above)}"


class Names:
    """A `browser` is the digest of its token. None is the only browser, as on the site."""

    def __init__(self, sql: Connection) -> None:
        self._sql = sql

    def whose(self, name: str, browser: str | None) -> Whose:
        key = people.key_of(self._sql, name)
        if not self._sql.execute("SELECT 1 FROM players WHERE player = ?", (key,)).fetchone():
            return "free"
        holders = self._sql.execute("SELECT browser FROM holders WHERE player = ?", (key,))
        held = [each for (each,) in holders]
        if browser is None or browser in held:
            return "yours"
        return "another's" if held else "unclaimed"

    def usable_like(self, name: str, browser: str | None) -> str:
        """As in "Ann 2"."""
        return next(n for n in numbered(name) if self.whose(n, browser) in ("yours", "free"))

    def claim(self, name: str, browser: str | None) -> bool:
        """Hold `name` from now on, unless it is another browser's."""
        if self.whose(name, browser) == "another's":
            return False
        self._hold(people.enrol(self._sql, name), browser)
        return True

    def new_guest(self, browser: str | None) -> str:
        """A name that nobody has had."""
        query = "INSERT OR IGNORE INTO players (player, name, guest) VALUES (?, ?, 1)"
        names = (guest_name(10 ** (3 + tries // 3)) for tries in count())
        name = next(n for n in names if self._sql.execute(query, (player_key(n), n)).rowcount)
        self._hold(player_key(name), browser)
        return name

    def release(self, name: str) -> bool:
        """Let the next browser that claims `name` have it. False if none held it."""
        key = people.key_of(self._sql, name)
        query = "SELECT name FROM players WHERE player = ?"
        for (called,) in self._sql.execute(query, (key,)).fetchall():
            if player_key(name) not in (key, player_key(called)):
                # Its person has changed their name, and keeps the new one with all that they did.
                self._sql.execute("DELETE FROM players WHERE player = ?", (player_key(name),))
                return True
        self._sql.execute(
            "DELETE FROM notes WHERE key GLOB 'name *' AND note = json_quote(?)", (key,)
        )
        return bool(self._sql.execute("DELETE FROM holders WHERE player = ?", (key,)).rowcount)

    def share(self, name: str, link: str) -> None:
        """Let one more browser hold `name`, if it brings that digest within a day."""
        values = f"name {link}", people.key_of(self._sql, name), time.time() + LINK_LIFETIME
        self._sql.execute("INSERT OR REPLACE INTO notes VALUES (?, json_quote(?), ?)", values)

    def adopt(self, link: str, browser: str | None) -> str | None:
        """The name that `link` has now given to `browser`, if it is still good."""
        query = f"SELECT name FROM players WHERE player = json_extract(({rows.NOTE}), '$')"
        for (name,) in self._sql.execute(query, (f"name {link}", time.time())).fetchall():
            self._sql.execute("DELETE FROM notes WHERE key = ?", (f"name {link}",))
            self._hold(people.key_of(self._sql, name), browser)
            return str(name)
        return None

    def change(self, old: str, new: str) -> None:
        """Add all that was done as `old` to `new`, which `old` means from now on."""
        sql = self._sql
        keys = {"old": people.key_of(sql, old), "new": people.enrol(sql, new), "name": new}
        if keys["old"] == keys["new"]:  # Only its spelling changes.
            sql.execute("UPDATE players SET name = :name, guest = 0 WHERE player = :new", keys)
            return
        for entry, value in people.entries(sql, keys["old"]).items():
            people.add_progress(sql, keys["new"], entry, value)
        for statement in _CHANGE_OF_NAME:
            sql.execute(statement, keys)

    def _hold(self, key: str, browser: str | None) -> None:
        if browser:
            self._sql.execute("INSERT OR IGNORE INTO holders VALUES (?, ?)", (key, browser))


_CHANGE_OF_NAME = (
    "UPDATE players SET renamed = :new WHERE :old IN (player, renamed)",
    "UPDATE seats SET player = :new WHERE player = :old",
    "UPDATE OR REPLACE holders SET player = :new WHERE player = :old",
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
    # A practice match's label is its entry and its player. A day's first try stays the first.
    """UPDATE matches SET practice = substr(practice, 1, 9) || :new
       WHERE practice GLOB 'ladder *' AND substr(practice, 10) = :old""",
    """UPDATE matches SET practice = substr(practice, 1, 17) || :new
       WHERE practice GLOB 'daily *' AND substr(practice, 18) = :old
       AND NOT EXISTS (SELECT 1 FROM matches AS first
                       WHERE first.practice = substr(matches.practice, 1, 17) || :new)""",
    *(f"DELETE FROM {table} WHERE player = :old" for table in ("tallies", "results", "progress")),
)
