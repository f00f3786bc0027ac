"""The whole store as one file's bytes, and adding such a file to a store."""

from contextlib import closing
from pathlib import Path
from sqlite3 import SQLITE_CORRUPT, SQLITE_NOTADB
from tempfile import TemporaryDirectory
from typing import Any

from thirtyone.files.text import MB

from . import people
from .database import VERSION, Database, StoreError
from .merging import merge
from .store import Store

LARGEST = 50 * MB

_SIGNATURE = b"SQLite format 3\0"
_VERSION_FIELD = slice(60, 64)
_COLUMNS = """
    SELECT part.name, field.name FROM sqlite_master AS part
    LEFT JOIN pragma_table_info(part.name) AS field
    WHERE part.name NOT LIKE 'sqlite%' ORDER BY 1, 2"""


def dump(folder: Path) -> bytes:
    """The store in `folder`, as a file that opens as a store anywhere."""
    with closing(Database(folder)) as database, database.reading() as sql:
        return sql.serialize()


def restore(folder: Path, data: bytes, player: str = "") -> str:
    """Add a dump to the store in `folder`, which nothing may have open, or raise StoreError.

    Return the name to go on under: that of whoever last played alone in the dump. If the present
    `player` is a guest, their games go to that name, as when a guest types one.
    """
    if len(data) > LARGEST:
        raise StoreError(f"that file is larger than {LARGEST // MB} MB")
    version = int.from_bytes(data[_VERSION_FIELD], signed=True)
    if not data.startswith(_SIGNATURE) or version < 1:
        raise StoreError("that file is not a store of Thirty-One's games")
    if version > VERSION:
        raise StoreError("that file is from a newer release of Thirty-One")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        copy, target = Database(Path(scratch)), Database(folder)
        copy.path.write_bytes(data)
        with Store(copy) as theirs, Store(target) as ours:
            if not _is_sound(copy):
                raise StoreError("that file is damaged, or belongs to another program")
            _merge_or_replace(target, copy)
            name = theirs.last_alone() or player
            if ours.is_guest(player) and ours.key_of(player) != ours.key_of(name):
                with ours.writing() as ledger:
                    ledger.names.change(player, name)
            with target.reading() as sql:
                query = "SELECT name FROM players WHERE player = ?"
                return next((it for (it,) in sql.execute(query, (people.key_of(sql, name),))), name)


def _merge_or_replace(target: Database, copy: Database) -> None:
    """A file that is past reading is replaced, since a browser's cannot be moved away."""
    try:
        merge(target, copy)
    except StoreError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) not in (SQLITE_CORRUPT, SQLITE_NOTADB):
            raise
        target.close()
        for file in target.path.parent.glob(f"{target.path.name}*"):
            file.unlink()
        merge(target, copy)


def _is_sound(copy: Database) -> bool:
    """Whether it has the tables of a new store. Opening the copy also upgrades it."""
    try:
        with closing(Database(copy.path.parent / "new")) as new:
            Store(copy).stats()
            return _inspect(copy) == _inspect(new)
    except StoreError:
        return False


def _inspect(database: Database) -> list[Any]:
    with database.reading() as sql:
        return [*sql.execute("PRAGMA integrity_check"), *sql.execute(_COLUMNS)]
