"""The SQLite file: finding it, opening it without harming it, and transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from thirtyone.stats.games import player_key

VERSION = 4
FILE_NAME = "thirty-one.sqlite3"
TIMEOUT = 10
"""Seconds to wait for another process to finish writing."""

_CAUSES = {
    sqlite3.SQLITE_CORRUPT: "is damaged (move it away to start afresh)",
    sqlite3.SQLITE_NOTADB: "is damaged (move it away to start afresh)",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_IOERR: "is on a full or failing disk",
    sqlite3.SQLITE_READONLY: "cannot be written to",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened for writing",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}
_NEWER = "is from a newer release of Thirty-One (upgrade to use it)"
_UNVERSIONED_TABLES = "SELECT 1 FROM sqlite_master, pragma_user_version WHERE user_version < 1"
NONSENSE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class StoreError(Exception):
    """The store cannot be used, or does not hold what was asked for."""

    def __str__(self) -> str:
        """It may name a folder whose name is not Unicode, which no page could be sent."""
        return super().__str__().encode(errors="replace").decode()


class Damaged(StoreError):
    """A value in the store makes no sense, though the rest of it may."""


def data_folder() -> Path:
    if home := os.environ.get("THIRTY_ONE_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's raises for an unknown user)
    from platformdirs import user_data_path

    return user_data_path("thirty-one", appauthor=False)


class Database:
    """Readers take turns at one connection and writers at another, so a lock stalls no reader."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self._connections: dict[str, sqlite3.Connection] = {}
        self._locks: dict[str, AbstractContextManager[object]] = {
            "reader": threading.Lock(),
            "writer": threading.RLock(),
        }

    def close(self) -> None:
        for role, lock in self._locks.items():
            with lock:
                if connection := self._connections.pop(role, None):
                    connection.close()

    @contextmanager
    def writing(self, timeout: float) -> Iterator[sqlite3.Connection]:
        with self._locks["writer"], self.explained():
            connection = self._open("writer", timeout)
            if connection.in_transaction:  # This thread's own, which is to hold several changes.
                yield connection
                return
            connection.execute(f"PRAGMA busy_timeout = {timeout * 1000:.0f}")
            # A plain BEGIN that later writes fails at once if another process wrote meanwhile.
            with self._transaction(connection, "IMMEDIATE") as sql:
                yield sql

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._locks["reader"], self.explained(), ExitStack() as stack:
            try:
                connection = self._open("reader", TIMEOUT)
            except sqlite3.OperationalError:
                # An unwritable file can still be read, if it holds all that was committed.
                log = Path(f"{self.path}-wal")
                if not self.path.is_file() or (log.exists() and log.stat().st_size):
                    raise
                connection = stack.enter_context(
                    closing(_connect(f"{self.path.as_uri()}?immutable=1"))
                )
                if self._version(connection) < VERSION:
                    connection.backup(copy := stack.enter_context(closing(_connect(":memory:"))))
                    self._upgrade(connection := copy)
            with self._transaction(connection, "DEFERRED") as sql:
                yield sql

    @contextmanager
    def explained(self, what: str = "") -> Iterator[None]:
        """Turn any fault of the file, or of `what` is read from it, into a StoreError."""
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code(error), f"cannot be used ({error})")
            raise StoreError(f"{self.path} {cause}") from error
        except (*NONSENSE, OSError) as error:
            if isinstance(error, OSError) and not what:
                cause = (
                    "it is a file" if isinstance(error, FileExistsError) else str(error.strerror)
                )
                raise StoreError(
                    f"the folder {self.path.parent} cannot be used ({cause})"
                ) from error
            place = f"{what} in {self.path}" if what else self.path
            raise Damaged(f"{place} holds damaged data ({error})") from error

    @contextmanager
    def _transaction(self, sql: sqlite3.Connection, mode: str) -> Iterator[sqlite3.Connection]:
        with sql:
            sql.execute(f"BEGIN {mode}")
            self._version(sql)  # A newer release may have upgraded the file since it was opened.
            yield sql

    def _open(self, role: str, timeout: float) -> sqlite3.Connection:
        if role not in self._connections:
            # The file holds hidden cards and links to tables, so the folder is its owner's alone.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as on_failure:
                sql = on_failure.enter_context(closing(_connect(self.path.as_uri(), timeout)))
                version = self._version(sql)  # first, so that a file we refuse is never written to
                _use_write_ahead_log(sql, timeout)
                # Only with these does a commit outlast a power cut. The second is for macOS.
                sql.execute("PRAGMA synchronous = FULL")
                sql.execute("PRAGMA fullfsync = ON")
                if version < VERSION:
                    self._upgrade(sql)
                on_failure.pop_all()
            self._connections[role] = sql
        return self._connections[role]

    def _upgrade(self, sql: sqlite3.Connection) -> None:
        """In one transaction, from whatever version the file has once it is ours to write."""
        sql.create_function("player_key", 2, player_key)
        with self._transaction(sql, "IMMEDIATE"):
            for version in range(self._version(sql) + 1, VERSION + 1):
                script = Path(__file__).parent / "schema" / f"{version}.sql"
                for statement in script.read_text(encoding="utf-8").split(";"):
                    sql.execute(statement)
                sql.execute(f"PRAGMA user_version = {version}")

    def _version(self, sql: sqlite3.Connection) -> int:
        """The schema's version, or 0 for an empty file."""
        [(version,)] = sql.execute("PRAGMA user_version")
        if version > VERSION:
            raise StoreError(f"{self.path} {_NEWER}")
        # In one statement, as another process may be making the tables this very moment.
        if version < 1 and sql.execute(_UNVERSIONED_TABLES).fetchall():
            raise StoreError(f"{self.path} belongs to another program")
        return int(version)


def _connect(uri: str, timeout: float = TIMEOUT) -> sqlite3.Connection:
    sql = sqlite3.connect(
        uri, uri=True, timeout=timeout, isolation_level=None, check_same_thread=False
    )
    sql.text_factory = partial(str, encoding="utf-8", errors="replace")  # One bad row fails alone.
    return sql


def _use_write_ahead_log(sql: sqlite3.Connection, timeout: float) -> None:
    """SQLite does not wait its turn when two processes switch a new file at once."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            sql.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
