import sqlite3
from contextlib import closing

import pytest
from rigs import BOB_WINS, SPLIT, TO_SHOWDOWN, Rig, one_game, recent, resume, start
from support import ROOT

from thirtyone import practice
from thirtyone import table as tables
from thirtyone.browser.protocol import digest
from thirtyone.store import Store, StoreError, backup
from thirtyone.store.database import FILE_NAME, VERSION

RELEASED = sorted((ROOT / "tests/data").glob("store-v*.sqlite3"))
FIRST = (ROOT / "tests/data/store-v1.sqlite3").read_bytes()


def history(folder):
    with Store.open(folder) as store:
        return store.history()


def contents(folder):
    """All that a player could see of a store, but for the matches' IDs."""
    with Store.open(folder) as store:
        matches = [(each.started, each.practice, store.load(each.id)) for each in store.history()]
        return matches, store.stats(), store.hands_shown(), recent(store, "Alice")


def query(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        return sql.execute(statement).fetchall()


def every_row(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql:
        return list(sql.iterdump())


def send(source, target, player=""):
    target.close()
    return backup.restore(target.path.parent, backup.dump(source.path.parent), player)


def games_and_net(store, name):
    row = store.stats(name).money.players[0]
    return row.games, row.net


@pytest.fixture
def phone(tmp_path):
    with Store.open(tmp_path / "phone") as store:
        yield store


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
    assert contents(elsewhere) == contents(home) == contents(tmp_path)
    assert history(home)


def test_released_stores_add_up_and_change_nothing_when_restored_again(home, tmp_path):
    starts = set()
    for file in RELEASED:
        backup.restore(tmp_path / file.stem, file.read_bytes())
        starts |= {match.started for match in history(tmp_path / file.stem)}
        backup.restore(home, file.read_bytes())
    assert [match.started for match in history(home)] == sorted(starts, reverse=True)
    before = every_row(home)
    for data in [*(file.read_bytes() for file in RELEASED), backup.dump(home)]:
        backup.restore(home, data)
    assert every_row(home) == before


def test_two_devices_come_to_what_one_would_have_had(store, phone, tmp_path):
    with Store.open(tmp_path / "one") as one:
        for device, deck in [(store, BOB_WINS), (phone, SPLIT), (phone, BOB_WINS), (store, SPLIT)]:
            for each in (device, one):
                one_game(each, deck, TO_SHOWDOWN)
        send(phone, store)
        send(store, phone)
        assert store.stats() == phone.stats() == one.stats()
        assert recent(store, "Alice") == recent(phone, "Alice") == recent(one, "Alice")


def test_an_unfinished_match_goes_on_elsewhere_and_the_further_copy_is_kept(store, phone):
    start(phone, decks=(BOB_WINS,), games=1).play("bet 5")
    send(phone, store)
    resume(store).play("call,knock,stand")
    send(phone, store)
    send(store, phone)
    for each in (store, phone):
        assert [match.over for match in each.history()] == [True]
        assert games_and_net(each, "Bob") == (1, 5)


def test_a_match_played_two_ways_is_counted_and_graded_one_way(store, phone):
    start(phone, decks=(BOB_WINS,), games=1).play("bet 5")
    send(phone, store)
    for each, moves in [(store, "fold"), (phone, "call,knock,stand")]:
        resume(each).play(moves)
        query(each.path.parent, "DELETE FROM grades")
    query(store.path.parent, "INSERT INTO grades VALUES (1, 1, 0, 'of the fold')")
    query(phone.path.parent, "INSERT INTO grades VALUES (1, 1, 1, 'of the knock')")
    send(phone, store)
    assert games_and_net(store, "Bob") == (1, 5)
    assert query(store.path.parent, "SELECT decisions FROM grades") == [("of the knock",)]


def test_tables_keep_their_matches_when_older_ones_are_added(store, home):
    home.mkdir()
    (home / FILE_NAME).write_bytes((ROOT / "tests/data/store-v3.sqlite3").read_bytes())

    def hands():
        for name in ("friends", "ladder", "daily"):
            table, key = (digest(token.ljust(22, "-")) for token in (name, "alice"))
            yield Rig(tables.reopen(store, table, practice.restore_guide)).open(key=key).view.hand

    before = list(hands())
    store.close()
    backup.restore(home, changed(FIRST, "UPDATE matches SET started = id"))
    assert list(hands()) == before


def test_a_guests_games_and_progress_follow_the_name_taken_on_either_device(store, phone):
    with phone.writing() as ledger:
        guest = ledger.names.new_guest(None)
    one_game(phone, BOB_WINS, TO_SHOWDOWN, f"Alice,{guest}")
    send(phone, store)
    with store.writing() as ledger:
        ledger.names.change(guest, "Sam")
        ledger.progress("Sam", "ladder 1", True)
    one_game(phone, BOB_WINS, TO_SHOWDOWN, f"Alice,{guest}")
    with phone.writing() as ledger:
        ledger.progress(guest, "ladder 2", True)
    send(phone, store)
    send(store, phone)
    for each in (store, phone):
        assert games_and_net(each, "Sam") == (2, 10)
        assert each.progress("Sam") == {"ladder 1": True, "ladder 2": True}


def test_a_guest_who_restores_goes_on_under_the_dumps_name_with_all_their_games(store, phone):
    start(phone, "Sam,Bob:easy", games=1).play_out()
    with store.writing() as ledger:
        guest = ledger.names.new_guest(None)
    start(store, f"{guest},Bob:easy", games=1).play_out()
    assert send(phone, store, guest) == "Sam"
    assert games_and_net(store, "Sam")[0] == 2


def test_of_two_tries_at_a_daily_deal_the_finished_one_counts(store, phone):
    start(store, decks=(BOB_WINS,), games=1).play("bet 5")
    one_game(phone, BOB_WINS, TO_SHOWDOWN)
    for each in (store, phone):
        query(each.path.parent, "UPDATE matches SET practice = 'daily 2027-01-01 alice'")
    send(phone, store)
    (counted,) = store.practice_matches("daily 2027-01-01 alice")
    assert store.find(counted).over


def test_a_damaged_game_is_kept_and_spoils_no_other(store, phone):
    for each in (store, phone, phone):
        one_game(each, BOB_WINS, TO_SHOWDOWN)
    query(phone.path.parent, "UPDATE games SET moves = 'nonsense' WHERE id = 1")
    send(phone, store)
    assert len(store.history()) == 3
    assert games_and_net(store, "Bob") == (2, 10)


def test_a_dump_has_what_is_still_in_the_log(store, home, tmp_path):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    backup.restore(tmp_path, backup.dump(home))
    assert len(history(tmp_path)) == 1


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
