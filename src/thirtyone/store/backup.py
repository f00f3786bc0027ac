"""The whole store as one file's bytes, and putting such a file in its place."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from thirtyone.files.text import MB

from .database import VERSION, Database, StoreError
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


def restore(folder: Path, data: bytes) -> None:
    """Replace the store in `folder`, which nothing may have open, or else raise StoreError."""
    if len(data) > LARGEST:
        raise StoreError(f"that file is larger than {LARGEST // MB} MB")
    version = int.from_bytes(data[_VERSION_FIELD], signed=True)
    if not data.startswith(_SIGNATURE) or version < 1:
        raise StoreError("that file is not a store of Thirty-One's games")
    if version > VERSION:
        raise StoreError("that file is from a newer release of Thirty-One")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        copy, new = Database(Path(scratch)), Database(Path(scratch, "new"))
        copy.path.write_bytes(data)
        if not _is_sound(copy, new):
            raise StoreError("that file is damaged, or belongs to another program")
        target = Database(folder).path
        for log in folder.glob(f"{target.name}-*"):  # The old file's log would damage the new one.
            log.unlink()
        copy.path.replace(target)


def _is_sound(copy: Database, new: Database) -> bool:
    """Opening the copy also upgrades it."""
    try:
        with Store(copy) as store, closing(new):
            store.stats()
            return _inspect(copy) == _inspect(new)
    except StoreError:
        return False


def _inspect(database: Database) -> list[Any]:
    with database.reading() as sql:
        return [*sql.execute("PRAGMA integrity_check"), *sql.execute(_COLUMNS)]
