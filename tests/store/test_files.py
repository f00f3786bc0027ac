"""The store's file: old, new, foreign, damaged, unwritable or full."""

import sqlite3
from contextlib import closing

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, one_game, recent, resume, start
from support import run

from thirtyone.engine import Rules
from thirtyone.store import Store, StoreError
from thirtyone.store.database import VERSION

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
def test_a_bad_store_is_warned_of_and_is_left_untouched(home, spoil, cause):
    spoil(home)
    before = contents(home.parent)
    with Store.open() as store:
        table = start(store, "Alice,Bob:medium", games=2, rules=Rules(max_bet=1)).play_out()
        for read in (store.stats, store.history, lambda: resume(store)):
            with pytest.raises(StoreError, match=cause):
                read()
    assert cause in table.state.unsaved
    assert len(table.records) == 2
    assert contents(home.parent) == before


@pytest.mark.parametrize("command", ["stats", "history", "export 1", "replay 1"])
def test_commands_explain_a_bad_store(home, command):
    garbage(home)
    done = run(*command.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "is damaged" in done.stderr


COLUMNS = {
    "games": ("number", "chips", "dealer", "deck", "moves", "stand_ins"),
    "matches": ("origin", "setup", "started", "saves", "standing"),
}


@pytest.mark.parametrize("column", [f"{t} SET {c}" for t in COLUMNS for c in COLUMNS[t]])
def test_nonsense_in_a_column_is_put_down_to_its_match_and_spoils_no_other(home, column):
    for _ in range(2):
        sound = saved_game(home).read_bytes()
    for nonsense in ("'x'", "'[\"x\", 1]'", "x'ff'", "CAST(x'ff' AS TEXT)", "1e300"):
        (home / FILE).write_bytes(sound)
        execute(home / FILE, f"UPDATE {column} = {nonsense} WHERE id = 1")
        with Store.open() as store:
            with pytest.raises(StoreError, match=r"match 1 in .* damaged data"):
                store.records(1)
            assert store.history()[0].id == 2
            assert recent(store, "Bob")[-1] == store.records(2)[0]


def test_history_names_a_damaged_match_and_lists_the_rest(home):
    saved_game(home)
    execute(saved_game(home), "UPDATE matches SET standing = 'x' WHERE id = 1")
    done = run("history", COLUMNS="300")
    assert (done.returncode, done.stdout.count("Alice $95")) == (0, 1)
    assert "Not listed: match 1 in" in done.stdout


def test_a_store_upgraded_during_play_is_no_longer_written_to(store):
    table = start(store, decks=(BOB_WINS,))
    execute(store.path, "PRAGMA user_version = 99")
    assert "newer release" in table.play("bet 5").state.unsaved
    execute(store.path, f"PRAGMA user_version = {VERSION}")
    assert store.load(1)[1][0].moves == ()


def test_a_note_is_replaced(store):
    assert store.note("key") is None
    for seats in (["李明"], ["李明", "Al"]):
        store.save_note("key", {"seats": seats})
    assert store.note("key") == {"seats": ["李明", "Al"]}


def test_recent_games_are_a_players_last_in_order_for_any_stakes(store):
    money = start(store, games=3, seed=1, rules=Rules(max_bet=1)).play_out().records
    start(store, "Carol,Dave", games=1).play_out()
    for_lives = {"chips": 9, "rules": Rules(stakes="lives")}
    lives = start(store, "Zoë,ALICE", games=2, **for_lives).play_out().records
    start(store, decks=(BOB_WINS,))
    assert recent(store, "alice", limit=4) == money[1:] + lives
    assert recent(store, "Bob") + recent(store, "ZOË") == money + lives
