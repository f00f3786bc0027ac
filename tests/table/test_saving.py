"""Saving when the store is slow, locked, full or shared."""

import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest
from rigs import BOB_WINS, Rig, resume, start

from thirtyone import Rules
from thirtyone import table as tables
from thirtyone.practice import restore_guide
from thirtyone.store import Store, StoreError
from thirtyone.table import saving

LONG = {"rules": Rules(max_bet=1), "seed": 1, "games": 6}


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(saving, "SAVE_WAIT", 0.01)


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.path)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(store):
    resource = pytest.importorskip("resource", reason="limits file sizes as only Unix can")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_move_is_held_until_it_is_saved_but_not_for_long(store):
    screen = start(store, decks=(BOB_WINS,))
    rig = screen.rig
    rig.stalled = {"save"}
    screen.play("bet 5")
    assert rig.table.saving
    rig.wait(saving.SAVE_WAIT)
    assert (rig.table.saving, screen.state.flags[-1].kind) == (False, "unsaved")
    screen.play("call")
    rig.stalled = set()
    rig.settle()
    assert (screen.state.unsaved, resume(store).view) == (None, screen.view)


@pytest.mark.parametrize(("trouble", "cause"), [(locked, "locked"), (full, "full")])
def test_play_goes_on_and_the_table_catches_up_by_itself_over_several_matches(
    store, trouble, cause
):
    screen = start(store, **LONG).step(Random(1))
    with trouble(store):
        first = screen.play_out().records
        screen.rig.wait(10)
        second = screen.take("rematch").play_out().records
        told = screen.state.unsaved
    assert cause in told
    screen.rig.wait(saving.RETRY)
    assert (screen.state.unsaved, screen.rig.table.unsaved) == (None, False)
    assert (store.records(1), store.records(2), store.stats().games) == (first, second, 12)


def test_on_closing_it_tries_once_more_and_says_what_was_lost(store):
    screen = start(store, **LONG)
    with locked(store):
        screen.play_out()
        assert "match 1, in games 1 to 6" in screen.rig.close(timeout=0)
    assert screen.rig.close() is None
    assert store.records(1) == screen.records


def test_two_servers_on_one_store_keep_each_others_seating(store):
    first = Rig(tables.open_lobby(store, "table", decks=(BOB_WINS,)))
    [alice] = first.seat("Alice")
    with Store.open() as other:
        second = Rig(tables.reopen(other, "table", None))
        bob = second.open(key="bob")
        first.seat("Cy")
        bob.take("sit", value="Bob")
        alice.take("add", "easy")
        assert [each.name for each in alice.state.members] == ["Alice", "Cy", "Bob", "Carol"]
        first.seat("Di")
        assert second.open(key="di").state.you == "Di"


def test_a_table_expires_unless_a_person_has_moved_at_it(store, monkeypatch):
    monkeypatch.setattr(saving, "LOBBY_LIFETIME", -1)
    Rig(tables.open_lobby(store, "idle")).seat("Ann")
    Rig(tables.open_lobby(store, "dealt")).seat("Ann", "Ben")[0].take("start")
    ann, ben = Rig(tables.open_lobby(store, "used", seed=1)).seat("Ann", "Ben")
    ann.take("start")
    ben.play("bet 1")
    ann.take("end")
    assert [key for key in ("idle", "dealt", "used") if tables.reopen(store, key, None)] == ["used"]
    with closing(sqlite3.connect(store.path)) as sql:
        assert sql.execute("SELECT key FROM notes").fetchall() == [("used",)]


def test_an_expired_note_does_not_block_a_new_table_under_its_key(store, monkeypatch):
    monkeypatch.setattr(saving, "LOBBY_LIFETIME", -1)
    Rig(tables.open_lobby(store, "t")).seat("Ann")
    assert Rig(tables.open_lobby(store, "t")).seat("Ben")[0].state.unsaved is None


def test_what_is_done_while_another_servers_table_is_being_read_is_kept(store):
    Rig(tables.open_lobby(store, "t")).seat("Ann")
    first, second = (Rig(tables.reopen(store, "t", None)) for _ in range(2))
    ann = second.open(key="ann")
    first.seat("Ben")
    second.stalled = {"read"}
    ann.take("add", "easy").take("add", "expert")
    second.stalled = set()
    second.settle()
    assert [member.level for member in ann.state.members] == [None, None, "easy", "expert"]


@pytest.mark.parametrize(
    "damage", [{"match_id": "x"}, {"matches": None}, {"farewells": 3}, {"practice": "x"}]
)
def test_a_table_whose_note_holds_nonsense_is_refused(store, damage):
    Rig(tables.open_lobby(store, "t")).seat("Ann")
    store.save_note("t", store.note("t") | damage)
    with pytest.raises(StoreError, match="damaged data"):
        tables.reopen(store, "t", restore_guide)
