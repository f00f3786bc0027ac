"""A file of version 1. It is never to be made again: it stands for what users already have."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from rigs import resume
from support import ROOT

from thirtyone.store import Store

KILLED_HALFWAY = """
import os, sqlite3
from thirtyone.store import Store
connect = sqlite3.connect
def dying(*arguments, **more):
    sql = connect(*arguments, **more)
    sql.set_trace_callback(lambda statement: "CREATE INDEX expiring" in statement and os._exit(9))
    return sql
sqlite3.connect = dying
Store.open().history()
"""


@pytest.fixture(autouse=True)
def path(home):
    home.mkdir()
    return shutil.copyfile(ROOT / "tests/data/store-v1.sqlite3", home / "thirty-one.sqlite3")


def schema(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute(
            "SELECT sql, user_version FROM sqlite_master, pragma_user_version"
        ).fetchall()


def is_whole(store):
    stats = store.stats("alice")
    matches = [(saved.origin, saved.games, saved.over) for saved in store.history()]
    return (
        matches == [("terminal", 1, False), ("browser", 1, False), ("terminal", 1, True)]
        and (stats.money.games, stats.money.players[0].net, stats.lives.games) == (2, -10, 1)
        and store.note("table") == {"seats": ["Alice", "Zoë"]}
    )


def test_it_opens_whole_and_its_match_goes_on(store):
    assert is_whole(store)
    setup, games, _ = store.load(3)
    assert (len(games), games[-1].end().view(0).pot, setup.games) == (2, 7, 3)
    assert [game.from_file for game in resume(store).play_out().records] == [True] * 3
    assert store.stats().money.games == 4


def test_an_upgrade_killed_halfway_leaves_it_as_it_was(store, path):
    before = schema(path)
    assert subprocess.run([sys.executable, "-c", KILLED_HALFWAY]).returncode == 9
    assert schema(path) == before
    assert is_whole(store)


def test_many_may_open_it_at_once():
    def opens_whole(_):
        with Store.open() as store:
            return is_whole(store)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(opens_whole, range(8)))


def test_one_that_cannot_be_written_to_is_read_and_left_alone(store, path, monkeypatch):
    def read_only(name, **more):  # as the system would open it for anyone but root
        return connect(name if "?" in name or name == ":memory:" else f"{name}?mode=ro", **more)

    connect, before = sqlite3.connect, path.read_bytes()
    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert is_whole(store)
    assert path.read_bytes() == before
