"""What must hold when real processes share a store, or die."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from rigs import Rig

from thirtyone import table as tables
from thirtyone.engine import Player, Rules, Setup
from thirtyone.stats.games import RunningStats, tallies_of
from thirtyone.store import Store


@pytest.fixture
def launch():
    processes = []

    def launch(*arguments):
        command = [sys.executable, Path(__file__).with_name("player.py"), *arguments]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(subprocess.Popen(command, text=True, **pipes))
        return processes[-1]

    yield launch
    for process in processes:
        with process:
            process.kill()


def stats_of(store, match_id):
    stats = RunningStats()
    for record in store.records(match_id):
        stats.add(tallies_of(record, store.find(match_id).setup.players))
    return stats.figures()


def release(*processes):
    for process in processes:
        assert process.stdout.readline() == "ready\n", process.stderr.read()
    for process in processes:
        process.stdin.write("\n")
        process.stdin.flush()


def stored_moves(store):
    """Every stored move as the player prints it, once the store is seen to be sound."""
    games = [(saved.id, game) for saved in store.history() for game in store.load(saved.id)[1]]
    with closing(sqlite3.connect(store.path)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return [
        f"{match_id},{game.number},{made},{move}\n"
        for match_id, game in games
        for made, move in enumerate(game.moves)
    ]


def start_computers(games):
    with Store.open() as store:
        players = (Player("Al", "easy"), Player("Bob", "easy"))
        setup = Setup(players, rules=Rules(max_bet=5), chips=10**6, games=games, seed=1)
        assert Rig(tables.start(setup, store)).close() is None


def test_killed_at_30_points_a_match_loses_no_shown_move_and_counts_no_game_twice(launch, store):
    start_computers(games=None)
    rng, shown = Random(31), []
    for _ in range(30):
        with launch("resume") as process:
            release(process)
            shown += [process.stdout.readline() for _ in range(rng.randrange(12))]
            time.sleep(rng.random() / 1000)
            process.kill()
            shown += process.stdout.readlines()
            assert process.stderr.read() == ""
    stored = stored_moves(store)
    assert len(set(shown)) == len(shown) > 30
    assert set(shown) <= set(stored)
    assert len(stored) - len(shown) <= 30, "at most one move for each kill is saved but unseen"
    assert store.stats() == stats_of(store, 1)


def test_eight_matches_at_once_in_a_new_folder_lose_nothing(launch, store):
    processes = [launch("new", f"Player {number}", "10") for number in range(8)]
    release(*processes)
    shown = []
    for process in processes:
        moves, errors = process.communicate()
        assert (process.returncode, errors) == (0, "")
        shown += moves.splitlines(keepends=True)
    assert sorted(shown) == sorted(stored_moves(store))
    bob, *others = store.stats().money.players
    assert [player.games for player in (bob, *others)] == [80] + [10] * 8
    assert bob.trend[-1] == bob.net == -sum(player.net for player in others)


def test_of_two_processes_resuming_one_match_the_slower_is_told(launch, store):
    start_computers(games=10)
    processes = [launch("resume"), launch("resume")]
    release(*processes)
    quick, slow = sorted((process.communicate() for process in processes), key=lambda out: out[1])
    assert (quick[1], slow) == ("", ("", "overtaken\n"))
    assert quick[0].splitlines(keepends=True) == stored_moves(store)
    assert store.stats() == stats_of(store, 1)
    assert store.stats().games == 10
