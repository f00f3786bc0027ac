"""The SQLite file: finding it, opening it without harming it, and transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VERSION = 1
FILE_NAME = "thirty-one.sqlite3"
PATIENCE = 10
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


class StoreError(Exception):
    """The store cannot be used, or does not hold what was asked for."""


def data_folder() -> Path:
    if home := os.environ.get("THIRTY_ONE_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's raises for an unknown user)
    from platformdirs import user_data_path

    return user_data_path("thirty-one", appauthor=False)


class Database:
    """One connection, made when first needed, which threads take turns to use."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        # A plain BEGIN that later writes fails at once if another process wrote meanwhile.
        with self._lock, self.explained(), self._transaction(self._open(), "IMMEDIATE") as sql:
            yield sql

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self.explained():
            try:
                connection = self._open()
            except sqlite3.OperationalError:
                # An unwritable file can still be read, if it holds all that was committed.
                log = Path(f"{self.path}-wal")
                if not self.path.is_file() or (log.exists() and log.stat().st_size):
                    raise
                connection = sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True)
            try:
                with self._transaction(connection, "DEFERRED") as sql:
                    yield sql
            finally:
                if connection is not self._connection:
                    connection.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn whatever is wrong with the file, or with a value in it, into a StoreError."""
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code(error), f"cannot be used ({error})")
            raise StoreError(f"{self.path} {cause}") from error
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror)
            raise StoreError(f"the folder {self.path.parent} cannot be used ({cause})") from error
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise StoreError(f"{self.path} holds damaged data ({error})") from error

    @contextmanager
    def _transaction(self, sql: sqlite3.Connection, mode: str) -> Iterator[sqlite3.Connection]:
        with sql:
            sql.execute(f"BEGIN {mode}")
            self._version(sql)  # A newer release may have upgraded the file since it was opened.
            yield sql

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            # The file holds hidden cards and links to tables, so the folder is its owner's alone.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            sql = sqlite3.connect(
                self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(sql)
            except BaseException:
                sql.close()
                raise
            self._connection = sql
        return self._connection

    def _prepare(self, sql: sqlite3.Connection) -> None:
        version = self._version(sql)  # first, so that a file we refuse is never written to
        _use_write_ahead_log(sql)
        sql.execute("PRAGMA synchronous = NORMAL")
        if not version:
            with self._transaction(sql, "IMMEDIATE"):
                if not self._version(sql):
                    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
                    for statement in schema.split(";"):
                        sql.execute(statement)
                    sql.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self, sql: sqlite3.Connection) -> int:
        """The schema's version, or 0 for an empty file."""
        version, tables = sql.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StoreError(
                f"{self.path} is from a newer release of Thirty-One (upgrade to use it)"
            )
        if tables and version < 1:
            raise StoreError(f"{self.path} belongs to another program")
        return int(version)


def _use_write_ahead_log(sql: sqlite3.Connection) -> None:
    """SQLite does not wait its turn when two processes switch a new file at once."""
    deadline = time.monotonic() + PATIENCE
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
