"""The store's file: old, new, foreign, damaged, unwritable or full."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from support import ROOT, play, run
from tables import BOB_WINS, TO_SHOWDOWN, one_game, play_out, start

from thirtyone.engine import Rules
from thirtyone.store import Store, StoreError
from thirtyone.table.old import Table

FILE = "thirty-one.sqlite3"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(statement)


def saved_game(home):
    with Store.open() as store:
        one_game(store, BOB_WINS, TO_SHOWDOWN)
    return home / FILE


def garbage(home):
    saved_game(home).write_bytes(b"my notes, and not a database\n" * 50)


def cut_short(home):
    path = saved_game(home)
    path.write_bytes(path.read_bytes()[:6000])


def scrambled(home):
    path = saved_game(home)
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xa5" * (len(data) - 4096))


def newer(home):
    execute(saved_game(home), "PRAGMA user_version = 99")


def foreign(home):
    home.mkdir()
    execute(home / FILE, "CREATE TABLE recipes (name)")


def folder_is_a_file(home):
    home.write_text("in the way")


def file_is_a_folder(home):
    (home / FILE).mkdir(parents=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (garbage, "is damaged"),
        (cut_short, "is damaged"),
        (scrambled, "is damaged"),
        (newer, "newer release"),
        (foreign, "another program"),
        (folder_is_a_file, "it is a file"),
        (file_is_a_folder, "cannot be opened"),
    ],
)
def test_a_bad_store_gets_one_warning_and_is_left_untouched(home, spoil, cause):
    spoil(home)
    before = contents(home.parent)
    with Store.open() as store:
        table = play_out(start(store, "Alice,Bob:medium", games=2, rules=Rules(max_bet=1)))
        for read in (store.stats, store.history, lambda: Table.resume(store)):
            with pytest.raises(StoreError, match=cause):
                read()
    [warning] = table.notices()
    assert "not being saved" in warning
    assert cause in warning
    assert (table.saved, table.stats().games) == (False, 2)
    assert contents(home.parent) == before


@pytest.mark.parametrize("command", ["stats", "history", "export 1", "replay 1"])
def test_commands_explain_a_bad_store(home, command):
    garbage(home)
    done = run(*command.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "is damaged" in done.stderr


@pytest.mark.parametrize(
    "damage",
    [
        "games SET moves = 'knock'",
        "games SET deck = 'AS'",
        "games SET chips = 'null'",
        "games SET moves = x'ff'",
        "matches SET setup = '[]'",
    ],
)
def test_a_damaged_value_is_a_store_error(home, store, damage):
    execute(saved_game(home), f"UPDATE {damage}")
    with pytest.raises(StoreError, match=r"match 1 in .* damaged data"):
        store.records(1)


def test_a_store_upgraded_during_play_is_no_longer_written_to(store):
    table = start(store, decks=(BOB_WINS,))
    execute(store.path, "PRAGMA user_version = 99")
    assert "newer release" in play(table, "bet 5").notices()[0]
    execute(store.path, "PRAGMA user_version = 2")
    assert store.load(1)[1][0].moves == ()


def test_when_the_disk_fills_play_goes_on_and_what_was_saved_resumes(store):
    resource = pytest.importorskip("resource", reason="limits file sizes as only Unix can")
    table = start(store, games=20, seed=1, rules=Rules(max_bet=1))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        play_out(table)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    [warning] = table.notices()
    assert "full" in warning
    kept = Table.resume(store).records
    assert 0 < len(kept) < len(table.records) == 20
    assert kept == table.records[: len(kept)]
    assert store.stats().games == len(kept)


def test_a_database_of_version_1_opens(home, store):
    """The file is never to be made again: it stands for what users already have."""
    home.mkdir()
    shutil.copy(ROOT / "tests/data/store-v1.sqlite3", home / FILE)
    assert [(saved.origin, saved.games, saved.over) for saved in store.history()] == [
        ("terminal", 1, False),
        ("browser", 1, False),
        ("terminal", 1, True),
    ]
    stats = store.stats("alice")
    assert (stats.money.games, stats.money.players[0].net, stats.lives.games) == (2, -10, 1)
    assert store.note("table") == {"seats": ["Alice", "Zoë"]}
    table = Table.resume(store)
    assert (table.number, table.view(0).pot, table.setup.games) == (2, 7, 3)
    assert [game.from_file for game in play_out(table).records] == [True] * 3
    assert store.stats().money.games == 4


def test_a_note_is_replaced(store):
    assert store.note("key") is None
    for seats in (["李明"], ["李明", "Al"]):
        store.save_note("key", {"seats": seats})
    assert store.note("key") == {"seats": ["李明", "Al"]}


def test_recent_games_are_a_players_last_in_order_for_any_stakes(store):
    money = play_out(start(store, games=3, seed=1, rules=Rules(max_bet=1))).records
    play_out(start(store, "Carol,Dave", games=1))
    lives = play_out(
        start(store, "Zoë,ALICE", games=2, chips=9, rules=Rules(stakes="lives"))
    ).records
    start(store, decks=(BOB_WINS,))
    assert store.recent_games("alice", limit=4) == money[1:] + lives
    assert store.recent_games("Bob", "ZOË") == money + lives
