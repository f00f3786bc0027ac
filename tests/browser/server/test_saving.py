"""A server and its store."""

import asyncio
import json
import shutil
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

from support import ROOT

from tests.browser.server.rig import (
    DECK,
    GAME,
    PATIENCE,
    Phone,
    eventually,
    play,
    running,
    serving,
    table_of,
)
from thirtyone.store import database
from thirtyone.table import reopen, saving


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.path, timeout=PATIENCE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def moves_saved(store, match_id=1):
    return [str(move) for move in store.load(match_id)[1][0].moves]


def test_a_table_and_its_seats_from_the_first_release_open_whole(home, store):
    """Both files are as release 1.0.0 and two browsers left them, in the middle of a turn."""
    home.mkdir()
    shutil.copy(ROOT / "tests/data/store-v1-table.sqlite3", home / database.FILE_NAME)
    browsers = json.loads((ROOT / "tests/data/browsers-v1.json").read_text(encoding="utf-8"))
    with serving() as port:
        zoe, sam = (
            Phone(
                port, table=(table := kept["thirty-one table"]), key=kept[f"thirty-one key {table}"]
            )
            for kept in browsers.values()
        )
        [unfinished] = zoe.ask("home", name="Zoë", tables=[zoe.table])["home"]["unfinished"]
        assert (unfinished["title"], unfinished["table"]) == (
            "Game 2 against Sam and Bob",
            zoe.table,
        )
        assert (zoe.enter().hand, sam.enter().hand) == (
            ["4S", "AS", "QS", "5S"],
            ["8H", "7S", "5C"],
        )
        assert [seat["chips"] for seat in zoe.game["seats"]] == [53, 38, 38]
        assert (zoe.game["pot"], zoe.game["discard"], zoe.game["stock"]) == (21, "10H", 41)
        assert zoe.state["links"]["watch"].endswith("e7b0585600c3f0393bacb92841deb0c0")
        assert (zoe.member("Zoë")["host"], zoe.member("Bob")["level"]) == (True, "easy")
        assert "hint" in zoe.offers
        assert zoe.move("discard 4S") is None
        chosen = {
            each["name"]: each["value"] for each in zoe.do("end").do("lobby").state["options"]
        }
        assert (chosen["ante"], chosen["chips"], chosen["hints"]) == ("2", "50", "true")
    assert store.stats().games == 1


def test_no_sql_runs_on_the_event_loop(monkeypatch):
    on_a_loop, connect = [], database._connect

    def traced(*arguments):
        sql = connect(*arguments)
        sql.set_trace_callback(lambda _: on_a_loop.append(asyncio._get_running_loop()))
        return sql

    monkeypatch.setattr(database, "_connect", traced)
    with serving(decks=(DECK,)) as port:
        ann, _ = phones = table_of(port, "Ann", "Sam")
        play(phones, GAME)
        ann.do("stats").until(lambda it: it.state["stats"]["saved"])
    with serving() as port:
        Phone(port, table=ann.table, key=ann.key).enter()
        Phone(port).open(practice="ladder").until(lambda it: "rung" in it.offers)
        Phone(port).open(against="medium").until(lambda it: {"call", "ready"} & set(it.offers))
    assert set(on_a_loop) == {None}


def test_a_slow_table_stalls_no_other_and_is_read_once_for_two_pages(monkeypatch):
    with serving(decks=(DECK,)) as port:
        slow, quick = table_of(port, "Ann", "Sam"), table_of(port, "Kim", "Lee")
    reads, read = [], threading.Event()

    def slowly(*arguments, **options):
        reads.append(arguments[1])
        assert len(reads) > 1 or read.wait(PATIENCE)
        return reopen(*arguments, **options)

    monkeypatch.setattr("thirtyone.browser.protocol.service.reopen", slowly)
    with serving() as port:
        slow, quick = ([Phone(port, table=p.table, key=p.key) for p in ps] for ps in (slow, quick))
        for phone in slow:
            phone.send("enter")
        eventually(lambda: reads)
        play([phone.enter() for phone in quick], GAME)
        read.set()
        play([phone.until(lambda it: it.state) for phone in slow], GAME)
    assert len(reads) == 2


def test_an_unsaved_table_stays_in_memory_until_it_has_caught_up(store, monkeypatch):
    monkeypatch.setattr(saving, "RETRY", 0.1)
    with running(decks=(DECK,), idle=0) as server:
        phones = table_of(server.port, "Ann", "Sam")
        with locked(store):
            play(phones, GAME)
            assert all(phone.state["flags"][-1]["kind"] == "unsaved" for phone in phones)
            for phone in phones:
                phone.close()
            time.sleep(1)
            assert len(server.service.rooms) == 1
        eventually(lambda: not server.service.rooms)
        assert moves_saved(store) == GAME.split(", ")
        assert phones[0].friend(key=phones[0].key).game["result"]


def test_a_server_that_stops_tries_once_more_and_says_what_was_lost(store, capfd, monkeypatch):
    monkeypatch.setattr(saving, "RETRY", 1000)
    with serving(decks=(DECK,)) as port:
        phones = table_of(port, "Ann", "Sam")
        with locked(store):
            play(phones, "bet 5")
            phones[0].until(lambda it: "locked" in it.state["unsaved"])
    assert (moves_saved(store), capfd.readouterr().err) == (["bet 5"], "")
    with running(decks=(DECK,), last_try=0.1) as server:
        tables = [table_of(server.port, "Ann", "Sam") for _ in range(2)]
        with locked(store):
            for phones in tables:
                play(phones, "bet 5")
            server.stop()
    said = capfd.readouterr().err
    assert all(f"Not saved: the latest moves of match {id}, in game 1" in said for id in (2, 3))


def test_a_table_can_be_opened_and_played_with_no_store_at_all(home):
    home.write_text("a file where the folder should be")
    with serving(decks=(DECK,)) as port:
        phones = table_of(port, "Ann", "Sam")
        play(phones, GAME)
        assert phones[0].game["result"]
        assert "it is a file" in phones[0].state["unsaved"]


def test_two_servers_on_one_folder_keep_each_others_guests(patient_store):
    with serving() as one, serving() as two:
        ann = Phone(one).open()
        sam = Phone(two, table=ann.table).enter()
        ann.friend("Kim")
        sam.do("sit", value="Sam")
    with serving() as port:
        members = Phone(port, table=ann.table).enter().state["members"]
    assert [each["name"] for each in members] == ["Ann", "Kim", "Sam"]


def test_a_server_that_has_fallen_behind_another_says_so_and_follows(patient_store):
    with serving(decks=(DECK,)) as one, serving() as two:
        ann, sam = table_of(one, "Ann", "Sam")
        stale = Phone(two, table=sam.table, key=sam.key).enter()
        sam.do("bet", value=5)
        assert "that was not done" in stale.do("bet", value=9).state["notices"][-1]
        assert stale.game["pot"] == 5
        ann.do("call")
        assert stale.friend(key=sam.key).game["pot"] == 10


def test_a_table_at_which_no_person_moved_is_not_listed_and_expires(store, monkeypatch):
    with serving(decks=(DECK,)) as port:
        lobby, unplayed = Phone(port).open(), Phone(port).open("Kim", against="easy")
        unplayed.until(lambda it: "call" in it.offers)
        play(phones := table_of(port, "Lee", "Sam"), "bet 5")
    assert [match.setup.names for match in store.history()] == [("Lee", "Sam")]
    later = SimpleNamespace(time=lambda: time.time() + saving.LOBBY_LIFETIME + 1)
    monkeypatch.setattr("thirtyone.store.store.time", later)
    with serving() as port:
        assert Phone(port, table=phones[0].table, key=phones[0].key).enter().hand == phones[0].hand
        for gone in (lobby, unplayed):
            late = Phone(port, table=gone.table)
            late.send("enter")
            assert "no such table" in late.closure()[1]
