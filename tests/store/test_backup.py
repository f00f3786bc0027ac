import sqlite3
from contextlib import closing

import pytest
from support import ROOT

from thirtyone.store import Store, StoreError, backup
from thirtyone.store.database import FILE_NAME, VERSION

RELEASED = sorted((ROOT / "tests/data").glob("store-v*.sqlite3"))
FIRST = (ROOT / "tests/data/store-v1.sqlite3").read_bytes()


def history(folder):
    with Store.open(folder) as store:
        return store.history()


def changed(data, script):
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.deserialize(data[:18] + b"\1\1" + data[20:])  # Memory has no write-ahead log.
        sql.executescript(script)
        return sql.serialize()


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_every_released_format_is_restored_and_its_dump_opens_as_a_store(file, home, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(file.read_bytes())
    backup.restore(home, file.read_bytes())
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / FILE_NAME).write_bytes(backup.dump(home))
    assert history(elsewhere) == history(home) == history(tmp_path) != []


def test_a_dump_has_what_is_still_in_the_log(store, home, tmp_path):
    store.save_note("key", "value")
    backup.restore(tmp_path, backup.dump(home))
    with Store.open(tmp_path) as restored:
        assert restored.note("key") == "value"


def test_a_damaged_store_is_replaced_with_its_log(home):
    home.mkdir()
    for ending in ("", "-wal"):
        (home / f"{FILE_NAME}{ending}").write_bytes(b"nonsense" * 1000)
    backup.restore(home, FIRST)
    assert [file.name for file in home.iterdir()] == [FILE_NAME]
    assert len(history(home)) == 3


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda good: b"", "not a store"),
        (lambda good: b"AS KS QS\n", "not a store"),
        (lambda good: good[:100], "damaged"),
        (lambda good: good[:-4096], "damaged"),
        (lambda good: good[:-4096] + bytes(4096), "damaged"),
        (lambda good: changed(good, "ALTER TABLE games RENAME deck TO cards"), "damaged"),
        (lambda good: changed(good, "PRAGMA user_version = 0"), "not a store"),
        (lambda good: changed(good, "PRAGMA user_version = -1"), "not a store"),
        (lambda good: changed(good, f"PRAGMA user_version = {VERSION + 1}"), "newer release"),
        (lambda good: good + bytes(backup.LARGEST), "larger than 50 MB"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(make, reason, home):
    backup.restore(home, FIRST)
    before = {file: file.read_bytes() for file in home.iterdir()}
    with pytest.raises(StoreError, match=reason):
        backup.restore(home, make(backup.dump(home)))
    assert {file: file.read_bytes() for file in home.iterdir()} == before
