"""Files of versions 2 to 4, and the statistics that the release of 2 gave. None is made again."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from msgspec.structs import astuple
from rigs import Rig, keyboard
from support import ROOT, cards

from thirtyone import practice
from thirtyone import table as tables
from thirtyone.browser.protocol import digest
from thirtyone.stats.games import RunningStats, tallies_of

THEN = json.loads((ROOT / "tests/data/store-v2-stats.json").read_text(encoding="utf-8"))


@pytest.fixture
def version():
    return 2


@pytest.fixture(autouse=True)
def path(home, version):
    home.mkdir()
    released = ROOT / f"tests/data/store-v{version}.sqlite3"
    return shutil.copyfile(released, home / "thirty-one.sqlite3")


def alices_page(store, table):
    table, key = (digest(token.ljust(22, "-")) for token in (table, "alice"))
    return Rig(tables.reopen(store, table, practice.restore_guide)).open(key=key)


def totals(rows):
    names = {row["name"].lower() for row in rows}
    own = lambda name, field: sum(row[field] for row in rows if row["name"].lower() == name)
    return {name: [own(name, field) for field in ("games", "wins", "net")] for name in names}


def test_its_figures_are_whole_and_its_bobs_are_told_apart(store):
    now = json.loads(json.dumps(store.stats().as_json()))
    for new, old in ((now["money"], THEN), (now["lives"], THEN["lives"])):
        assert totals(new["players"]) == totals(old["players"])
        assert all(new[part] == old[part] for part in ("games", "endings", "hand_values"))
    for new, old in zip(now["progress"], THEN["progress"], strict=True):
        assert new.items() >= (old | {"streak": 0, "best_streak": 1}).items()
    for match_id, level in enumerate(["easy", "medium", None], 1):
        afresh = RunningStats()
        for record in store.records(match_id):
            afresh.add(tallies_of(record, store.find(match_id).setup.players))
        rows = (stats.money.players for stats in (store.stats(), afresh.figures()))
        [kept], [counted] = (
            [astuple(row)[1:-1] for row in each if row.name.lower() == "bob" and row.level == level]
            for each in rows
        )
        assert kept == counted


def test_its_seats_and_practice_go_on(store):
    assert alices_page(store, "friends").view.hand == cards("5H 3H 9D")
    assert alices_page(store, "daily").view.hand == cards("4D JS JD")
    assert alices_page(store, "ladder").take("rung", "2").view.hand == cards("3S AH 2S QD")
    assert keyboard(practice.open_table("puzzles", "Alice", store)).view.hand == cards(
        "AS KS 2H QS"
    )


@pytest.mark.parametrize("damage", ["matches SET setup", "games SET outcome", "games SET chips"])
def test_a_damaged_match_costs_it_no_figures(store, path, damage):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(f"UPDATE {damage} = 'x' WHERE id = 1")
    assert totals(store.stats().as_json()["money"]["players"]) == totals(THEN["players"])


@pytest.mark.parametrize("version", [3])
def test_version_3_keeps_its_players_seats_and_practice(store):
    stats = store.stats().as_json()
    assert [
        (row["name"], row["level"], row["games"], row["net"]) for row in stats["money"]["players"]
    ] == [
        ("Alice", None, 22, 8),
        ("Novice", "easy", 20, -8),
        ("Bob", None, 1, 5),
        ("Bob", "easy", 1, 0),
        ("Bob", "medium", 1, 0),
        ("Zoë", None, 1, -5),
    ]
    assert store.stats("Guest 4051") == store.stats("Zoë")
    assert [(row["rungs"], row["puzzles"]) for row in stats["progress"]] == [(1, 1)]
    for table, hand in {
        "friends": "6H 5D QH",
        "ladder": "JH 8H 5S 2C",
        "daily": "KH 5D 10D",
        "lesson": "8S 8D KC",
        "puzzles": "8H 7H 10H",
    }.items():
        assert alices_page(store, table).view.hand == cards(hand)


@pytest.mark.parametrize("version", [4])
def test_version_4_keeps_its_names_grades_seats_and_practice(store):
    home = practice.home(store, "Alice", today=date(2026, 12, 30))
    assert (home.today.score, home.streak, home.form.decisions, home.puzzles) == (-59, 1, 66, 6)
    assert [each.standing for each in home.unfinished] == ["Alice $109, Bob $91"]
    with store.names() as names:
        assert names.whose("alice", digest("browser".ljust(22, "-"))) == "yours"
        assert names.whose("alice", "another") == "another's"
    assert alices_page(store, "friends").view.hand == cards("4S 8D 4D")
    assert alices_page(store, "puzzles").view.hand == cards("2S 2H 8S 2C")
